#include "text/scanner.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "text/files.h"

namespace taut::text {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::string_view kNoBreakSpace = "\xC2\xA0";
constexpr std::array<std::string_view, 6> kBlanks{" ", "\t", "\f", "\v", kNoBreakSpace, kByteOrderMark};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }
bool is_letter(char c) { return (lower(c) >= 'a' && lower(c) <= 'z') || c == '_' || static_cast<signed char>(c) < 0; }

}  // namespace

std::size_t require_text(std::string_view text) {
  if (text.size() > kLargestFile) throw InputError({}, "the file is larger than 1 GiB");
  if (text.find('\0') != std::string_view::npos) {
    throw InputError({1, 1}, "the file holds zero bytes, as UTF-16 and binary files do; save it as UTF-8");
  }
  return text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
}

std::string lower_case(std::string_view text) {
  std::string folded;
  std::ranges::transform(text, std::back_inserter(folded), lower);
  return folded;
}

bool same_letters(std::string_view word, std::string_view in_lower_case) {
  return std::ranges::equal(word, in_lower_case, {}, lower);
}

std::size_t blank_at(std::string_view text) {
  for (const std::string_view blank : kBlanks) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

std::string_view trimmed(std::string_view text) {
  while (const std::size_t blank = blank_at(text)) text.remove_prefix(blank);
  for (std::size_t size = SIZE_MAX; size != text.size();) {
    size = text.size();
    for (const std::string_view blank : kBlanks) {
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

std::vector<SourceLine> split_lines(std::string_view text) {
  text.remove_prefix(require_text(text));
  std::vector<SourceLine> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    const std::string_view line = trimmed(text.substr(0, end));
    const auto indent = std::count_if(text.begin(), text.begin() + (line.data() - text.data()),
                                      [](char c) { return (c & 0xC0) != 0x80; });
    lines.push_back({line, {static_cast<std::uint32_t>(lines.size() + 1), static_cast<std::uint32_t>(indent + 1)}});
    text.remove_prefix(std::min(text.size(), end + (text.substr(end).starts_with("\r\n") ? 2 : 1)));
  }
  return lines;
}

Scanner::Scanner(std::string_view text, Style style)
    : text_(text), style_(style), offset_(require_text(text)), last_end_(offset_) {
  skip_blanks();
}

Scanner::Scanner(std::string_view text, Style style, std::uint32_t offset, Position position)
    : text_(text), style_(style), offset_(offset), last_end_(offset), position_(position) {
  skip_blanks();
}

// Pasted text brings no-break spaces, and joined files bring byte order marks.
std::size_t Scanner::wide_blank(std::size_t offset) const {
  if (static_cast<signed char>(at(offset)) >= 0) return 0;
  for (const std::string_view blank : {kNoBreakSpace, kByteOrderMark}) {
    if (text_.substr(offset).starts_with(blank)) return blank.size();
  }
  return 0;
}

void Scanner::advance(std::size_t bytes) {
  for (; bytes > 0; --bytes) {
    const char c = text_[offset_++];
    if (c == '\n' || (c == '\r' && at(offset_) != '\n')) {
      position_ = {position_.line + 1, 1};
    } else if ((c & 0xC0) != 0x80) {
      ++position_.column;
    }
  }
}

void Scanner::skip_blanks() {
  const bool statements = style_ == Style::statements;
  for (;;) {
    const char c = peek();
    if (c == ' ' || c == '\t' || c == '\f' || c == '\v' || (c == '\n' && statements)) {
      advance(1);
    } else if (statements ? c == '/' && at(offset_ + 1) == '/' : c == '#') {
      while (!at_end() && peek() != '\n') advance(1);
    } else if (statements && c == '/' && at(offset_ + 1) == '*') {
      const std::size_t end = text_.find("*/", offset_ + 2);
      if (end == std::string_view::npos) fail("this comment is never closed");
      advance(end + 2 - offset_);
    } else if (const std::size_t bytes = wide_blank(offset_); bytes > 0) {
      advance(bytes);
    } else {
      return;
    }
  }
}

std::string_view Scanner::take(std::size_t bytes) {
  const std::string_view token = text_.substr(offset_, bytes);
  advance(bytes);
  last_end_ = offset_;
  skip_blanks();
  return token;
}

std::string_view Scanner::peek_word() const {
  std::size_t end = offset_;
  for (;; ++end) {
    const char c = at(end);
    const bool extra = style_ == Style::statements && (c == '.' || c == '`' || (c == '-' && end > offset_));
    if (!(is_letter(c) || is_digit(c) || extra) || wide_blank(end) > 0) break;
  }
  return text_.substr(offset_, end - offset_);
}

char Scanner::peek_after_word() const {
  Scanner ahead = *this;
  ahead.take(peek_word().size());
  return ahead.peek();
}

bool Scanner::accept(char symbol) {
  if (peek() != symbol) return false;
  take(1);
  return true;
}

bool Scanner::accept(std::string_view keyword) {
  if (lower(peek()) != keyword.front() || !sees(keyword)) return false;
  take(keyword.size());
  return true;
}

void Scanner::expect(char symbol) {
  if (!accept(symbol)) fail_expecting(fmt::format("`{}`", symbol));
}

void Scanner::expect(std::string_view keyword) {
  if (!accept(keyword)) fail_expecting(fmt::format("`{}`", keyword));
}

std::string_view Scanner::word(std::string_view what) {
  const std::size_t size = peek_word().size();
  if (size == 0) fail_expecting(what);
  return take(size);
}

std::string_view Scanner::identifier() {
  std::size_t end = offset_;
  while ((is_letter(at(end)) || (is_digit(at(end)) && end > offset_)) && wide_blank(end) == 0) ++end;
  return take(end - offset_);
}

std::string_view Scanner::phrase() {
  if (peek() == '"') {
    const std::size_t end = text_.find_first_of("\"\r\n", offset_ + 1);
    if (at(end) != '"') fail("this quote is not closed on its line");
    const std::string_view quoted = take(end + 1 - offset_);
    return quoted.substr(1, quoted.size() - 2);
  }
  std::size_t end = offset_;
  while (end < text_.size() && std::string_view(" \t\r\n\f\v").find(at(end)) == std::string_view::npos &&
         wide_blank(end) == 0)
    ++end;
  return take(end - offset_);
}

std::string_view Scanner::digits() {
  std::size_t end = offset_;
  while (is_digit(at(end))) ++end;
  if (at(end) == '.' && at(end + 1) != '.' && (end > offset_ || is_digit(at(end + 1)))) {
    for (++end; is_digit(at(end));) ++end;
  }
  return end == offset_ ? std::string_view() : take(end - offset_);
}

// A doubled quote reads as two strings side by side, which skips the same text.
void Scanner::skip_string() {
  const std::size_t end = text_.find(peek(), offset_ + 1);
  if (end == std::string_view::npos) fail("this string is never closed");
  take(end + 1 - offset_);
}

void Scanner::skip_item() {
  const Position opened = position_;
  std::size_t depth = 0;
  for (bool first = true; first || depth > 0; first = false) {
    if (at_end()) throw InputError(opened, first ? "the file ends too early" : "this bracket is never closed");
    const char c = peek();
    if (c == '\'' || c == '"') {
      skip_string();
      continue;
    }
    if (c == '(' || c == '[' || c == '{') ++depth;
    if (c == ')' || c == ']' || c == '}') {
      if (depth == 0) fail("this bracket closes nothing");
      --depth;
    }
    take(std::max<std::size_t>(1, peek_word().size()));
  }
}

void Scanner::fail_expecting(std::string_view what) const {
  constexpr std::size_t kLongestQuoted = 40;
  std::string found =
      fmt::format("`{}`", peek_word().empty() ? text_.substr(offset_, 1) : peek_word().substr(0, kLongestQuoted));
  if (at_end()) found = "the end of the file";
  if (peek() == '\n') found = "the end of the line";
  fail(fmt::format("expected {}, found {}", what, found));
}

}  // namespace taut::text
