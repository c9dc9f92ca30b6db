#include "read/lc.h"

#include <fmt/format.h>

#include <map>
#include <utility>

#include "read/temporal.h"

namespace taut::read {
namespace {

constexpr text::Tokens::Language kLc{"<-> <= <- -> => [] <> && || /\\ \\/", "", true,
                                     [](text::Cursor& text) { text.skip_comments({"//"}); }};

class LcReader {
  using ClockIndex = ccsl::ClockIndex;

 public:
  explicit LcReader(std::string_view text) : tokens_(text, kLc) {}

  ccsl::Specification read() && {
    tokens_.expect("Specification");
    tokens_.name("the name of the specification");
    while (tokens_.accept("def")) read_macro();
    tokens_.expect("{");
    tokens_.expect("Clock");
    declare_clocks();
    if (tokens_.accept("[")) read_constraints();
    tokens_.expect("}");
    if (!tokens_.at_end()) tokens_.fail_expecting("the end of the file");
    require_declared();
    return std::move(result_);
  }

 private:
  struct Macro {
    std::vector<std::string_view> clocks;
    std::vector<std::string_view> numbers;
    std::size_t body;
  };
  struct Scope {
    std::string prefix{};  // of the clocks that a macro makes
    std::map<std::string_view, ClockIndex> clocks{};
    std::map<std::string_view, std::int64_t> numbers{};
    std::map<ClockIndex, text::Token> undeclared{};
  };
  static constexpr std::int64_t kInfinity = INT32_MAX;

  void read_macro() {
    const text::Token name = tokens_.name("the name of a macro");
    Macro macro{};
    tokens_.expect("(");
    for (bool more = true; more; more = tokens_.accept(",")) {
      const bool is_number = tokens_.accept("int");
      if (!is_number) tokens_.expect("Clock");
      (is_number ? macro.numbers : macro.clocks).push_back(tokens_.name("a name").text);
    }
    tokens_.expect(")");
    tokens_.expect("[");
    macro.body = tokens_.mark();
    for (int depth = 1; depth > 0; tokens_.take()) {
      if (tokens_.at_end()) throw InputError(name.position, "this macro is never closed");
      depth += (tokens_.sees("[") ? 1 : 0) - (tokens_.sees("]") ? 1 : 0);
    }
    if (!macros_.try_emplace(name.text, macro).second) throw InputError(name.position, "this macro is defined twice");
  }

  ClockIndex fresh(std::string name = {}) {
    constexpr std::size_t kMostClocks = 2000;
    if (result_.clocks.size() == kMostClocks)
      tokens_.fail("a specification has at most 2000 clocks, the parts of expressions included");
    result_.clocks.push_back(std::move(name));
    return result_.clocks.size() - 1;
  }
  // A clock may be used before the constraint that defines it.
  ClockIndex clock(bool declares = false) {
    const text::Token name = tokens_.name("the name of a clock");
    const auto [known, is_new] = scope_.clocks.try_emplace(name.text);
    if (is_new) scope_.undeclared.emplace(known->second = fresh(scope_.prefix + std::string(name.text)), name);
    if (declares) scope_.undeclared.erase(known->second);
    return known->second;
  }
  void require_declared() const {
    for (const auto& [index, name] : scope_.undeclared)
      throw InputError(name.position, fmt::format("the clock {} is neither declared nor defined", name.text));
  }

  [[nodiscard]] bool sees_constraint() const {
    const auto keywords = {"Precedence",   "Alternates", "SubClocking", "Exclusion",
                           "Synchronizes", "Let",        "repeat",      "call"};
    return tokens_.sees("=", 1) ||
           (tokens_.peek(1).kind == text::Token::Kind::name &&
            std::ranges::any_of(keywords, [&](const char* word) { return tokens_.sees(word); }));
  }
  [[nodiscard]] bool sees_clock() const { return tokens_.peek().kind == text::Token::Kind::name && !sees_constraint(); }
  void declare_clocks() {
    for (clock(true); tokens_.accept(",") || sees_clock();) clock(true);
  }

