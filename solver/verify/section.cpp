#include "verify/section.h"

#include "verify/deduction.h"
#include "verify/witnesses.h"

namespace taut::verify {
namespace {

// Where no bound is strict, rounding all times down keeps a solution, so there is one in whole ticks if there is any.
// And the values of a difference then form closed ranges, so each cell that is taken at all is taken at a half tick.
Grain grain_for(const Question& question, Conclusion::Kind kind) {
  if (question.is_over_integers) return Grain::ticks;
  for (std::size_t number = 1; number <= question.clauses.size(); ++number) {
    for (const Literal own : question.clauses[number]) {
      const std::optional<Atom>& atom = question.variables[std::abs(own)];
      if (atom && (own < 0 || atom->low.value_or(0).is_odd() || atom->high.value_or(0).is_odd())) return Grain::any;
    }
  }
  return kind == Conclusion::Kind::refuted ? Grain::ticks : Grain::half_ticks;
}

// Under one range from each clause, the values of a difference end at a sum of fewer bounds than there are points, or
// nowhere. So if one cell beyond all such sums is taken, all are.
Integer horizon_of(const Question& question) {
  Integer largest = 0;
  const auto admit = [&](const Atom& atom) {
    for (const Integer& end : {atom.low.value_or(0), atom.high.value_or(0)}) largest = std::max({largest, end, -end});
  };
  for (const std::optional<Atom>& atom : question.variables) admit(atom.value_or(Atom()));
  for (const std::vector<Atom>& target : question.targets) std::ranges::for_each(target, admit);
  return Integer((largest + 2).whole() * question.points);
}

// What is not ruled out yet.
struct Left {
  bool has_solutions = true;
  std::vector<Cells> values{};  // by target

  void add(const Left& other) {
    has_solutions = has_solutions || other.has_solutions;
    for (std::size_t target = 0; target < other.values.size(); ++target) {
      for (const Range& range : other.values[target].ranges()) values[target].add(range);
    }
  }
};

class Section {
 public:
  Section(const Question& question, const Integer& horizon, Lines& lines)
      : question_(question), lines_(lines), witnesses_(question, horizon, lines) {}

  [[nodiscard]] Witnesses& witnesses() { return witnesses_; }

  // Follows the steps up to the matching `end`, and returns what they leave of `left`.
  Left follow(Deduction deduction, Left left, std::uint64_t depth) {
    lines_.require(depth <= limit("nesting").most, "cases nest too deeply");
    Left in_cases{false, std::vector<Cells>(left.values.size())};
    for (std::string rule; (rule = lines_.next()) != "end";) {
      if (rule == "times") {
        witnesses_.take_times();
      } else if (rule == "witness") {
        witnesses_.take_witness();
      } else if (rule == "case") {
        in_cases.add(follow(deduction.split(), left, depth + 1));
      } else if (rule == "aside") {
        left = follow(deduction, left, depth + 1);
      } else {
        deduction.take(rule);
      }
    }
    if (deduction.known().is_absurd() || !left.has_solutions) return in_cases;
    in_cases.has_solutions = true;
    for (std::size_t target = 0; target < left.values.size(); ++target) {
      for (const Range& range : left.values[target].ranges()) {
        const Atom& pair = question_.targets[target].front();
        for (const Range& rest : deduction.known().possible(pair.from, pair.to, range))
          in_cases.values[target].add(rest);
      }
    }
    return in_cases;
  }

 private:
  const Question& question_;
  Lines& lines_;
  Witnesses witnesses_;
};

}  // namespace

Conclusion check_section(const Question& question, Lines& lines) {
  using enum Conclusion::Kind;
  const std::string word = lines.next();
  if (word == "open") return {};
  lines.require(word == "solved" || word == "refuted", "`solved`, `refuted` or `open` is missing");
  Conclusion conclusion{word == "solved" ? solved : refuted};
  const Integer& horizon = conclusion.horizon = question.targets.empty() ? 0 : horizon_of(question);
  Section section(question, horizon, lines);
  if (conclusion.kind == solved && question.targets.empty()) {
    lines.require(lines.next() == "times", "`times` is missing");
    section.witnesses().take_times();
    lines.require(lines.next() == "end", "`end` is missing");
    return conclusion;
  }

  Left left;
  for (const std::vector<Atom>& target : question.targets) {
    Cells& cells = left.values.emplace_back();
    for (const Atom& range : target) cells.add({range.low.value_or(-horizon), range.high.value_or(horizon)});
  }
  left = section.follow({question, grain_for(question, conclusion.kind), lines}, std::move(left), 0);
  if (conclusion.kind == refuted) {
    lines.require(!left.has_solutions, "the steps end without a contradiction");
    return conclusion;
  }
  lines.require(section.witnesses().has_solution(), "no solution is shown");
  for (std::size_t target = 0; target < left.values.size(); ++target) {
    Conclusion::Values& values = conclusion.targets.emplace_back(Conclusion::Values{std::move(left.values[target])});
    for (const Range& range : values.possible.ranges()) {
      const std::vector<Range> unshown = section.witnesses().shown(target).outside(range);
      values.has_some = values.has_some || unshown != std::vector{range};
      values.has_all = values.has_all && unshown.empty();
    }
  }
  return conclusion;
}

}  // namespace taut::verify
