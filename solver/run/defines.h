// Catches a slip in `--define` or `--vary`: a name that none of the files mentions would change nothing, and the answer
// would pass for one about the new value.
#pragma once

#include <set>

#include "run/run.h"

namespace taut::run {

// Those of `--define`, and the varied constant with its first value. Throws InputError.
text::Defines defines_of(const Request& request);

// Throws InputError if a file's warnings name a define that no other file mentions either.
void require_mentions(const Request& request, const text::Defines& defines, std::span<const Remark> warnings);

// Looks for defined names in many files, before any is solved. It reads no more files than it takes to find each name.
class DefineAudit {
 public:
  using Reading = std::function<std::optional<std::string>()>;

  explicit DefineAudit(const std::atomic<bool>* interrupt) : interrupt_(interrupt) {}

  // Each of `names` is a define of the request, with the place where it was given: line 0 for the command line. It is
  // judged by all the files that are offered with it.
  void look_in(const std::filesystem::path& file, const Request& request, std::span<const Remark> names,
               const Reading& read);
  // The place and cause of a name that its files do not mention. The names of that origin are then forgotten.
  std::optional<Remark> take_slip(bool of_command_line);
  // Those of the request's names that some file mentions.
  [[nodiscard]] std::vector<std::string> mentioned_of(const Request& request) const;

 private:
  struct Sought {
    bool is_mentioned = false;
    std::size_t misses = 0;  // the files that were read in vain
    std::string cause{};
  };

  Sought& sought(const Remark& name) { return sought_[{name.position, name.text}]; }
  void note(const Remark& name, const std::filesystem::path& file, std::string_view text,
            const std::optional<std::vector<Remark>>& warnings);

  const std::atomic<bool>* interrupt_;
  std::map<std::pair<Position, std::string>, Sought> sought_;
  std::set<std::string> mentioned_;
  // A manifest often has many lines in a row on one file.
  std::pair<std::filesystem::path, std::string> last_file_;  // with its format
  std::set<std::string> in_last_file_;
};

// The files of one command. Each is refused for a define that none of them mentions.
class FileGroup {
 public:
  // `piped` has the texts that are read already, by index.
  FileGroup(std::span<const std::string> files, const Request& request, std::map<std::size_t, std::string> piped = {});

  [[nodiscard]] write::Report run(std::size_t index, Request request, std::shared_ptr<void>* spent = nullptr) const;

 private:
  std::span<const std::string> files_;
  std::map<std::size_t, std::string> piped_;  // the texts that cannot be read a second time
  std::vector<std::string> mentioned_;
};

}  // namespace taut::run
