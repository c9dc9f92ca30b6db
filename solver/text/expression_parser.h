// Parses expressions with prefix and infix operators, by precedence climbing over a table, in linear time.
//
// A language derives from the parser, and says what an operand is and what each operator makes. As in Pratt's "Top down
// operator precedence" (1973), an operator is handed its left operand and reads the rest itself. So one with a middle
// part (`c ? a : b`, `P [| A |] Q`) or without a right operand (`f(x)`) is a row of the table like any other.
#pragma once

#include <span>
#include <utility>

#include "text/nesting.h"
#include "text/scanner.h"

namespace taut::text {

enum class Fixity : std::uint8_t {
  prefix,
  left,   // `a - b - c` is `(a - b) - c`
  right,  // `a -> b -> c` is `a -> (b -> c)`
  none,   // `a < b < c` ends before the second `<`
  flat,   // as `left`, where the result is no tree, so that a row of any length is harmless
};

template <class Meaning>
struct Operator {
  std::string_view spelling;
  Fixity fixity;
  unsigned strength;  // the higher, the tighter it binds; the operand of a prefix may hold operators as strong as it
  Meaning meaning;
};

template <class Value, class Meaning>
class ExpressionParser {
 public:
  ExpressionParser(const ExpressionParser&) = delete;
  ExpressionParser& operator=(const ExpressionParser&) = delete;

  // Stops before the first token that cannot go on, or that is an infix operator below this strength.
  Value read_expression(unsigned weakest = 0) {
    const Level level = nest();
    return climb(weakest);
  }

 protected:
  // An operator that has just been taken from the text.
  struct Use : Operator<Meaning> {
    Position position;
    Position start;  // of its left operand, if it has one
  };

  // Both must outlive the parser.
  ExpressionParser(Scanner& scanner, std::span<const Operator<Meaning>> table) : scanner_(scanner), table_(table) {}
  ~ExpressionParser() = default;

  Value read_right(const Use& use) {
    if (use.fixity == Fixity::flat || use.fixity == Fixity::none) return climb(use.strength + 1);
    return read_expression(use.fixity == Fixity::left ? use.strength + 1 : use.strength);
  }

  // All operands of `a + b + c`, where they are to become one node.
  std::vector<Value> read_row(const Use& use, Value left) {
    std::vector<Value> operands{std::move(left)};
    for (bool more = true; more; more = scanner_.accept(use.spelling)) operands.push_back(read_right(use));
    return operands;
  }

  // Goes on behind an operand that has been read. It takes only operators from `weakest` to below `ceiling`.
  Value read_operators(Value left, Position start, unsigned weakest = 0, unsigned ceiling = kNoCeiling) {
    while (const Operator<Meaning>* next = operator_ahead(false, weakest)) {
      if (next->strength < weakest || next->strength >= ceiling) break;
      left = read_infix(take(*next, start), std::move(left));
      if (next->fixity == Fixity::left) grow();
      // What the right operand has left standing is not for this level either.
      ceiling = next->fixity == Fixity::left || next->fixity == Fixity::flat ? next->strength + 1 : next->strength;
    }
    return left;
  }

  [[nodiscard]] bool sees_infix() const { return operator_ahead(false, 0) != nullptr; }

  // For what else nests in a language, such as its statements.
  [[nodiscard]] Level nest() { return {depth_, limit("expression-nesting"), scanner_.position()}; }

  // Counts a node on top of the operands just read. A row such as `a + b + c` is read in a loop, but whoever walks its
  // tree needs the stack.
  void grow() { limit("expression-height").check(++height_, scanner_.position()); }

  Scanner& scanner_;

 private:
  static constexpr unsigned kNoCeiling = ~0U;

  // All but operators: a number, a name, a bracket.
  virtual Value read_operand() = 0;
  // These two read what follows the operator, mostly with `read_right`.
  virtual Value read_prefixed(const Use& use) { return read_right(use); }
  virtual Value read_infix(const Use& use, Value left) = 0;
  // Whether the next token, which is spelt like this operator, is one where it stands.
  [[nodiscard]] virtual bool admits(const Operator<Meaning>& /*next*/, unsigned /*weakest*/) const { return true; }

  [[nodiscard]] const Operator<Meaning>* operator_ahead(bool is_prefix, unsigned weakest) const {
    // No operator begins with one of these, which are met most often.
    const char next = scanner_.peek();
    if (is_digit(next) || next == ',' || next == ')' || next == ']') return nullptr;
    for (const Operator<Meaning>& row : table_) {
      if ((row.fixity == Fixity::prefix) == is_prefix && scanner_.sees(row.spelling) && admits(row, weakest))
        return &row;
    }
    return nullptr;
  }

  Use take(const Operator<Meaning>& next, Position start) { return {next, scanner_.take().position, start}; }

  Value climb(unsigned weakest) {
    const Position start = scanner_.position();
    const std::size_t beside = std::exchange(height_, 0);
    const Operator<Meaning>* prefix = operator_ahead(true, weakest);
    Value value = prefix == nullptr
                      ? read_operators(read_operand(), start, weakest)
                      : read_operators(read_prefixed(take(*prefix, start)), start, weakest, prefix->strength);
    height_ = std::max(height_, beside);
    return value;
  }

  std::span<const Operator<Meaning>> table_;
  std::size_t depth_ = 0;
  std::size_t height_ = 0;  // of the tallest operand of the present expression
};

}  // namespace taut::text
