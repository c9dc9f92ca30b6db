#include "read/smtlib/expressions.h"

#include <fmt/format.h>

#include <utility>

#include "base/limits.h"
#include "text/characters.h"

namespace taut::read::smtlib {
namespace {

constexpr bool is_blank(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool ends_word(int c) {
  return c == EOF || is_blank(c) || c == '(' || c == ')' || c == '"' || c == ';' || c == '|';
}

// The bytes of words that are one column each.
constexpr auto kIsPlain = [] {
  std::array<bool, 256> table{};
  for (int c = 1; c < 0x80; ++c) table[c] = !ends_word(c);
  return table;
}();

}  // namespace

bool Expression::Item::has_literal_form() const {
  if (!text::is_digit(text.front())) return text.starts_with("#x") || text.starts_with("#b");
  return std::ranges::all_of(text, [](char c) { return text::is_digit(c) || c == '.'; });
}

void Expression::Item::refuse_as_symbol() const {
  if (!is_literal()) throw InputError(position, "expected a name");
  // Between bars the same characters are a name, and another thing than the literal.
  throw InputError(position, fmt::format("expected a name, but `{}` is a literal", text.substr(0, 40)));
}

void Expression::Item::refuse_as_list() const {
  throw InputError(position, fmt::format("expected `(`, but found `{}`", text.substr(0, 40)));
}

void Expression::Item::require_parts(std::size_t count, std::string_view form) const {
  if (list().size() != count) throw InputError(position, fmt::format("expected {}", form));
}

// Waits for one byte, and takes those that have come with it.
bool ScriptReader::refill() {
  constexpr std::streamsize kChunk = 1 << 15;
  if (control_ != nullptr) control_->check();
  if (read_ - command_start_ > limit("file-size").most) give_up(position(), limit("file-size").message());
  if (input_.sgetc() == EOF) return false;
  chunk_.resize(std::clamp<std::streamsize>(input_.in_avail(), 1, kChunk));
  chunk_.resize(input_.sgetn(chunk_.data(), std::ssize(chunk_)));
  next_ = chunk_.data();
  end_ = next_ + chunk_.size();
  read_ += chunk_.size();
  return true;
}

int ScriptReader::take() {
  const int c = peek();
  if (c == EOF) return c;
  if (c == 0) give_up(position(), "the text holds zero bytes, as UTF-16 and binary files do; save it as UTF-8");
  const std::uint64_t offset = read_ - (end_ - next_++);
  if (c == '\r' || (c == '\n' && (offset == 0 || offset != after_return_))) {
    ++line_;
    column_ = 1;
  }
  if (c == '\r') after_return_ = offset + 1;
  if (c != '\r' && c != '\n' && (c & 0xC0) != 0x80) ++column_;
  return c;
}

inline void ScriptReader::skip_blanks() {
  for (int c = peek(); c == ';' || is_blank(c); c = peek()) {
    if (c == ' ') {
      ++next_;
      ++column_;
      continue;
    }
    take();
    while (c == ';' && peek() != '\n' && peek() != '\r' && take() != EOF) {
    }
  }
}

std::string_view ScriptReader::read_until(char delimiter) {
  const Position start = position();
  text_.clear();
  for (take();;) {
    const int c = take();
    if (c == EOF) throw InputError(start, fmt::format("this `{}` is never closed", delimiter));
    if (c == delimiter && (c != '"' || peek() != '"')) return text_;
    text_ += static_cast<char>(c == delimiter ? take() : c);
  }
}

inline std::string_view ScriptReader::read_word() {
  const char* end = next_;
  while (kIsPlain[static_cast<unsigned char>(*end)]) ++end;
  const std::string_view plain(std::exchange(next_, end), end);
  column_ += plain.size();
  if (*end > 0 && static_cast<unsigned char>(*end) < 0x80) return plain;
  for (text_ = plain; !ends_word(peek());) text_ += static_cast<char>(take());
  return text_;
}

inline Expression::Item& ScriptReader::add(Expression::Item::Kind kind, Position position) {
  auto* const item = new (last_->allocate(sizeof(Expression::Item))) Expression::Item{kind, position};
  parts_.push_back(item);
  return *item;
}

inline void ScriptReader::add_atom() {
  using Kind = Expression::Item::Kind;
  const Position start = position();
  const char first = *next_;
  const Kind other = first == '"' ? Kind::string : Kind::word;
  const Kind kind = first == '|' ? Kind::quoted : other;
  const std::span<const char> text = last_->keep<char>(kind == Kind::word ? read_word() : read_until(first));
  add(kind, start).text = {text.data(), text.size()};
}

void ScriptReader::skip_byte_order_mark() {
  for (const unsigned char byte : text::kByteOrderMark) {
    if (peek() != byte) return;
    ++next_;
  }
}

// Reading ends here, since nothing tells where the next command begins.
void ScriptReader::give_up(Position position, const std::string& cause) {
  has_given_up_ = true;
  throw InputError(position, cause);
}

std::shared_ptr<const Expression> ScriptReader::next() {
  if (has_given_up_) return nullptr;
  if (read_ == 0) skip_byte_order_mark();
  command_start_ = read_;
  if (last_.use_count() != 1) last_ = std::make_shared<Expression>();
  last_->clear();
  open_.clear();
  parts_.clear();
  while (parts_.empty() || !open_.empty()) {
    skip_blanks();
    const Position start = position();
    const int c = peek();
    if (c == EOF && open_.empty()) return nullptr;
    if (c == EOF) throw InputError(open_.front().position, "this `(` is never closed");
    if (c != '(' && c != ')') {
      add_atom();
      continue;
    }
    ++next_;
    ++column_;
    if (c == '(') {
      open_.emplace_back().position = start;
      open_.back().first = parts_.size();
      if (open_.size() > limit("smt-nesting").most) give_up(start, limit("smt-nesting").message());
      continue;
    }
    if (open_.empty()) throw InputError(start, "this `)` closes nothing");
    const std::size_t first = open_.back().first;
    const auto parts = last_->keep<const Expression::Item*>(std::span(parts_).subspan(first));
    parts_.resize(first);
    add(Expression::Item::Kind::list, open_.back().position).parts = parts;
    open_.pop_back();
  }
  last_->root_ = parts_.front();
  return last_;
}

std::string spell_symbol(std::string_view name) {
  constexpr std::string_view kReserved =
      " ! _ as BINARY DECIMAL exists forall HEXADECIMAL lambda let match NUMERAL par STRING assert check-sat "
      "check-sat-assuming declare-const declare-datatype declare-datatypes declare-fun declare-sort define-const "
      "define-fun define-fun-rec define-funs-rec define-sort echo exit get-assertions get-assignment get-info "
      "get-model "
      "get-option get-proof get-unsat-assumptions get-unsat-core get-value pop push reset reset-assertions set-info "
      "set-logic set-option ";
  // Many solvers read `-5` as a number.
  const std::string_view start = name.substr(name.starts_with('-') && name.size() > 1 ? 1 : 0);
  const bool is_plain =
      !name.empty() && kReserved.find(fmt::format(" {} ", name)) == std::string_view::npos &&
      std::isdigit(static_cast<unsigned char>(start.front())) == 0 && std::ranges::all_of(name, [](unsigned char c) {
        return std::isalnum(c) != 0 ||
               std::string_view("~!@$%^&*_-+=<>.?/").find(static_cast<char>(c)) != std::string_view::npos;
      });
  return is_plain ? std::string(name) : fmt::format("|{}|", name);
}

std::string spell_string(std::string_view text) {
  std::string spelled = "\"";
  for (const char c : text) spelled.append(c == '"' ? 2 : 1, c);
  return spelled += '"';
}

std::string spell(const Expression::Item& item) {
  using Kind = Expression::Item::Kind;
  std::string text;
  for (std::vector<const Expression::Item*> todo{&item}; !todo.empty();) {
    const Expression::Item* next = todo.back();
    todo.pop_back();
    if (next != nullptr && !text.empty() && text.back() != '(') text += ' ';
    if (next == nullptr) {
      text += ')';
    } else if (next->is_list()) {
      text += '(';
      todo.push_back(nullptr);
      todo.insert(todo.end(), next->parts.rbegin(), next->parts.rend());
    } else if (next->kind == Kind::word) {
      text += next->text;
    } else {
      text += next->kind == Kind::quoted ? fmt::format("|{}|", next->text) : spell_string(next->text);
    }
  }
  return text;
}

}  // namespace taut::read::smtlib
