#include "explain/network_requirements.h"

#include "explain/examples.h"
#include "explain/judgement.h"
#include "explain/sums.h"

namespace taut::explain {
namespace {

using evidence::Judgement;

// The bounds that keep the example's own scenario from going beyond the extreme.
evidence::Sum bounds_in(const tcsp::Problem& problem, const Example& example, const Judgement& judgement,
                        Control& control) {
  const bool is_upper = *judgement.worst.is_greatest;
  const auto [least, greatest] = judgement.values.certain.hull();
  Scenario scenario = example.scenario;
  scenario.push_back({example.pair, is_upper ? Interval{greatest, Cut::infinity()} : Interval::up_to(least)});
  const auto cycle =
      std::get<tcsp::NegativeCycle>(tcsp::schedule_scenario(problem.network.points(), scenario, control));
  evidence::Sum sum;
  for (std::size_t index = 0; const ConstraintId constraint : cycle.constraints) {
    if (constraint < problem.causes.size()) sum.terms.push_back({problem.causes[constraint], cycle.bounds[index]});
    ++index;
  }
  std::ranges::sort(sum.terms, std::less<std::uint32_t>(), &evidence::Sum::Term::cause);
  return sum;
}

// The constraints between all that the first point bounds from above and the rest, which holds the second point.
evidence::Unbounded lacking_bounds(const tcsp::Problem& problem, const Example& example, bool is_upper) {
  std::vector<std::vector<PointId>> bounded(problem.network.points());
  for (const auto& [pair, values] : example.scenario) {
    if (values.high.finite()) bounded[pair.from].push_back(pair.to);
    if (values.low.finite()) bounded[pair.to].push_back(pair.from);
  }
  std::vector<bool> is_bounded(bounded.size());
  for (std::vector<PointId> todo{is_upper ? example.pair.from : example.pair.to}; !todo.empty();) {
    const PointId point = todo.back();
    todo.pop_back();
    if (!is_bounded[point]) todo.insert(todo.end(), bounded[point].begin(), bounded[point].end());
    is_bounded[point] = true;
  }
  evidence::Unbounded unbounded;
  for (std::size_t index = 0; const auto& [pair, values] : example.scenario) {
    const WrittenId cause = problem.causes[index++];
    if (is_bounded[pair.from] == is_bounded[pair.to]) continue;
    (is_bounded[pair.from] ? unbounded.lacking_upper_end : unbounded.lacking_lower_end).push_back(cause);
  }
  return unbounded;
}

void show(const tcsp::Problem& problem, const Source& source, Judgement& judgement, Control& control) {
  const evidence::WorstCase& worst = judgement.worst;
  if (worst.around.empty()) return;
  const Example example =
      find_example(problem, &tcsp::Problem::required, judgement.written, worst.around, control).value();
  judgement.example = {{timing_in(example.schedule, source.points())}, example.value()};
  if (!worst.is_greatest) return;
  if (worst.value) {
    judgement.example->bounds = bounds_in(problem, example, judgement, control);
  } else {
    judgement.unbounded = lacking_bounds(problem, example, *worst.is_greatest);
  }
}

}  // namespace

evidence::TimedAnswer check_requirements(const tcsp::Problem& problem, const Source& source, const Options& options,
                                         Control& control) {
  if (problem.required.empty()) refuse_for_want_of_requirements();
  const std::vector<IntervalSet> values =
      values_of(problem, &tcsp::Problem::required, source.written.size(), options.method, control);
  const bool has_timing = !values[problem.required.front().written].empty();
  const evidence::Conflict conflict = has_timing ? evidence::Conflict() : explain_conflict(problem, options, control);
  std::vector<Judgement> judgements;
  for (const tcsp::Use& use : problem.required) {
    const IntervalSet& own = values[use.written];
    judgements.push_back(judge(use.written, source.bounds.sets[use.written], {own, own}));
    if (has_timing) continue;
    judgements.back().outcome = Judgement::Outcome::no_timing;
    judgements.back().contradiction = {conflict};
  }
  if (has_timing && options.shows_worst_cases) {
    show_worst_first(judgements, [&](Judgement& judgement) {
      show(problem, source, judgement, control);
      return problem.network.points();
    });
  }
  return answer_for(std::move(judgements), source.written);
}

}  // namespace taut::explain
