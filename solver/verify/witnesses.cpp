#include "verify/witnesses.h"

namespace taut::verify {

Witnesses::Time Witnesses::time() {
  const auto [ticks, rest] = lines_.integer().divided_by(steps_);
  return {ticks + ticks, rest};
}

Integer Witnesses::cell(const Atom& atom, const Times& times) {
  const auto& [from, from_rest] = times[atom.from];
  const auto& [to, to_rest] = times[atom.to];
  return to - from + ((to_rest > from_rest ? 1 : 0) - (to_rest < from_rest ? 1 : 0));
}

bool Witnesses::holds(Literal literal, const Times& times) const {
  const std::optional<Atom>& atom = question_.variables[std::abs(literal)];
  if (!atom) return truths_[std::abs(literal)] == (literal > 0);
  const Integer own = cell(*atom, times);
  return ((!atom->low || *atom->low <= own) && (!atom->high || own <= *atom->high)) == (literal > 0);
}

void Witnesses::take_times() {
  steps_ = lines_.integer();
  lines_.require(steps_ == 1 || (steps_ > 1 && !question_.is_over_integers), "a tick cannot have so many steps");
  // One more keeps the list from being empty.
  base_.assign(question_.points + 1, {});
  for (std::size_t point = 0; point < question_.points; ++point) base_[point] = time();
  lines_.require(lines_.accept(':'), "there are more times than points");
  truths_.assign(question_.variables.size(), false);
  while (!lines_.at_end()) truths_[lines_.number(1, std::ssize(truths_) - 1, "variable")] = true;
  for (std::size_t number = 1; number <= question_.clauses.size(); ++number) {
    if (std::ranges::none_of(question_.clauses[number], [&](Literal own) { return holds(own, base_); }))
      lines_.reject("these times break clause " + std::to_string(number));
  }
  if (!question_.targets.empty()) near_ = far_ = base_;
}

std::vector<Point> Witnesses::move(char end, std::initializer_list<Times*> timings) {
  std::vector<Point> moved;
  while (lines_.goes_on_before(end)) {
    moved.push_back(lines_.number(0, static_cast<std::int64_t>(question_.points) - 1, "point"));
    const Time own = time();
    for (Times* times : timings) (*times)[moved.back()] = own;
  }
  return moved;
}

// The other clauses are as they were. Along a line a negated atom does not count, since it need not be one range. A
// lone atom is known to hold at the near end.
void Witnesses::require_clauses_at(std::span<const Point> moved, bool is_line) {
  ++round_;
  for (const Point point : moved) {
    for (const std::uint32_t number : clauses_[point]) {
      const std::span<const Literal> clause = question_.clauses[number];
      const auto is_kept = [&](Literal own) {
        return holds(own, far_) && (!is_line || (own > 0 && (clause.size() == 1 || holds(own, near_))));
      };
      if (std::exchange(checked_[number], round_) != round_ && std::ranges::none_of(clause, is_kept))
        lines_.reject("this witness breaks clause " + std::to_string(number));
    }
  }
}

void Witnesses::list_clauses() {
  checked_.resize(question_.clauses.size() + 1);
  clauses_.resize(question_.points);
  for (std::uint32_t number = 1; number <= question_.clauses.size(); ++number) {
    for (const Literal own : question_.clauses[number]) {
      const std::optional<Atom>& atom = question_.variables[std::abs(own)];
      if (!atom) continue;
      for (const Point point : {atom->from, atom->to}) {
        if (clauses_[point].empty() || clauses_[point].back() != number) clauses_[point].push_back(number);
      }
    }
  }
}

void Witnesses::take_witness() {
  lines_.require(!near_.empty(), "a witness needs targets, and `times` before it");
  if (checked_.empty()) list_clauses();
  const std::vector<Point> moved = move('(', {&near_, &far_});
  require_clauses_at(moved, false);
  do {
    const std::vector<Point> stretched = move(':', {&far_});
    require_clauses_at(stretched, true);
    while (lines_.goes_on_before(')')) {
      const std::size_t target = lines_.number(0, std::ssize(shown_) - 1, "target");
      lines_.require(!question_.targets[target].empty(), "no value of this target is in question");
      const Integer here = std::clamp(cell(question_.targets[target].front(), near_), -horizon_, horizon_);
      const Integer there = std::clamp(cell(question_.targets[target].front(), far_), -horizon_, horizon_);
      shown_[target].add({std::min(here, there), std::max(here, there)});
    }
    for (const Point point : stretched) far_[point] = near_[point];
  } while (lines_.accept('('));
  for (const Point point : moved) near_[point] = far_[point] = base_[point];
}

}  // namespace taut::verify
