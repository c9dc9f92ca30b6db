// Two revisions of a file, or of a folder of problems: their files are paired, solved and compared.
#pragma once

#include "batch/changes.h"
#include "run/request.h"

namespace taut::batch {

struct RevisedFile {
  std::string name;  // the path below the folders, or else that of the newer file
  std::optional<write::Report> before;
  std::optional<write::Report> now;
  std::vector<Change> changes{};

  // `refused` if either side is, else `fails` if something changed, else `unknown` if a side is undecided.
  [[nodiscard]] Verdict status() const;
};

class Revisions {
 public:
  // Throws FileError unless both are files, or both are folders and one has a problem in it.
  Revisions(const std::string& older, const std::string& newer, run::Request request);

  [[nodiscard]] const std::vector<std::string>& files() const { return files_; }
  [[nodiscard]] std::size_t size() const { return pairs_.size(); }
  // Solves one pair after another, in the order of their names. After an interrupt the rest is left out, and so is the
  // pair in hand, whose answers would differ for that reason alone.
  void compare(const std::function<void(const RevisedFile&)>& visit) const;

 private:
  void add_folder(const std::string& folder, std::size_t side);

  run::Request request_;
  bool has_folders_;
  std::vector<std::string> files_;
  // By name: the places of the older and the newer file in `files_`.
  std::map<std::string, std::array<std::optional<std::size_t>, 2>> pairs_;
};

}  // namespace taut::batch
