#include "text/cursor.h"

#include <fmt/format.h>

#include "base/limits.h"

namespace taut::text {

void require_text(std::string_view file) {
  limit("file-size").check(file.size());
  if (file.find('\0') != std::string_view::npos)
    throw InputError({1, 1}, "the file holds zero bytes, as UTF-16 and binary files do; save it as UTF-8");
}

Cursor Cursor::whole(Input file) {
  require_text(file.text);
  if (file.text.starts_with(kByteOrderMark)) file.text.remove_prefix(kByteOrderMark.size());
  return {file, {1, 1}};
}

Cursor Cursor::continued() const {
  Cursor joined = *this;
  joined.is_continued_ = true;
  joined.skip_blanks();
  return joined;
}

std::vector<Cursor> Cursor::lines() const {
  std::vector<Cursor> lines;
  for (Cursor rest = *this; !rest.empty();) {
    rest.skip_blanks();
    lines.push_back(rest.take_line());
    if (!rest.empty()) rest.advance(rest.sees("\r\n") ? 2 : 1);
  }
  return lines;
}

Cursor Cursor::take_block_comment(const Comments& comments) {
  const Position opened = position_;
  take(comments.opening.size());
  std::size_t end = 0;
  for (std::size_t depth = 1; depth > 0;) {
    const Cursor rest(text_.substr(end), {});
    if (rest.empty()) throw InputError(opened, "this comment is never closed");
    if (rest.sees(comments.closing)) {
      --depth;
      end += comments.closing.size();
    } else if (comments.nests && rest.sees(comments.opening)) {
      ++depth;
      end += comments.opening.size();
    } else {
      ++end;
    }
  }
  const Cursor comment = take(end - comments.closing.size());
  advance(comments.closing.size());
  return comment;
}

bool Cursor::skip_comment(const Comments& comments, std::vector<Cursor>* found) {
  const bool is_block =
      sees(comments.opening) &&
      text_.substr(comments.opening.size(), 1).find_first_of(comments.not_before) == std::string_view::npos;
  if (!is_block && !accept(comments.to_line_end[0]) && !accept(comments.to_line_end[1])) return false;
  const Cursor comment = is_block ? take_block_comment(comments) : take_line();
  if (found != nullptr) found->push_back(comment);
  return true;
}

Cursor Cursor::take(std::size_t bytes) {
  Cursor taken = *this;
  taken.text_ = trimmed(text_.substr(0, bytes));
  advance(std::min(bytes, text_.size()));
  skip_blanks();
  return taken;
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

bool Cursor::accept_word(std::string_view keyword) {
  if (!same_letters(text_.substr(0, keyword.size()), keyword)) return false;
  const std::string_view rest = text_.substr(keyword.size());
  if (!rest.empty() && is_name_character(rest.front()) && blank_at(rest) == 0) return false;
  take(keyword.size());
  return true;
}

bool Cursor::accept_any(std::string_view keywords) {
  return !first_listed(keywords, [&](std::string_view keyword) { return accept_word(keyword); }).empty();
}

void Cursor::fail_expecting(std::string_view what) const {
  const std::string_view found = text_.substr(0, std::min<std::size_t>(40, text_.find_first_of(" \t\r\n")));
  fail(fmt::format("expected {}, found {}", what, found.empty() ? "nothing more" : fmt::format("`{}`", found)));
}

}  // namespace taut::text
