// The files of parts in a folder, which are named as in `hard-07-of-64.tpart`.
#pragma once

#include <filesystem>
#include <span>

#include "read/part.h"

namespace taut::batch {

struct PartName {
  std::string stem;  // all before the number
  std::uint32_t number;
};

// Nothing for any other name.
std::optional<PartName> part_name_in(std::string_view path);

// The parts are those of one split of `source`. No file is ever changed: a folder that has other parts of that name is
// refused, and the same split again fills in what is missing. Throws InputError and Stopped.
void write_parts(std::span<const read::Part> parts, const std::filesystem::path& source,
                 const std::filesystem::path& folder, const Control& control);

// The whole that the file claims to be a part of, by its first bytes. Empty for any other file.
std::string whole_claimed_by(const std::filesystem::path& file);

}  // namespace taut::batch
