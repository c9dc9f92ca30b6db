// SMT-LIB within the test's process, and random terms.
#pragma once

#include <fmt/format.h>

#include <sstream>

#include "base/random.h"
#include "run/smtlib.h"

namespace taut::test {

inline std::string responses_to(const std::string& script) {
  std::stringbuf input(script);
  std::string responses;
  run::hold_smtlib_dialogue(
      input, {[&](std::string_view text) { responses += text; }, [](std::string_view) {}, {.threads = 1}});
  return responses;
}

// Of all that a TermWriter uses.
inline std::string declarations_of(std::string_view sort) {
  return fmt::format(
      "(declare-const p Bool) (declare-const q Bool) (declare-const x {0}) (declare-const y {0}) (declare-const z "
      "{0})\n",
      sort);
}

// Random terms over every operator.
class TermWriter {
 public:
  // `zeros` is put behind each constant.
  explicit TermWriter(std::uint64_t seed, std::string zeros = "") : random_(seed), zeros_(std::move(zeros)) {}

  std::string truth(int depth) {
    const bool is_comparison = depth == 0 || random_.percent(25);
    if (depth == 0 && random_.percent(20)) return pick({"p", "q", "true"});
    if (is_comparison) {
      const std::string head = pick({"<", "<=", "=", ">", ">=", "distinct"}) + " ";
      const std::string left = number(depth);
      return "(" + head + left + " " + number(depth) + ")";
    }
    std::string text = "(" + pick({"and", "or", "or", "=>", "xor", "=", "distinct", "ite"});
    for (int count = text == "(ite" || random_.percent(20) ? 3 : 2; count > 0; --count) text += " " + truth(depth - 1);
    return random_.percent(20) ? "(not " + text + "))" : text + ")";
  }

 private:
  std::string pick(std::initializer_list<const char*> words) { return words.begin()[random_.below(words.size())]; }

  std::string number(int depth) {
    std::string text = "(+ " + pick({"x", "y", "z", "0"});
    text += " " + fmt::format(fmt::runtime(pick({"0", "1{}", "2{}", "(- 1{})"})), zeros_) + ")";
    if (depth == 0 || random_.percent(70)) return text;
    const std::string condition = truth(depth - 1);
    return fmt::format("(ite {} {} {})", condition, text, number(depth - 1));
  }

  Random random_;
  std::string zeros_;
};

}  // namespace taut::test
