// The constraints are numbered in the order of the specification's lists.
#include "ccsl/checker/history.h"

#include <algorithm>

namespace taut::ccsl::checker {

History::History(const Specification& specification)
    : specification_(specification), counts_(specification.clocks.size()), due_(specification.registers.size()) {
  for (const Clause& clause : specification.clauses) {
    clocks_.emplace_back();
    for (const Literal literal : clause) clocks_.back().push_back(literal / 2);
  }
  for (const Link& link : specification.links) clocks_.push_back({link.earlier, link.later});
  for (const Extremum& extremum : specification.extrema)
    clocks_.emplace_back(extremum.operands).push_back(extremum.result);
  for (const Filter& filter : specification.filters) clocks_.push_back({filter.result, filter.source});
  for (const Register& delay : specification.registers) clocks_.push_back({delay.result, delay.base});
}

bool History::allows(std::size_t constraint, const Step& step) const {
  const Specification& all = specification_;
  if (constraint < all.clauses.size()) {
    return std::ranges::any_of(all.clauses[constraint], [&](Literal literal) {
      return literal == (step[literal / 2] ? ticks(literal / 2) : rests(literal / 2));
    });
  }
  constraint -= all.clauses.size();
  if (constraint < all.links.size()) return allows(all.links[constraint], step);
  constraint -= all.links.size();
  if (constraint < all.extrema.size()) return allows(all.extrema[constraint], step);
  constraint -= all.extrema.size();
  if (constraint < all.filters.size()) return allows(all.filters[constraint], step);
  constraint -= all.filters.size();
  return step[all.registers[constraint].result] == is_due(constraint, step);
}

bool History::allows(const Link& link, const Step& step) const {
  const std::int64_t most = link.most ? *link.most : INT64_MAX;
  const std::int64_t before = link.initial + count(link.earlier) - count(link.later);
  const std::int64_t after = link.initial + count_after(step, link.earlier) - count_after(step, link.later);
  if (link.is_strict) return (!step[link.later] || before > 0) && (!step[link.earlier] || before < most);
  return after >= 0 && after <= most;
}

bool History::allows(const Extremum& extremum, const Step& step) const {
  const auto own = [&](ClockIndex clock) { return count_after(step, clock); };
  const auto [slowest, fastest] = std::ranges::minmax(extremum.operands, {}, own);
  return own(extremum.result) == own(extremum.is_fastest ? fastest : slowest);
}

bool History::allows(const Filter& filter, const Step& step) const {
  std::int64_t letter = count(filter.source);
  if (letter >= filter.lead_in) letter = filter.lead_in + ((letter - filter.lead_in) % filter.period);
  return step[filter.result] == (step[filter.source] && std::ranges::binary_search(filter.ones, letter));
}

bool History::is_due(std::size_t delay, const Step& step) const {
  return !due_[delay].empty() && due_[delay].front() == count_after(step, specification_.registers[delay].base);
}

bool History::take(const Step& step) {
  if (step.size() != counts_.size() || std::ranges::count(step, true) == 0) return false;
  for (std::size_t constraint = 0; constraint < constraints(); ++constraint) {
    if (!allows(constraint, step)) return false;
  }
  for (std::size_t index = 0; index < due_.size(); ++index) {
    const Register& delay = specification_.registers[index];
    std::deque<std::int64_t>& due = due_[index];
    if (is_due(index, step)) due.pop_front();
    // Ticks between the same two of the base come out as one.
    const std::int64_t when = count_after(step, delay.base) + delay.length;
    if (step[delay.source] && (due.empty() || due.back() != when)) due.push_back(when);
  }
  for (ClockIndex clock = 0; clock < counts_.size(); ++clock) counts_[clock] = count_after(step, clock);
  return true;
}

}  // namespace taut::ccsl::checker
