// The S-expressions of SMT-LIB. Nothing beyond a command's last bracket is read, so a pipe can be answered at once.
#pragma once

#include <deque>
#include <memory>
#include <streambuf>
#include <string>
#include <vector>

#include "base/source.h"

namespace taut::read::smtlib {

// One S-expression, stored flat so that no depth of nesting needs the stack.
class Expression {
 public:
  struct Item {
    enum class Kind : std::uint8_t { list, word, quoted, string };

    Kind kind;
    Position position;
    std::string text{};
    std::vector<const Item*> parts{};

    [[nodiscard]] bool is_list() const { return kind == Kind::list; }
    [[nodiscard]] bool is(std::string_view word) const { return kind == Kind::word && text == word; }
    // A numeral, a decimal, or a binary or hexadecimal constant.
    [[nodiscard]] bool is_literal() const;
    // These throw InputError, saying what was expected.
    [[nodiscard]] const std::string& symbol() const;
    [[nodiscard]] const std::vector<const Item*>& list() const;
    void require_parts(std::size_t count, std::string_view form) const;
  };

  [[nodiscard]] const Item& root() const { return items_.front(); }

 private:
  friend class ScriptReader;
  std::deque<Item> items_;
};

// Reads a script, a command at a time.
class ScriptReader {
 public:
  explicit ScriptReader(std::streambuf& input) : input_(input) {}

  // Null at the end. Throws InputError, after which it can go on.
  std::shared_ptr<const Expression> next();

 private:
  [[noreturn]] void give_up(Position position, const std::string& cause);
  int take();
  void skip_byte_order_mark();
  void skip_blanks();
  std::string read_until(char delimiter, Position start);
  Expression::Item read_atom();

  std::streambuf& input_;
  Position position_{1, 1};
  int previous_ = 0;
  bool has_given_up_ = false;
  std::size_t taken_ = 0;  // of this command
};

// As SMT-LIB writes them.
std::string spell(const Expression::Item& item);
std::string spell_symbol(std::string_view name);
std::string spell_string(std::string_view text);

}  // namespace taut::read::smtlib
