// Whole files, in and out. All throw InputError with the system's reason.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "base/control.h"

namespace taut::text {

// What `errno` says.
std::string last_error();

// With a control it may throw Stopped, also while a pipe is silent.
std::string read_file(const std::filesystem::path& path, const Control* control = nullptr);

// The file that the path leads to through symbolic links, whether or not it exists.
std::filesystem::path end_of_links(std::filesystem::path path);

// Makes the file's entry in its folder last through a crash of the machine.
void sync_entry(const std::filesystem::path& path);

// Makes the folders that are missing.
void write_file(const std::filesystem::path& path, std::string_view text);

// A reader sees the old file or the new one, never a part, also after a crash. Permissions stay, and a symbolic link is
// followed.
void replace_file(const std::filesystem::path& path, std::string_view text);
// The same, for a text that comes in pieces. A process that is killed while it produces them leaves nothing behind.
using Append = std::function<void(std::string_view)>;
void replace_file(const std::filesystem::path& path, const std::function<void(const Append&)>& produce);

}  // namespace taut::text
