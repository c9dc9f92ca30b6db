#include "text/outputs.h"

#include <fmt/format.h>

#include <fnmatch.h>
#include <sys/stat.h>
#include <unistd.h>

#include <fstream>

#include "text/characters.h"
#include "text/files.h"

namespace taut::text {
namespace {

[[noreturn]] void refuse_output(const std::filesystem::path& path, std::string_view cause) {
  throw InputError({}, fmt::format("will not write {}: {}", path.string(), cause));
}

// Empty for any other file. The name gives away a journal that is still empty or yet to come, and the first bytes one
// that was renamed.
std::string_view part_of_suite(const std::filesystem::path& file) {
  constexpr std::size_t kOpeningBytes = 16;
  std::string opening(kOpeningBytes, '\0');
  const bool exists = std::ifstream(file, std::ios::binary).read(opening.data(), kOpeningBytes).gcount() > 0;
  const auto is_named = [&](const char* pattern) { return fnmatch(pattern, file.filename().c_str(), 0) == 0; };
  if (is_named("shard-*-of-*.jsonl") || opening.starts_with(R"({"journal":)")) return "the journal of a batch";
  if (is_named("shard-*-of-*.plan") || opening.starts_with(R"({"plan":)")) return "the plan of a batch";
  const std::string suffix = lower_case(file.extension().string());
  return exists && (suffix == ".suite" || suffix == ".manifest") ? "a manifest" : "";
}

}  // namespace

void Outputs::add(const std::filesystem::path& path) {
  if (std::error_code ignored; !std::filesystem::is_other(path, ignored)) {
    const std::string_view part = part_of_suite(end_of_links(path));
    if (!part.empty()) refuse_output(path, fmt::format("it is {}", part));
  }
  add_stored(path);
}

void Outputs::add_stored(const std::filesystem::path& path) {
  Identity identity;
  if (struct stat file{}; stat(path.c_str(), &file) != 0) {
    std::error_code error;
    identity = {0, 0, std::filesystem::weakly_canonical(std::filesystem::absolute(end_of_links(path), error), error)};
    if (error) refuse_output(path, error.message());
  } else if (S_ISDIR(file.st_mode)) {
    refuse_output(path, "it is a folder");
  } else if (!S_ISREG(file.st_mode)) {
    return;
  } else {
    // The system lets root write anything, and lets anyone rename a new file over an old one.
    if ((file.st_mode & S_IWUSR) == 0 || access(path.c_str(), W_OK) != 0) refuse_output(path, "it is read-only");
    identity = {file.st_dev, file.st_ino, {}};
    any_exists_ = true;
  }
  if (const auto [earlier, is_new] = files_.emplace(identity, path); !is_new)
    refuse_output(path, "it is also the output " + earlier->second.string());
}

void Outputs::protect(const std::filesystem::path& input) const {
  struct stat file{};
  if (!any_exists_ || stat(input.c_str(), &file) != 0) return;
  if (const auto output = files_.find({file.st_dev, file.st_ino, {}}); output != files_.end())
    refuse_output(output->second, "it is the input " + input.string());
}

}  // namespace taut::text
