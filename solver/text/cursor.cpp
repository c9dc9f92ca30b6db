#include "text/cursor.h"

#include <fmt/format.h>

namespace taut::text {

bool is_name_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
         static_cast<signed char>(c) < 0;
}

std::size_t continuation_at(std::string_view text) {
  if (text.starts_with("\\\r\n")) return 3;
  return text.starts_with("\\\n") || text.starts_with("\\\r") ? 2 : 0;
}

Cursor Cursor::continued(SourceLine lines) {
  Cursor cursor(lines);
  cursor.is_continued_ = true;
  cursor.take(0);
  return cursor;
}

std::size_t Cursor::blank_ahead() const {
  return std::max(blank_at(text_), is_continued_ ? continuation_at(text_) : 0);
}

void Cursor::advance(std::size_t bytes) {
  for (std::size_t index = 0; index < bytes; ++index) {
    const char c = text_[index];
    if (c == '\n' || (c == '\r' && !text_.substr(index).starts_with("\r\n"))) {
      position_ = {position_.line + 1, 1};
    } else if ((c & 0xC0) != 0x80) {
      ++position_.column;
    }
  }
  text_.remove_prefix(bytes);
}

Cursor Cursor::take(std::size_t bytes) {
  Cursor taken = *this;
  taken.text_ = trimmed(text_.substr(0, bytes));
  advance(std::min(bytes, text_.size()));
  for (std::size_t blank = blank_ahead(); blank > 0; blank = blank_ahead()) advance(blank);
  return taken;
}

std::string_view Cursor::take_name(std::string_view more) {
  std::size_t end = 0;
  while (end < text_.size() && blank_at(text_.substr(end)) == 0 &&
         (is_name_character(text_[end]) || more.find(text_[end]) != std::string_view::npos))
    ++end;
  return take(end).text();
}

Cursor Cursor::take_quoted() {
  const Position opened = position_;
  take(1);
  std::size_t end = 0;
  while (end < text_.size() && text_[end] != '"') end += text_[end] == '\\' ? 2 : 1;
  if (end >= text_.size()) throw InputError(opened, "this quote is never closed");
  const Cursor quoted = take(end);
  take(1);
  return quoted;
}

bool Cursor::accept(std::string_view symbols) {
  if (!text_.starts_with(symbols)) return false;
  take(symbols.size());
  return true;
}

bool Cursor::accept_word(std::string_view keyword) {
  if (!same_letters(text_.substr(0, keyword.size()), keyword)) return false;
  const std::string_view rest = text_.substr(keyword.size());
  if (!rest.empty() && is_name_character(rest.front()) && blank_at(rest) == 0) return false;
  take(keyword.size());
  return true;
}

bool Cursor::accept_any(std::string_view keywords) {
  for (std::size_t start = 0, end = 0; start < keywords.size(); start = end + 1) {
    end = std::min(keywords.find(' ', start), keywords.size());
    if (accept_word(keywords.substr(start, end - start))) return true;
  }
  return false;
}

Cursor& Cursor::skip_comments(std::initializer_list<std::string_view> marks, std::vector<Cursor>* comments) {
  for (take(0);;) {
    if (accept("\n") || accept("\r")) continue;
    const Position opened = position_;
    const bool is_block = accept("/*");
    if (!is_block && std::ranges::none_of(marks, [&](std::string_view mark) { return accept(mark); })) return *this;
    const Cursor comment = is_block ? take(text_.find("*/")) : take_until("\r\n");
    if (is_block && !accept("*/")) throw InputError(opened, "this comment is never closed");
    if (comments != nullptr) comments->push_back(comment);
  }
}

Scanner Cursor::scanner(std::string_view file) const {
  const std::size_t offset = text_.data() - file.data();
  return {file.substr(0, offset + text_.size()), Scanner::Style::lines, static_cast<std::uint32_t>(offset), position_};
}

void Cursor::fail_expecting(std::string_view what) const {
  const std::string_view found = text_.substr(0, std::min<std::size_t>(40, text_.find_first_of(" \t\r\n")));
  fail(fmt::format("expected {}, found {}", what, found.empty() ? "nothing more" : fmt::format("`{}`", found)));
}

}  // namespace taut::text
