#include "support/sandbox.h"

#include <fmt/format.h>
#include <sys/wait.h>

#include <cstdlib>
#include <fstream>

#include "text/files.h"

namespace taut::test {

Sandbox::Sandbox() {
  std::string pattern = (std::filesystem::temp_directory_path() / "taut-test-XXXXXX").string();
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("no temporary folder");
  path_ = std::filesystem::path(pattern) / "work";
  std::filesystem::create_directory(path_);
}

Sandbox::~Sandbox() {
  std::error_code ignored;
  std::filesystem::remove_all(path_.parent_path(), ignored);
}

void Sandbox::write(const std::string& name, std::string_view text) const {
  std::filesystem::create_directories((path_ / name).parent_path());
  std::ofstream(path_ / name, std::ios::binary) << text;
}

std::string Sandbox::read(const std::string& name) const { return text::read_file(path_ / name); }

Finished Sandbox::run(const std::string& script) const {
  write("../script", script);
  const std::string command =
      fmt::format("cd '{}' && SOURCE='{}' PATH='{}':\"$PATH\" bash ../script >../out 2>../err </dev/null",
                  path_.string(), TAUT_SOURCE, std::filesystem::path(TAUT_COMMAND).parent_path().string());
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor): the tests are shell scripts
  return {WEXITSTATUS(status), read("../out"), read("../err")};
}

}  // namespace taut::test