  [[nodiscard]] bool sees_number() const {
    return tokens_.peek().kind == text::Token::Kind::number || tokens_.sees("Infinity") ||
           scope_.numbers.contains(tokens_.peek().text);
  }
  std::int64_t read_number() {
    const text::Tokens::Level level(tokens_);
    if (tokens_.accept("Infinity")) return kInfinity;
    if (!scope_.numbers.contains(tokens_.peek().text)) return tokens_.number();
    const text::Token name = tokens_.take();
    const std::int64_t left = scope_.numbers.at(name.text);
    const std::string_view sign = tokens_.peek().text;
    if (sign.size() != 1 || sign.find_first_of("+-*/%") != 0) return left;
    tokens_.take();
    const std::int64_t right = read_number();
    if (right == 0 && (sign == "/" || sign == "%")) throw InputError(name.position, "this divides by zero");
    std::int64_t value = sign == "*" ? left * right : left + (sign == "+" ? right : -right);
    if (sign == "/" || sign == "%") value = sign == "/" ? left / right : left % right;
    if (value < 0 || value >= kInfinity) throw InputError(name.position, "this number is negative, or too large");
    return value;
  }
  std::uint32_t read_finite(std::int64_t least, std::int64_t most = kInfinity - 1) {
    const Position position = tokens_.peek().position;
    const std::int64_t value = read_number();
    if (value < least || value > most)
      throw InputError(position, fmt::format("this number must be from {} to {}", least, most));
    return value;
  }

  // Up to and including `]`.
  void read_constraints() {
    constexpr std::size_t kMostConstraints = 100'000;
    while (!tokens_.accept("]")) {
      if (++constraints_ > kMostConstraints)
        tokens_.fail("with macros expanded, there are more than 100000 constraints");
      if (tokens_.sees("=", 1)) {
        const ClockIndex result = clock(true);
        tokens_.take();
        if (!read_timed(result, clock())) tokens_.fail_expecting("`$`, `delay for`, `sampledOn` or `filteredBy`");
      } else if (tokens_.accept("Let")) {
        const ClockIndex result = clock(true);
        tokens_.expect("be");
        read_expression(result);
      } else if (tokens_.accept("repeat")) {
        read_every(clock(true));
      } else if (tokens_.accept("call")) {
        read_call();
      } else {
        read_relation();
      }
    }
  }

  void read_relation() {
    if (tokens_.accept("Precedence")) return read_links();
    for (const auto& [keyword, sign] :
         {std::pair("Alternates", "~"), {"SubClocking", "<-"}, {"Exclusion", "#"}, {"Synchronizes", "="}}) {
      if (!tokens_.accept(keyword)) continue;
      std::vector<ClockIndex> chain{clock()};
      for (tokens_.expect(sign); chain.size() == 1 || tokens_.accept(sign);) {
        const ClockIndex next = clock();
        if (*sign == '~') result_.links.push_back({chain.back(), next, true, 0, 1});
        if (*sign == '<' || *sign == '=') result_.clauses.push_back({ccsl::rests(chain.back()), ccsl::ticks(next)});
        if (*sign == '=') result_.clauses.push_back({ccsl::ticks(chain.back()), ccsl::rests(next)});
        for (const ClockIndex earlier : *sign == '#' ? chain : std::vector<ClockIndex>())
          result_.clauses.push_back({ccsl::rests(earlier), ccsl::rests(next)});
        chain.push_back(next);
      }
      return;
    }
    tokens_.fail_expecting("a constraint or `]`");
  }

  void read_links() {
    ClockIndex earlier = clock();
    if (!tokens_.sees("<") && !tokens_.sees("<=")) tokens_.fail_expecting("`<` or `<=`");
    while (tokens_.sees("<") || tokens_.sees("<=")) {
      ccsl::Link link{earlier, 0, tokens_.take().text == "<"};
      for (bool is_open = tokens_.accept("("); is_open && !tokens_.accept(")"); tokens_.accept(",")) {
        const bool is_initial = tokens_.accept("init");
        if (!is_initial) tokens_.expect("max");
        tokens_.expect(":");
        if (is_initial) {
          link.initial = read_finite(0);
        } else if (const std::int64_t most = read_number(); most != kInfinity) {
          link.most = most;
        }
      }
      earlier = link.later = clock();
      result_.links.push_back(link);
    }
  }

