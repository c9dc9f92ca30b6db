// The formats of files, each listed once.
#pragma once

#include <filesystem>

#include "run/kinds.h"

namespace taut::run {

struct Format {
  std::string_view title;
  std::string_view suffixes;  // without dots, and with a space between two
  Kind kind;
  // Throws InputError or Stopped. The text must outlive the model.
  std::unique_ptr<Model> (*read)(text::Input input, const text::Defines& defines);
  bool is_document = false;  // most such files hold no problem
};

std::span<const Format> formats();
std::vector<std::string> suffixes_of(const Format& format);
std::vector<std::string> all_suffixes();

// That of the chosen suffix or, if that is empty, of the name's, in any letter case. Null if there is none.
const Format* find_format(const std::filesystem::path& name, std::string_view chosen = {});
// The same, but it throws InputError.
const Format& format_of(const std::filesystem::path& name, std::string_view chosen);

// For standard input: the suffix that the text's first words clearly ask for, or none.
std::string_view suffix_by_content(std::string_view text);

// These two read the text, and leave its errors to the run that solves it.
bool holds_problem(const std::filesystem::path& file, std::string_view text, const Format& format);
std::vector<std::filesystem::path> files_included_by(const std::filesystem::path& file, std::string_view text,
                                                     std::string_view chosen, const text::Defines& defines);

}  // namespace taut::run
