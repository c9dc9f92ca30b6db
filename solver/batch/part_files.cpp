#include "batch/part_files.h"

#include <fmt/format.h>

#include <fstream>

#include "text/files.h"
#include "write/part.h"

namespace taut::batch {
namespace {

namespace fs = std::filesystem;

// Takes the digits off the end.
std::optional<std::uint32_t> take_last_number(std::string_view& text) {
  const std::size_t start = text.find_last_not_of("0123456789") + 1;
  const std::optional<std::uint32_t> number = text::whole_number<std::uint32_t>(text.substr(start));
  text = text.substr(0, start);
  return number;
}

bool take_ending(std::string_view& text, std::string_view ending) {
  return text.ends_with(ending) && (text.remove_suffix(ending.size()), true);
}

}  // namespace

std::optional<PartName> part_name_in(std::string_view path) {
  if (!take_ending(path, read::kPartSuffix) || !take_last_number(path) || !take_ending(path, "-of-"))
    return std::nullopt;
  const std::optional<std::uint32_t> number = take_last_number(path);
  return number && take_ending(path, "-") ? std::optional(PartName{std::string(path), *number}) : std::nullopt;
}

void write_parts(std::span<const read::Part> parts, const fs::path& source, const fs::path& folder,
                 const Control& control) {
  std::string stem = source.stem().string();
  // A batch would skip a hidden name.
  stem.erase(0, stem.find_first_not_of('.'));
  const auto path_of = [&](std::size_t number) {
    const std::string count = std::to_string(parts.size());
    return folder / fmt::format("{}-{:0{}}-of-{}{}", stem, number, count.size(), count, read::kPartSuffix);
  };
  std::error_code error;
  fs::create_directories(folder, error);
  std::vector<bool> is_there(parts.size() + 1);
  for (fs::directory_iterator next = error ? fs::directory_iterator() : fs::directory_iterator(folder, error);
       !error && next != fs::directory_iterator(); next.increment(error)) {
    const std::optional<PartName> name = part_name_in(next->path().filename().string());
    if (!name || name->stem != stem) continue;
    if (name->number < 1 || name->number > parts.size() || next->path() != path_of(name->number) ||
        !next->is_regular_file(error) ||
        text::read_file(next->path(), &control) != write::part_text(parts[name->number - 1])) {
      throw InputError({}, fmt::format("will not write into {}: {} is not of this split; remove the old parts, or name "
                                       "another folder",
                                       folder.string(), next->path().filename().string()));
    }
    is_there[name->number] = true;
  }
  if (error) throw InputError({}, fmt::format("cannot write into {}: {}", folder.string(), error.message()));
  for (std::size_t number = 1; number <= parts.size(); ++number) {
    control.check();
    if (!is_there[number]) text::replace_file(path_of(number), write::part_text(parts[number - 1]));
  }
}

std::string whole_claimed_by(const fs::path& file) {
  std::string start(128, '\0');
  // Opening a pipe may never end.
  if (std::error_code ignored; fs::is_regular_file(file, ignored))
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
  return read::claimed_whole(start);
}

}  // namespace taut::batch
