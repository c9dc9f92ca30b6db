#include "formats/files.h"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <memory>

#include "formats/report.h"

namespace taut {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

InputError cannot_write(const fs::path& path) {
  return {{}, fmt::format("cannot write {}: {}", path.string(), last_error())};
}

void write_all(const fs::path& path, const File& file, const std::function<void(const TextSink&)>& produce) {
  if (!file) throw cannot_write(path);
  produce([&](std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file.get()) != text.size()) throw cannot_write(path);
  });
  if (std::fflush(file.get()) != 0) throw cannot_write(path);
}

}  // namespace

FileError::FileError(const fs::path& path, const InputError& error, std::string_view text)
    : std::runtime_error(to_diagnostics(
          {.file = path.string(),
           .refusal = {{{error.position, error.what()}, text.empty() ? "" : excerpt_at(text, error.position)}}})) {}

std::string last_error() { return std::generic_category().message(errno); }

std::string read_file(const fs::path& path) {
  const File file(std::fopen(path.c_str(), "rbe"));
  if (!file) throw InputError({}, "cannot read the file: " + last_error());
  std::error_code no_size;
  const std::uintmax_t expected = fs::file_size(path, no_size);
  bool too_large = !no_size && expected > kLargestFile;
  std::string text;
  if (!no_size && !too_large) text.reserve(expected);
  for (std::array<char, 16384> chunk{}; !too_large && std::feof(file.get()) == 0;) {
    const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get());
    if (std::ferror(file.get()) != 0) throw InputError({}, "cannot read the file: " + last_error());
    text.append(chunk.data(), count);
    too_large = text.size() > kLargestFile;
  }
  if (too_large) throw InputError({}, "the file is larger than 1 GiB");
  return text;
}

void write_file(const fs::path& path, std::string_view text) {
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  write_all(path, File(std::fopen(path.c_str(), "wbe")), [&](const TextSink& write) { write(text); });
}

void replace_file(const fs::path& path, std::string_view text) {
  replace_file(path, [&](const TextSink& write) { write(text); });
}

void replace_file(const fs::path& path, const std::function<void(const TextSink&)>& produce) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  // A device or a pipe cannot be replaced, only written to.
  if (fs::exists(old) && !fs::is_regular_file(old)) {
    write_all(path, File(std::fopen(path.c_str(), "wbe")), produce);
    return;
  }
  const fs::path target = fs::exists(old) ? fs::canonical(path) : path;
  const fs::path draft =
      target.parent_path() / fmt::format(".{}.{}.tmp", target.filename().string().substr(0, 200), gettid());
  fs::remove(draft, ignored);
  const File file(std::fopen(draft.c_str(), "wbxe"));
  if (file && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
  try {
    write_all(path, file, produce);
    if (fsync(fileno(file.get())) != 0 || std::rename(draft.c_str(), target.c_str()) != 0) throw cannot_write(path);
  } catch (...) {
    fs::remove(draft, ignored);
    throw;
  }
}

}  // namespace taut
