#include "inputs.h"

#include <unistd.h>

#include <array>

#include "run/formats.h"
#include "terminal.h"
#include "write/file_error.h"

namespace taut::command {
namespace {

// Links to folders are not followed, so the walk always ends.
void add_files_in(const std::filesystem::path& folder, std::vector<std::string>& files) {
  std::error_code error;
  for (std::filesystem::directory_iterator next(folder, error), end; !error && next != end; next.increment(error)) {
    const std::string name = next->path().filename();
    if (name.starts_with('.') || name == "node_modules") continue;
    if (std::error_code ignored; next->is_directory(ignored)) {
      if (!next->is_symlink(ignored)) add_files_in(next->path(), files);
    } else if (!next->is_other(ignored) && run::find_format(name) != nullptr) {
      files.push_back(next->path().lexically_normal());
    }
  }
  if (error) throw write::FileError(folder, InputError({}, "cannot list the folder: " + error.message()));
}

std::string read_standard_input() {
  const std::unique_ptr<std::streambuf> input = input_from(STDIN_FILENO);
  std::string text;
  std::array<char, 16384> chunk{};
  while (const std::streamsize count = input->sgetn(chunk.data(), chunk.size())) {
    text.append(chunk.data(), count);
    limit("file-size").check(text.size());
  }
  return text;
}

}  // namespace

Inputs::Inputs(const Arguments& arguments) {
  for (const std::string& operand : arguments.operands) {
    std::error_code ignored;
    const bool is_folder =
        arguments.command->operand.ends_with("...") && std::filesystem::is_directory(operand, ignored);
    if (operand == "-") {
      if (!piped.empty()) throw InputError({}, "standard input can be read only once");
      piped[files.size()] = read_standard_input();
      files.emplace_back("<stdin>");
    } else if (is_folder) {
      const auto first = std::ssize(files);
      add_files_in(operand, files);
      std::sort(files.begin() + first, files.end());
    } else {
      files.push_back(operand);
    }
    has_folder = has_folder || is_folder;
    is_from_folder.resize(files.size(), is_folder);
  }
}

}  // namespace taut::command
