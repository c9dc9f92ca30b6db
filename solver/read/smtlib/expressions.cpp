#include "read/smtlib/expressions.h"

#include <fmt/format.h>

#include "base/limits.h"
#include "text/characters.h"

namespace taut::read::smtlib {
namespace {

bool is_blank(int c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool ends_word(int c) {
  return c == EOF || is_blank(c) || std::string_view("();|\"").find(static_cast<char>(c)) != std::string_view::npos;
}

}  // namespace

bool Expression::Item::is_literal() const {
  return kind == Kind::word &&
         (text.starts_with("#x") || text.starts_with("#b") ||
          text.find_first_not_of("0123456789.") == std::string::npos) &&
         !text.starts_with('.');
}

const std::string& Expression::Item::symbol() const {
  if (is_list() || kind == Kind::string) throw InputError(position, "expected a name");
  // Between bars the same characters are a name, and another thing than the literal.
  if (is_literal())
    throw InputError(position, fmt::format("expected a name, but `{}` is a literal", text.substr(0, 40)));
  return text;
}

const std::vector<const Expression::Item*>& Expression::Item::list() const {
  if (!is_list()) throw InputError(position, fmt::format("expected `(`, but found `{}`", text.substr(0, 40)));
  return parts;
}

void Expression::Item::require_parts(std::size_t count, std::string_view form) const {
  if (list().size() != count) throw InputError(position, fmt::format("expected {}", form));
}

int ScriptReader::take() {
  const int c = input_.sbumpc();
  if (c == 0) give_up(position_, "the text holds zero bytes, as UTF-16 and binary files do; save it as UTF-8");
  if (++taken_ > limit("file-size").most) give_up(position_, limit("file-size").message());
  if (c == '\r' || (c == '\n' && previous_ != '\r')) position_ = {position_.line + 1, 1};
  if (c != '\r' && c != '\n' && (c & 0xC0) != 0x80) ++position_.column;
  return previous_ = c;
}

void ScriptReader::skip_blanks() {
  for (bool in_comment = false; input_.sgetc() != EOF; take()) {
    const int c = input_.sgetc();
    in_comment = c == ';' || (in_comment && c != '\n' && c != '\r');
    if (!in_comment && !is_blank(c)) break;
  }
}

std::string ScriptReader::read_until(char delimiter, Position start) {
  std::string text;
  for (take();;) {
    const int c = take();
    if (c == EOF) throw InputError(start, fmt::format("this `{}` is never closed", delimiter));
    if (c == delimiter && (c != '"' || input_.sgetc() != '"')) return text;
    text += static_cast<char>(c == delimiter ? take() : c);
  }
}

Expression::Item ScriptReader::read_atom() {
  using Kind = Expression::Item::Kind;
  const Position start = position_;
  if (input_.sgetc() == '|') return {Kind::quoted, start, read_until('|', start)};
  if (input_.sgetc() == '"') return {Kind::string, start, read_until('"', start)};
  std::string text;
  while (!ends_word(input_.sgetc())) text += static_cast<char>(take());
  return {Kind::word, start, std::move(text)};
}

void ScriptReader::skip_byte_order_mark() {
  for (const unsigned char byte : text::kByteOrderMark) {
    if (input_.sgetc() != byte) return;
    input_.sbumpc();
  }
}

// Reading ends here, since nothing tells where the next command begins.
void ScriptReader::give_up(Position position, const std::string& cause) {
  has_given_up_ = true;
  throw InputError(position, cause);
}

std::shared_ptr<const Expression> ScriptReader::next() {
  if (has_given_up_) return nullptr;
  if (previous_ == 0) skip_byte_order_mark();
  taken_ = 0;
  auto expression = std::make_shared<Expression>();
  std::vector<Expression::Item*> open;
  while (expression->items_.empty() || !open.empty()) {
    skip_blanks();
    const Position start = position_;
    const int c = input_.sgetc();
    if (c == EOF && open.empty()) return nullptr;
    if (c == EOF) throw InputError(open.front()->position, "this `(` is never closed");
    if (c == '(' || c == ')') take();
    if (c == ')') {
      if (open.empty()) throw InputError(start, "this `)` closes nothing");
      open.pop_back();
      continue;
    }
    Expression::Item& item =
        expression->items_.emplace_back(c == '(' ? Expression::Item{Expression::Item::Kind::list, start} : read_atom());
    if (!open.empty()) open.back()->parts.push_back(&item);
    if (item.is_list()) open.push_back(&item);
    if (open.size() > limit("smt-nesting").most) give_up(start, limit("smt-nesting").message());
  }
  return expression;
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
