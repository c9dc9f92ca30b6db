// A folder that lasts for one test, and shell commands that run in it with `taut` on the PATH.
#pragma once

#include <filesystem>
#include <string>

namespace taut::test {

struct Finished {
  int status;
  std::string out;
  std::string err;
};

class Sandbox {
 public:
  Sandbox();
  ~Sandbox();
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, std::string_view text) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  // The project's root is in $SOURCE.
  [[nodiscard]] Finished run(const std::string& script) const;

 private:
  std::filesystem::path path_;
};

}  // namespace taut::test
