// A piece of a file that knows its place, for formats whose words depend too much on their context for a Scanner.
#pragma once

#include "text/scanner.h"

namespace taut::text {

class Cursor {
 public:
  explicit Cursor(SourceLine piece) : text_(piece.text), position_(piece.position) {}

  // Throws as `require_text` does.
  static Cursor whole(std::string_view file) { return Cursor({file.substr(require_text(file)), {1, 1}}); }

  // Lines that each but the last end in a backslash. That and the end of its line then count as a blank.
  static Cursor continued(SourceLine lines);

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Position position() const { return position_; }
  [[nodiscard]] bool empty() const { return text_.empty(); }
  [[nodiscard]] char peek() const { return empty() ? '\0' : text_.front(); }

  // These skip the blanks behind what they take, but no end of a line.
  Cursor take(std::size_t bytes);
  // Up to the first of these characters, or else all.
  Cursor take_until(std::string_view stops) { return take(text_.find_first_of(stops)); }
  // Letters, digits, `_` and any of `more`. May be empty.
  std::string_view take_name(std::string_view more = {});
  // What stands between double quotes, in which a backslash protects the next character.
  Cursor take_quoted();
  bool accept(std::string_view symbols);
  // In any case, and only as a whole word. The keyword is in lower case.
  bool accept_word(std::string_view keyword);
  // Any of several keywords, with a space between each two.
  bool accept_any(std::string_view keywords);

  // Skips blanks, ends of lines, `/* */` and the comments that begin with one of `marks`, and collects those if asked.
  Cursor& skip_comments(std::initializer_list<std::string_view> marks, std::vector<Cursor>* comments = nullptr);

  // `file` holds this piece.
  [[nodiscard]] Scanner scanner(std::string_view file) const;
  [[noreturn]] void fail(const std::string& cause) const { throw InputError(position_, cause); }
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  void advance(std::size_t bytes);
  [[nodiscard]] std::size_t blank_ahead() const;

  std::string_view text_;
  Position position_;
  bool is_continued_ = false;
};

bool is_name_character(char c);

// The length of the backslash and end of a line with which the text begins, or 0.
std::size_t continuation_at(std::string_view text);

inline bool has_digit(std::string_view text) { return text.find_first_of("0123456789") != std::string_view::npos; }

}  // namespace taut::text