  void read_call() {
    constexpr std::size_t kDeepestCalls = 100;
    const text::Token name = tokens_.name("the name of a macro");
    if (!macros_.contains(name.text)) throw InputError(name.position, fmt::format("there is no macro {}", name.text));
    if (++depth_ > kDeepestCalls) throw InputError(name.position, "macros call each other more than 100 deep");
    const Macro& macro = macros_.at(name.text);
    Scope inner{fmt::format("{}{}_", name.text, ++calls_)};
    const auto read_arguments = [&](const std::vector<std::string_view>& names, const auto& take) {
      for (std::size_t index = 0; index < names.size(); ++index) {
        tokens_.expect(index == 0 ? "(" : ",");
        take(names[index]);
      }
      if (!names.empty()) tokens_.expect(")");
    };
    std::vector<ClockIndex> arguments;
    read_arguments(macro.clocks,
                   [&](std::string_view parameter) { arguments.push_back(inner.clocks[parameter] = clock()); });
    read_arguments(macro.numbers, [&](std::string_view parameter) { inner.numbers[parameter] = read_number(); });
    // The macro may define its arguments.
    for (const ClockIndex argument : arguments) {
      if (auto entry = scope_.undeclared.extract(argument)) inner.undeclared.insert(std::move(entry));
    }
    const std::size_t resume = tokens_.mark();
    Scope outer = std::exchange(scope_, std::move(inner));
    tokens_.go_to(macro.body);
    if (tokens_.accept("Clock")) declare_clocks();
    read_constraints();
    for (const ClockIndex argument : arguments) {
      if (auto entry = scope_.undeclared.extract(argument)) outer.undeclared.insert(std::move(entry));
    }
    require_declared();
    scope_ = std::move(outer);
    tokens_.go_to(resume);
    --depth_;
  }

  void read_every(ClockIndex result) {
    tokens_.expect("every");
    const std::uint32_t period = sees_number() ? read_finite(1) : 1;
    const ClockIndex source = clock();
    const std::uint32_t offset = tokens_.accept("from") ? read_finite(0) : 0;
    if (tokens_.sees("upTo")) tokens_.fail("`upTo` is not supported");
    result_.filters.push_back({result, source, offset, period, {offset}});
  }

  void read_word(ClockIndex result, ClockIndex source) {
    ccsl::Filter filter{result, source, 0, 0, {}};
    const auto read_letters = [&](std::uint32_t& count) {
      if (tokens_.peek().text.find_first_not_of("01") != std::string_view::npos || tokens_.at_end())
        tokens_.fail_expecting("a word such as `01(10)`");
      for (const char letter : tokens_.take().text) {
        if (letter == '1') filter.ones.push_back(filter.prefix + filter.period);
        ++count;
      }
    };
    if (!tokens_.sees("(")) read_letters(filter.prefix);
    tokens_.expect("(");
    read_letters(filter.period);
    tokens_.expect(")");
    result_.filters.push_back(std::move(filter));
  }

  bool read_timed(ClockIndex result, ClockIndex source) {
    constexpr std::int64_t kLongestRegister = 10'000;
    if (tokens_.sees("[")) tokens_.fail("a slice is not supported");
    if (tokens_.accept("sampledOn")) {
      result_.registers.push_back({result, source, clock(), 1});
    } else if (tokens_.accept("filteredBy")) {
      read_word(result, source);
    } else if (tokens_.accept("$") || (tokens_.sees("for", 1) && tokens_.accept("delay") && tokens_.accept("for"))) {
      const Position position = tokens_.peek().position;
      const std::uint32_t length = read_finite(0);
      const std::optional<ClockIndex> base =
          tokens_.accept("on") || sees_clock() ? std::optional(clock()) : std::nullopt;
      if (base && length > kLongestRegister) throw InputError(position, "a delay on another clock is at most 10000");
      base&& length > 0 ? result_.registers.push_back({result, source, *base, length})
                        : result_.filters.push_back({result, source, length, 1, {length}});
    } else {
      return false;
    }
    return true;
  }

