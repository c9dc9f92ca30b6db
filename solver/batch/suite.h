// The problems of one shard of a suite, in a few dozen bytes each beside their paths.
//
// A problem's shard follows from its path below the folder or manifest that was named, so every node splits a suite
// alike wherever it is mounted, and a new file moves no other. The parts of a split problem are few and long, so they
// take the shards in turn.
#pragma once

#include <deque>

#include "batch/key.h"
#include "batch/manifest.h"
#include "run/defines.h"

namespace taut::batch {

struct Shard {
  std::uint32_t index = 0;
  std::uint32_t count = 1;

  // Of its journal and its plan.
  [[nodiscard]] std::string stem() const { return "shard-" + std::to_string(index) + "-of-" + std::to_string(count); }
};

class Suite {
 public:
  struct Member {
    std::string_view file;
    std::string_view below_root;
    const Treatment& treatment;

    [[nodiscard]] std::string name() const { return std::string(file) + treatment.label; }
    // It changes with the file's content and what that includes, the question and the version of Taut. No content: it
    // cannot be read.
    [[nodiscard]] Key key(const std::optional<std::string>& content) const;
    // Nothing for a pipe or a device either, since reading one may never end.
    [[nodiscard]] std::optional<std::string> read() const;
  };

  // Each path is a file, a folder or a manifest. Throws FileError, also for a `--define` that none of its files
  // mentions, or an option that applies to none. All shards count for that, so they refuse alike.
  Suite(std::span<const std::string> paths, const run::GivenOptions& options, Shard shard,
        const std::atomic<bool>* interrupt = nullptr);

  [[nodiscard]] std::size_t size() const { return entries_.size(); }
  [[nodiscard]] Member operator[](std::size_t index) const;
  // The same for all shards of one list of problems.
  [[nodiscard]] Key identity() const { return identity_; }
  // The split problem that all problems of all shards are parts of. Empty if there is none.
  [[nodiscard]] const std::string& whole() const { return whole_; }

 private:
  struct Entry {
    std::uint64_t offset;  // into `paths_`
    std::uint32_t treatment;
    std::uint16_t length;
    std::uint16_t root_length;
  };

  void add_manifest(const std::filesystem::path& path, const run::GivenOptions& options);
  void add_path(const std::filesystem::path& path, const std::filesystem::path& root, const Treatment& treatment);
  void add_folder(const std::filesystem::path& folder, std::size_t root_length, const Treatment& treatment);
  void add_file(const std::string& file, std::size_t root_length, const Treatment& treatment);
  void drop_repeats();

  Shard shard_;
  Key identity_;
  std::string whole_;
  std::uint64_t listed_ = 0;
  std::string paths_;
  std::vector<Entry> entries_;
  std::deque<Treatment> treatments_;
  bool is_treatment_kept_ = false;
  run::Kinds kinds_;
  run::Kinds kinds_on_line_;
  run::DefineAudit audit_;
  bool is_audited_ = false;  // the present files were, with other values of the same names
};

}  // namespace taut::batch
