#include "read/temporal.h"

namespace taut::read {
namespace {

class TemporalReader {
  using Op = explore::TemporalFormula::Op;
  using Node = explore::TemporalFormula::Node;

 public:
  TemporalReader(text::Tokens& tokens, const TemporalSyntax& syntax) : tokens_(tokens), syntax_(syntax) {}

  explore::TemporalFormula read() && {
    formula_.root = read_implication();
    return std::move(formula_);
  }

 private:
  [[nodiscard]] bool is_branching() const { return static_cast<bool>(syntax_.read_bound); }
  // The letter, if the next token is one of these.
  char accept_letter(std::string_view letters) {
    const std::string_view text = tokens_.peek().text;
    return text.size() == 1 && letters.find(text.front()) != std::string_view::npos ? tokens_.take().text.front()
                                                                                    : '\0';
  }
  bool accept_any(std::initializer_list<std::string_view> spellings) {
    return std::ranges::any_of(spellings, [&](std::string_view spelling) { return tokens_.accept(spelling); });
  }
  std::uint32_t negated(std::uint32_t node) { return formula_.negated(node); }
  std::uint32_t either(std::uint32_t a, std::uint32_t b) {
    return negated(formula_.add({Op::both, negated(a), negated(b)}));
  }

  std::uint32_t read_implication() {
    const text::Tokens::Level level(tokens_);
    const std::uint32_t left = read_junction(false);
    if (accept_any({"->", "=>"})) return either(negated(left), read_implication());
    if (!tokens_.accept("<->")) return left;
    const std::uint32_t right = read_implication();
    return formula_.add({Op::both, either(negated(left), right), either(left, negated(right))});
  }

  std::uint32_t read_junction(bool is_conjunction) {
    text::Tokens::Level level(tokens_);
    const auto operand = [&] { return is_conjunction ? read_linear_binary() : read_junction(true); };
    std::uint32_t all = operand();
    while (is_conjunction ? accept_any({"&", "&&", "/\\", "and"}) : accept_any({"|", "||", "\\/", "or"})) {
      level.deepen();
      const std::uint32_t next = operand();
      all = is_conjunction ? formula_.add({Op::both, all, next}) : either(all, next);
    }
    return all;
  }

  std::uint32_t read_linear_binary() {
    const text::Tokens::Level level(tokens_);
    const std::uint32_t left = read_unary();
    const char letter = is_branching() ? '\0' : accept_letter("URW");
    return letter == '\0' ? left : binary(letter, left, {}, read_linear_binary());
  }

  // Each operator is `until`, or the negation of one on the other kind of runs.
  std::uint32_t binary(char letter, std::uint32_t left, Node shape, std::uint32_t right) {
    shape.op = Op::until;
    shape.left = letter == 'R' || letter == 'B' ? negated(left) : left;
    shape.right = letter == 'R' || letter == 'C' ? negated(right) : right;
    if (letter == 'W') return binary('R', right, shape, either(left, right));
    if (letter == 'U' || letter == 'S') return formula_.add(shape);
    shape.on_all_runs = !shape.on_all_runs;
    return negated(formula_.add(shape));
  }

  Node read_bounds(char quantifier, char letter) {
    Node shape{.on_all_runs = quantifier == 'A'};
    const bool is_point = letter == 'X' || letter == 'C' || letter == 'S';
    if (is_point) shape.low = shape.high = syntax_.one;
    if (!tokens_.accept("[")) return shape;
    shape.low = shape.high = syntax_.read_bound();
    if (!is_point) {
      tokens_.expect(",");
      shape.high = tokens_.accept("inf") ? explore::TemporalFormula::kUnbounded : syntax_.read_bound();
    }
    tokens_.expect("]");
    return shape;
  }

  std::uint32_t unary(char letter, Node shape, std::uint32_t operand) {
    if (letter == 'X' && !is_branching()) return formula_.add({Op::next, operand});
    const std::uint32_t truth = formula_.add({Op::truth});
    return letter == 'G' ? binary('R', negated(truth), shape, operand) : binary('U', truth, shape, operand);
  }

  std::optional<std::uint32_t> read_quantified() {
    const std::string_view word = tokens_.peek().text;
    if (word.empty() || word.size() > 2 || (word.front() != 'A' && word.front() != 'E')) return std::nullopt;
    if (word.size() == 2 && word.find_first_of("XFG") == 1) {
      tokens_.take();
      const Node shape = read_bounds(word.front(), word.back());
      return unary(word.back(), shape, read_unary());
    }
    if (word.size() == 2 || !tokens_.sees("(", 1)) return std::nullopt;
    tokens_.take();
    tokens_.take();
    const std::uint32_t left = read_implication();
    const char letter = accept_letter("URBCS");
    if (letter == '\0') tokens_.fail_expecting("U, R, B, C or S");
    const Node shape = read_bounds(word.front(), letter);
    const std::uint32_t right = read_implication();
    tokens_.expect(")");
    return binary(letter, left, shape, right);
  }

  std::optional<std::uint32_t> read_linear_unary() {
    std::string_view letters = tokens_.peek().text;
    if (letters == "[]" || letters == "<>") letters = letters == "[]" ? "G" : "F";
    if (letters.empty() || letters.size() > 4 || letters.find_first_not_of("XFG") != std::string_view::npos)
      return std::nullopt;
    tokens_.take();
    std::uint32_t node = read_unary();
    for (; !letters.empty(); letters.remove_suffix(1)) node = unary(letters.back(), {}, node);
    return node;
  }

  std::uint32_t read_unary() {
    const text::Tokens::Level level(tokens_);
    if (accept_any({"!", "~", "not"})) return negated(read_unary());
    if (tokens_.accept("true")) return formula_.add({Op::truth});
    if (tokens_.accept("false")) return negated(formula_.add({Op::truth}));
    if (const std::optional<std::uint32_t> node = is_branching() ? read_quantified() : read_linear_unary())
      return *node;
    if (!tokens_.accept("(")) return formula_.add({Op::atom, syntax_.read_atom()});
    const std::uint32_t inner = read_implication();
    tokens_.expect(")");
    return inner;
  }

  text::Tokens& tokens_;
  const TemporalSyntax& syntax_;
  explore::TemporalFormula formula_;
};

}  // namespace

explore::TemporalFormula read_temporal(text::Tokens& tokens, const TemporalSyntax& syntax) {
  return TemporalReader(tokens, syntax).read();
}

}  // namespace taut::read