  std::optional<char> accept_operator() {
    if (tokens_.sees("nor") || tokens_.sees("nand")) tokens_.fail("`nor` and `nand` are not supported");
    for (const auto& [word, sign] :
         {std::pair("+", '+'), {"or", '+'}, {"*", '*'}, {"and", '*'}, {"-", '-'}, {"minus", '-'}, {"xor", '^'}}) {
      if (tokens_.accept(word)) return sign;
    }
    return std::nullopt;
  }

  // Both ways: the result ticks if, and only if, its operands say so.
  void define(ClockIndex result, ClockIndex left, char sign, ClockIndex right) {
    const ccsl::Literal flip = sign == '*' || sign == '-' ? 1 : 0;
    const ccsl::Literal a = ccsl::ticks(left) ^ flip;
    const ccsl::Literal b = ccsl::ticks(right) ^ (sign == '*' ? 1 : 0);
    const ccsl::Literal c = ccsl::ticks(result) ^ flip;
    result_.clauses.insert(result_.clauses.end(), {{a ^ 1, c}, {b ^ 1, c}, {c ^ 1, a, b}});
    if (sign == '^') result_.clauses.push_back({a ^ 1, b ^ 1});
  }

  ClockIndex read_operand() {
    if (!tokens_.accept("(")) return clock();
    const ClockIndex inner = fresh();
    read_expression(inner);
    tokens_.expect(")");
    return inner;
  }

  void read_expression(ClockIndex result) {
    const text::Tokens::Level level(tokens_);
    if (tokens_.sees("every")) return read_every(result);
    if ((tokens_.sees("inf") || tokens_.sees("sup")) && tokens_.sees("(", 1)) {
      ccsl::Extremum extremum{result, {}, tokens_.sees("inf")};
      for (tokens_.take(); extremum.operands.empty() ? tokens_.accept("(") : tokens_.accept(",");)
        extremum.operands.push_back(clock());
      tokens_.expect(")");
      return result_.extrema.push_back(std::move(extremum));
    }
    ClockIndex left = read_operand();
    if (read_timed(result, left)) return;
    std::optional<char> sign = accept_operator();
    if (!sign) define(result, left, '+', left);
    while (sign) {
      const ClockIndex right = read_operand();
      const char own = *std::exchange(sign, accept_operator());
      const ClockIndex part = sign ? fresh() : result;
      define(part, std::exchange(left, part), own, right);
    }
  }

  text::Tokens tokens_;
  ccsl::Specification result_;
  Scope scope_;
  std::map<std::string_view, Macro> macros_;
  std::size_t constraints_ = 0;
  std::size_t calls_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

ccsl::Specification read_lc(std::string_view text) { return LcReader(text).read(); }

ccsl::ClockIndex clock_named(std::string_view name, const ccsl::Specification& specification) {
  const auto found = std::ranges::find(specification.clocks, name);
  if (found == specification.clocks.end()) throw InputError({}, fmt::format("there is no clock {}", name));
  return found - specification.clocks.begin();
}

explore::TemporalFormula read_ltl(std::string_view text, const ccsl::Specification& specification) try {
  text::Tokens tokens(text, kLc);
  const explore::TemporalFormula formula =
      read_temporal(tokens, {[&] {
                      const bool is_wrapped = tokens.sees("(", 1) && tokens.accept("tick") && tokens.accept("(");
                      const ccsl::ClockIndex clock = clock_named(tokens.name("a clock").text, specification);
                      if (is_wrapped) tokens.expect(")");
                      return clock;
                    }});
  if (!tokens.at_end()) tokens.fail_expecting("an operator");
  return formula;
} catch (const InputError& error) {
  throw InputError({}, fmt::format("in the formula{}: {}",
                                   error.position.line == 0 ? "" : fmt::format(", at column {}", error.position.column),
                                   error.what()));
}

}  // namespace taut::read
