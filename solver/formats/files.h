// Whole files, in and out. All throw InputError with the system's reason.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace taut {

inline constexpr std::size_t kLargestFile = std::size_t{1} << 30;

std::string read_file(const std::filesystem::path& path);

// Makes the folders that are missing.
void write_file(const std::filesystem::path& path, std::string_view text);

// A reader sees the old file or the new one, never a part. Permissions stay, and a symbolic link is followed.
void replace_file(const std::filesystem::path& path, std::string_view text);

}  // namespace taut
