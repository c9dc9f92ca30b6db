// Reads UTF-8 text a token at a time, and always knows the line and column.
//
// Blanks and comments are skipped after each token. Lines may end in LF, CRLF or CR, and keywords match in any case.
#pragma once

#include <string>
#include <string_view>

#include "base/source.h"

namespace taut::text {

// Throws InputError for a file that is too large, or is no 8-bit text. Returns the length of its byte order mark.
std::size_t require_text(std::string_view text);

std::string lower_case(std::string_view text);
bool same_letters(std::string_view word, std::string_view in_lower_case);

// The length of the blank with which the text begins, or 0. An end of a line is none.
std::size_t blank_at(std::string_view text);
// Without blanks, no-break spaces and byte order marks at either end.
std::string_view trimmed(std::string_view text);

struct SourceLine {
  std::string_view text;  // trimmed
  Position position;      // of that
};
// Throws as `require_text` does.
std::vector<SourceLine> split_lines(std::string_view text);

class Scanner {
 public:
  enum class Style : std::uint8_t {
    lines,       // `#` comments; the end of a line is a token
    statements,  // `/* */` and `//` comments; names may also hold `.`, `-` and backticks
  };

  Scanner(std::string_view text, Style style);
  // Reads on from this place, in a text that has passed `require_text`.
  Scanner(std::string_view text, Style style, std::uint32_t offset, Position position);

  [[nodiscard]] Position position() const { return position_; }
  [[nodiscard]] std::uint32_t offset() const { return offset_; }
  // Where the previous token ended, and what was skipped since.
  [[nodiscard]] std::uint32_t last_end() const { return last_end_; }
  [[nodiscard]] std::string_view skipped() const { return text_.substr(last_end_, offset_ - last_end_); }

  [[nodiscard]] bool at_end() const { return offset_ == text_.size(); }
  // 0 at the end, and '\n' for any end of a line.
  [[nodiscard]] char peek() const { return at(offset_) == '\r' ? '\n' : at(offset_); }
  [[nodiscard]] std::string_view peek_word() const;
  [[nodiscard]] bool sees(std::string_view keyword) const { return same_letters(peek_word(), keyword); }
  // The first character of the token after the next word.
  [[nodiscard]] char peek_after_word() const;

  bool accept(char symbol);
  bool accept(std::string_view keyword);
  void expect(char symbol);
  void expect(std::string_view keyword);
  // `what` names the thing for the message if it is missing.
  std::string_view word(std::string_view what);
  // Letters, digits and `_`, in any style. May be empty.
  std::string_view identifier();
  // All up to the next blank, or what stands between double quotes.
  std::string_view phrase();
  // Digits with at most one point among them. May be empty.
  std::string_view digits();
  // Skips one word, string or symbol, or a bracket with all that it holds.
  void skip_item();

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(position_, cause); }
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  [[nodiscard]] char at(std::size_t offset) const { return offset < text_.size() ? text_[offset] : '\0'; }
  [[nodiscard]] std::size_t wide_blank(std::size_t offset) const;
  void advance(std::size_t bytes);
  std::string_view take(std::size_t bytes);
  void skip_blanks();
  void skip_string();

  std::string_view text_;
  Style style_;
  std::uint32_t offset_;
  std::uint32_t last_end_;
  Position position_{1, 1};
};

}  // namespace taut::text
