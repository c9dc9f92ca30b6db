// The command's dealings with its user: Ctrl-C, the progress line, and output.
#pragma once

#include <atomic>
#include <memory>
#include <streambuf>
#include <string>
#include <string_view>

#include "base/control.h"

namespace taut::command {

// From now on SIGINT and SIGTERM set this flag. Another, a second or more after the first, ends the process.
const std::atomic<bool>* catch_interrupts();

// It ends at an interrupt, and throws if a read fails.
std::unique_ptr<std::streambuf> input_from(int descriptor);

// Replaces the progress line, and returns whether standard error is a terminal that has one.
bool draw_status(std::string_view text);

// Draws on standard error if that is a terminal, and is empty otherwise.
std::function<void(const Progress&)> progress_line(const std::string& label);

// Both clear the progress line first. `print` throws if the text cannot be written.
void print(std::string_view text);
void complain(std::string_view text);

}  // namespace taut::command
