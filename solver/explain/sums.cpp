#include "explain/sums.h"

#include <map>

#include "tcsp/blocks.h"
#include "tcsp/schedule.h"

namespace taut::explain {
namespace {

using evidence::Sum;

// Every time less than `miss + 1` from the set.
IntervalSet within(const IntervalSet& set, Ticks miss) {
  return set + IntervalSet(Interval{Cut::above(-miss - 1), Cut::below(miss + 1)});
}

// The conflict and all that is taken for granted, with the cause of each constraint.
struct Core {
  Network network;
  std::vector<WrittenId> causes;
};

Core core_of(const tcsp::Problem& problem, const Conflict& conflict) {
  std::vector<ConstraintId> kept = conflict.constraints;
  for (std::size_t index = 0; index < problem.causes.size(); ++index) {
    if (!problem.causes[index].valid()) kept.emplace_back(index);
  }
  tcsp::Excerpt excerpt(problem.network, std::move(kept));
  Core core{std::move(excerpt.network), {}};
  for (const ConstraintId constraint : excerpt.constraints) core.causes.push_back(problem.causes[constraint]);
  return core;
}

Sum sum_around(const Core& core, const tcsp::NegativeCycle& cycle, verify::Ends ends) {
  verify::confirm_cycle(core.network, cycle.cited(), ends);
  std::map<std::pair<std::uint32_t, Cut>, std::uint64_t> counts;
  for (std::size_t index = 0; const ConstraintId constraint : cycle.constraints) {
    const Cut bound = cycle.bounds[index++];
    if (core.causes[constraint].valid()) ++counts[{core.causes[constraint], bound}];
  }
  Sum sum;
  sum.is_closest_choice = ends == verify::Ends::of_one_choice;
  for (const auto& [term, times] : counts) sum.terms.push_back({WrittenId(term.first), term.second, times});
  return sum;
}

std::optional<Sum> sum_of_closest_choice(const Core& core, Control& control) {
  const Network& network = core.network;
  ConstraintId largest;
  const auto pieces = [&](ConstraintId constraint) { return network.pieces(network.terms(constraint).front()); };
  for (std::size_t index = 0; index < network.size(); ++index) {
    const ConstraintId constraint(index);
    if (core.causes[constraint].valid() && network.terms(constraint).size() == 1 &&
        (!largest.valid() || largest_end(pieces(constraint)) > largest_end(pieces(largest))))
      largest = constraint;
  }
  if (!largest.valid()) return std::nullopt;
  const IntervalSet given(pieces(largest));
  const auto solve_with = [&](const IntervalSet& set) {
    Network changed(network.points());
    for (std::size_t index = 0; index < network.size(); ++index) {
      index == largest ? static_cast<void>(changed.add(network.terms(largest).front().pair, set.pieces()))
                       : changed.add_copy(network, ConstraintId(index), std::identity());
    }
    tcsp::require_room(changed);
    return tcsp::find_scenario(changed, control);
  };
  const std::optional<Ticks> miss =
      least_miss(given, [&](const IntervalSet& set) { return solve_with(set).has_value(); });
  if (!miss) return std::nullopt;
  Scenario scenario = solve_with(within(given, *miss)).value();
  for (const Interval piece : given.pieces()) {
    scenario[largest].values = within(piece, *miss).hull();
    if (std::holds_alternative<tcsp::NegativeCycle>(tcsp::schedule_scenario(network.points(), scenario, control)))
      continue;
    // Only a cycle that misses by all of `miss` is left once the piece is one tick less wide.
    const Interval nearly = *miss == 0 ? piece : within(piece, *miss - 1).hull();
    scenario[largest].values = nearly;
    auto cycle = std::get<tcsp::NegativeCycle>(tcsp::schedule_scenario(network.points(), scenario, control));
    Cut& bound = cycle.bounds[std::ranges::find(cycle.constraints, largest) - cycle.constraints.begin()];
    const auto outcome_above = [&] {
      scenario[largest].values.high = Cut::infinity();
      return tcsp::schedule_scenario(network.points(), scenario, control);
    };
    bound = std::holds_alternative<Schedule>(outcome_above()) ? piece.high : piece.low.mirror();
    return sum_around(core, cycle, verify::Ends::of_one_choice);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Sum> sum_of(const tcsp::Problem& problem, const Conflict& conflict, const Options& options,
                          Control& control) {
  constexpr std::size_t kMostConstraintsWidened = 20'000;
  const Core core = core_of(problem, conflict);
  const Scenario hulls = core.network.hulls();
  if (conflict.constraints.empty() || std::ranges::any_of(hulls, &Interval::empty, &Choice::values))
    return std::nullopt;
  const auto outcome = tcsp::schedule_scenario(core.network.points(), hulls, control);
  if (const auto* cycle = std::get_if<tcsp::NegativeCycle>(&outcome))
    return sum_around(core, *cycle, verify::Ends::outermost);
  const bool is_cheap = core.network.size() <= kMostConstraintsWidened || options.conflict_budget == kEndlessBudget;
  return conflict.irreducible && is_cheap ? sum_of_closest_choice(core, control) : std::nullopt;
}

std::optional<Ticks> least_miss(const IntervalSet& set, const std::function<bool(const IntervalSet&)>& fits) {
  constexpr Ticks kLargestMiss = Ticks{1} << 52;
  Ticks failing = -1;
  Ticks fitting = 0;
  for (; !fits(within(set, fitting)); fitting = (2 * fitting) + 1) {
    if (fitting > kLargestMiss) return std::nullopt;
    failing = fitting;
  }
  while (failing + 1 < fitting) {
    const Ticks middle = failing + ((fitting - failing) / 2);
    (fits(within(set, middle)) ? fitting : failing) = middle;
  }
  return fitting;
}

}  // namespace taut::explain
