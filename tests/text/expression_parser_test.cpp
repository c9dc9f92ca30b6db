#include "text/expression_parser.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <random>

namespace taut::test {
namespace {

using text::Fixity;
using Row = text::Operator<char>;

constexpr text::Language kToy{.symbols = "-> <= ||"};

// Writes the tree out with all its brackets. It knows `?` as the start of `c ? a : b`, and `'` as a postfix.
class Bracketer final : public text::ExpressionParser<std::string, char> {
 public:
  Bracketer(text::Scanner& scanner, std::span<const Row> table) : ExpressionParser(scanner, table) {}

 private:
  std::string read_operand() override {
    if (!scanner_.accept('(')) return std::string(scanner_.word("a name"));
    std::string inner = read_expression();
    scanner_.expect(')');
    return inner;
  }
  std::string read_prefixed(const Use& use) override { return fmt::format("({} {})", use.spelling, read_right(use)); }
  std::string read_infix(const Use& use, std::string left) override {
    if (use.spelling == "'") return fmt::format("({}')", left);
    std::string middle(use.spelling);
    if (use.spelling == "?") {
      middle = fmt::format("? {} :", read_expression());
      scanner_.expect(':');
    }
    return fmt::format("({} {} {})", left, middle, read_right(use));
  }
};

std::optional<std::string> bracketed(std::string_view source, std::span<const Row> table) try {
  text::Scanner scanner(source, kToy);
  const std::string tree = Bracketer(scanner, table).read_expression();
  return scanner.at_end() ? std::optional(tree) : std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

// The textbook's grammar, with one rule for each strength, tried at every token. Row `level` has that strength.
std::optional<std::string> by_splitting(std::span<const std::string_view> tokens, std::span<const Row> table,
                                        std::size_t level = 0) {
  if (tokens.empty()) return std::nullopt;
  if (level == table.size()) {
    if (tokens.size() == 1 && tokens[0] >= "a" && tokens[0] <= "c") return std::string(tokens[0]);
    if (tokens.size() < 2 || tokens.front() != "(" || tokens.back() != ")") return std::nullopt;
    return by_splitting(tokens.subspan(1, tokens.size() - 2), table);
  }
  const Row& row = table[level];
  const bool repeats_left = row.fixity == Fixity::left || row.fixity == Fixity::flat;
  const bool repeats_right = row.fixity == Fixity::right || row.fixity == Fixity::prefix;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != row.spelling || (at == 0) != (row.fixity == Fixity::prefix)) continue;
    const auto right = by_splitting(tokens.subspan(at + 1), table, repeats_right ? level : level + 1);
    if (!right) continue;
    if (at == 0) return fmt::format("({} {})", row.spelling, *right);
    if (const auto left = by_splitting(tokens.first(at), table, repeats_left ? level : level + 1))
      return fmt::format("({} {} {})", *left, row.spelling, *right);
  }
  return by_splitting(tokens, table, level + 1);
}

// A prefix stands only where that grammar has it, since the parser takes one anywhere unless it is told otherwise.
void add_expression(std::mt19937& random, std::span<const Row> table, int size, unsigned weakest,
                    std::vector<std::string_view>& tokens) {
  constexpr std::array<std::string_view, 3> kNames{"a", "b", "c"};
  for (bool more = true; more;) {
    for (const Row& row : table) {
      if (row.fixity == Fixity::prefix && row.strength >= weakest && random() % 4 == 0) tokens.push_back(row.spelling);
    }
    if (size > 1 && random() % 4 == 0) {
      tokens.emplace_back("(");
      add_expression(random, table, size / 2, 0, tokens);
      tokens.emplace_back(")");
    } else {
      tokens.push_back(kNames.at(random() % kNames.size()));
    }
    const Row& next = table[random() % table.size()];
    more = --size > 0 && next.fixity != Fixity::prefix;
    if (more) tokens.push_back(next.spelling);
    weakest = next.strength + 1;
  }
}

TEST(ExpressionParser, AgreesWithOneGrammarRuleForEachStrength) {
  std::size_t accepted = 0;
  std::size_t refused = 0;
  for (std::uint32_t seed = 0; seed < 3000; ++seed) {
    std::mt19937 random(seed);
    std::vector<Row> table;
    for (const std::string_view spelling : {"-", "->", "or", "<", "<=", "||"}) {
      const auto fixity = static_cast<Fixity>(random() % 5);
      table.push_back({spelling, fixity, static_cast<unsigned>(table.size()), '\0'});
    }
    std::vector<std::string_view> tokens;
    add_expression(random, table, 6, 0, tokens);
    if (seed % 8 == 0) tokens.pop_back();
    const std::string source = fmt::format("{}", fmt::join(tokens, " "));

    const std::optional<std::string> tree = bracketed(source, table);

    ASSERT_EQ(tree, by_splitting(tokens, table)) << "seed " << seed << ": " << source;
    ++(tree ? accepted : refused);
  }
  EXPECT_GT(accepted, 2000U);
  EXPECT_GT(refused, 400U);
}

constexpr auto kLikeC = std::to_array<Row>({{"?", Fixity::right, 0, '\0'},
                                            {"||", Fixity::flat, 1, '\0'},
                                            {"not", Fixity::prefix, 2, '\0'},
                                            {"+", Fixity::left, 2, '\0'},
                                            {"-", Fixity::left, 2, '\0'},
                                            {"-", Fixity::prefix, 3, '\0'},
                                            {"'", Fixity::left, 4, '\0'}});

TEST(ExpressionParser, AnOperatorReadsTheRestOfItself) {
  EXPECT_EQ(bracketed("a || b ? c ? d : e : f ? g : h", kLikeC), "((a || b) ? (c ? d : e) : (f ? g : h))");
  EXPECT_EQ(bracketed("a - -b'' + c", kLikeC), "((a - (- ((b')'))) + c)");
  EXPECT_EQ(bracketed("a + not b + c || d", kLikeC), "((a + (not (b + c))) || d)");
}

std::string copies(std::string_view piece, std::size_t count) {
  std::string all;
  while (count-- > 0) all += piece;
  return all;
}

TEST(ExpressionParser, BoundsItsOwnDepthAndThatOfTheTree) {
  const std::size_t most = limit("expression-nesting").most;
  const auto in_brackets = [](std::size_t count, std::string_view behind_each) {
    return copies("(", count) + "a" + copies(std::string(behind_each) + ")", count);
  };
  EXPECT_TRUE(bracketed(in_brackets(most - 1, ""), kLikeC));
  EXPECT_FALSE(bracketed(in_brackets(most, ""), kLikeC));
  EXPECT_FALSE(bracketed(copies("- ", most) + "a", kLikeC));
  EXPECT_TRUE(bracketed("a" + copies("+a", 3 * most), kLikeC));
  EXPECT_FALSE(bracketed("a" + copies("+a", 4 * most), kLikeC));
  // Short rows make a tall tree if each is the first operand of the next, but not if they stand side by side.
  EXPECT_FALSE(bracketed(in_brackets(100, copies("+a", 100)), kLikeC));
  EXPECT_TRUE(bracketed("a" + copies("+" + in_brackets(1, copies("+a", 100)), 100), kLikeC));
  EXPECT_TRUE(bracketed("a" + copies("||a", 5 * most), kLikeC));
}

}  // namespace
}  // namespace taut::test
