// Keeps a command from writing over what cannot be made again. It is asked before any work is done.
//
// Files are told apart by their device and inode, so no spelling of a path and no link gets round it. Devices and pipes
// hold nothing that could be lost, and always pass.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <map>
#include <string>
#include <tuple>

namespace taut::text {

class Outputs {
 public:
  // Throws InputError if the file is read-only, a folder, an earlier output, or a journal, plan or manifest.
  void add(const std::filesystem::path& path);
  // The same for a batch's own journal or plan.
  void add_stored(const std::filesystem::path& path);
  // Throws InputError if this is one of the outputs.
  void protect(const std::filesystem::path& input) const;

 private:
  // The name is empty for a file that exists. One that does not is known by its whole path.
  using Identity = std::tuple<dev_t, ino_t, std::string>;

  std::map<Identity, std::filesystem::path> files_;
  bool any_exists_ = false;
};

}  // namespace taut::text
