// A piece of a file that knows its line and column, and is used up from the front.
//
// Formats whose words depend on their context, such as the arrows of a diagram, are read with this alone. The others
// use the Scanner on top of it. Lines may end in LF, CRLF or CR. Whatever takes text may throw Stopped.
#pragma once

#include <array>
#include <vector>

#include "base/source.h"
#include "text/characters.h"
#include "text/input.h"

namespace taut::text {

// What a language allows between two tokens, besides blanks.
struct Comments {
  std::array<std::string_view, 2> to_line_end{};
  std::string_view opening{};
  std::string_view closing{};
  bool nests = false;
  std::string_view not_before{};  // the characters before which `opening` opens nothing
  bool keeps_line_ends = false;   // which are then tokens

  [[nodiscard]] bool may_begin_with(char c) const {
    return opening.starts_with(c) || to_line_end[0].starts_with(c) || to_line_end[1].starts_with(c);
  }
};

// Throws InputError for a file that is too large, or is no 8-bit text.
void require_text(std::string_view file);

class Cursor {
 public:
  Cursor() = default;
  Cursor(Input input, Position position) : text_(input.text), control_(input.control), position_(position) {}

  // Without its byte order mark. Throws as `require_text` does.
  static Cursor whole(Input file);

  // For lines that each but the last end in a backslash. That and the end of its line then count as a blank.
  [[nodiscard]] Cursor continued() const;
  // Each without the blanks around it.
  [[nodiscard]] std::vector<Cursor> lines() const;

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] Input input() const { return {text_, control_}; }
  [[nodiscard]] Position position() const { return position_; }
  [[nodiscard]] bool empty() const { return text_.empty(); }
  [[nodiscard]] char peek() const { return empty() ? '\0' : text_.front(); }
  [[nodiscard]] bool sees(std::string_view signs) const {
    return !signs.empty() && peek() == signs.front() && text_.starts_with(signs);
  }

  // Moves by exactly so many bytes.
  void advance(std::size_t bytes);
  // Also skips blanks, and collects the comments without their signs if asked.
  Cursor& skip_comments(const Comments& comments, std::vector<Cursor>* found = nullptr);

  // These skip the blanks behind what they take, but no end of a line. What they return has no blanks at its ends.
  Cursor take(std::size_t bytes);
  // Up to the first of these characters, or else all.
  Cursor take_until(std::string_view stops) { return take(text_.find_first_of(stops)); }
  Cursor take_line() { return take(std::ranges::find_if(text_, is_line_end) - text_.begin()); }
  // Letters, digits, `_` and any of `more`. May be empty.
  std::string_view take_name(std::string_view more = {}) { return take(name_at(text_, more)).text(); }
  // What stands between double quotes, in which a backslash protects the next character.
  Cursor take_quoted();
  bool accept(std::string_view signs) { return sees(signs) && (take(signs.size()), true); }
  // In any case, and only as a whole word.
  bool accept_word(std::string_view keyword);
  // Any of several keywords, with a space between each two.
  bool accept_any(std::string_view keywords);

  [[noreturn]] void fail(const std::string& cause) const { throw InputError(position_, cause); }
  [[noreturn]] void fail_expecting(std::string_view what) const;

 private:
  void skip_blanks();
  bool skip_comment(const Comments& comments, std::vector<Cursor>* found);
  Cursor take_block_comment(const Comments& comments);

  std::string_view text_;
  Control* control_ = nullptr;
  Position position_;
  bool is_continued_ = false;
};

// These three run for every token.

inline void Cursor::advance(std::size_t bytes) {
  input().check();
  Position position = position_;
  for (std::size_t index = 0; index < bytes; ++index) {
    const char c = text_[index];
    if (c == '\n' || (c == '\r' && (index + 1 == text_.size() || text_[index + 1] != '\n'))) [[unlikely]] {
      position = {position.line + 1, 1};
    } else {
      position.column += (c & 0xC0) == 0x80 ? 0 : 1;
    }
  }
  position_ = position;
  text_.remove_prefix(bytes);
}

inline void Cursor::skip_blanks() {
  for (;;) {
    const char c = peek();
    if (c == ' ') {
      ++position_.column;
      text_.remove_prefix(1);
      continue;
    }
    if (is_ascii(c) && c > ' ' && c != '\\') return;
    const std::size_t blank = c == '\\' && is_continued_ ? continuation_at(text_) : blank_at(text_);
    if (blank == 0) return;
    advance(blank);
  }
}

inline Cursor& Cursor::skip_comments(const Comments& comments, std::vector<Cursor>* found) {
  for (;;) {
    skip_blanks();
    if (is_line_end(peek()) && !comments.keeps_line_ends) {
      advance(1);
    } else if (!comments.may_begin_with(peek()) || !skip_comment(comments, found)) {
      return *this;
    }
  }
}

}  // namespace taut::text
