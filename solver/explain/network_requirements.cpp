#include "explain/network_requirements.h"

#include "explain/judgement.h"
#include "explain/observer.h"
#include "explain/sums.h"

namespace taut::explain {
namespace {

// The bounds that keep the example's own scenario from going beyond the extreme.
std::string terms_in(const tcsp::Problem& problem, const Example& example, const Judgement& judgement,
                     const tcsp::Naming& naming, Control& control) {
  const bool is_upper = *judgement.worst.is_greatest;
  const auto [least, greatest] = judgement.values.certain.hull();
  Scenario scenario = example.scenario;
  scenario.push_back({example.pair, is_upper ? Interval{greatest, Cut::infinity()} : Interval::up_to(least)});
  const auto cycle =
      std::get<tcsp::NegativeCycle>(tcsp::schedule_scenario(problem.network.points(), scenario, control));
  Sum sum;
  for (std::size_t index = 0; const ConstraintId constraint : cycle.constraints) {
    if (constraint < problem.causes.size()) sum.terms.push_back({problem.causes[constraint], cycle.bounds[index]});
    ++index;
  }
  std::ranges::sort(sum.terms, std::less<std::uint32_t>(), &Sum::Term::cause);
  return forcing_text(sum, WrittenId(), is_upper, naming);
}

// The constraints between all that the first point bounds from above and the rest, which holds the second point.
std::vector<Remark> lacking_bounds(const tcsp::Problem& problem, const Example& example, bool is_upper,
                                   const tcsp::Naming& naming) {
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
  std::vector<Remark> places;
  for (std::size_t index = 0; const auto& [pair, values] : example.scenario) {
    const Written& item = naming.written[problem.causes[index++]];
    if (is_bounded[pair.from] != is_bounded[pair.to])
      places.push_back(
          {item.position, item.name + (is_bounded[pair.from] ? " has no upper end" : " has no lower end")});
  }
  return places;
}

void show(const tcsp::Problem& problem, const tcsp::Naming& naming, Judgement& judgement, Control& control) {
  const WorstCase& worst = judgement.worst;
  if (worst.around.empty()) return;
  const Example example =
      find_example(problem, &tcsp::Problem::required, judgement.written, worst.around, control).value();
  evidence::Evidence& shown = judgement.shown;
  shown.schedule = moments_of(example.schedule, naming.points(), naming.bounds.scale);
  shown.figures["shown"] = example.value(naming.bounds.scale);
  if (!worst.is_greatest) return;
  if (worst.value) {
    shown.sum = terms_in(problem, example, judgement, naming, control);
  } else {
    shown.places = lacking_bounds(problem, example, *worst.is_greatest, naming);
  }
}

}  // namespace

evidence::Answer check_requirements(const tcsp::Problem& problem, const tcsp::Naming& naming, const Settings& settings,
                                    Control& control) {
  if (problem.required.empty()) refuse_for_want_of_requirements();
  const std::vector<IntervalSet> values =
      values_of(problem, &tcsp::Problem::required, naming.written.size(), settings.method, control);
  const bool has_timing = !values[problem.required.front().written].empty();
  const evidence::Evidence conflict =
      has_timing ? evidence::Evidence() : explain_conflict(problem, naming, settings, control);
  std::vector<Judgement> judgements;
  for (const tcsp::Use& use : problem.required) {
    const IntervalSet& own = values[use.written];
    judgements.push_back(Judgement::of(use.written, naming.bounds.sets[use.written], {own, own}));
    if (has_timing) continue;
    judgements.back().outcome = Judgement::Outcome::no_timing;
    judgements.back().shown = conflict;
  }
  if (has_timing && settings.shows_worst_cases) {
    show_worst_first(judgements, [&](Judgement& judgement) {
      show(problem, naming, judgement, control);
      return problem.network.points();
    });
  }
  return answer_for(std::move(judgements), naming.written, naming.bounds.scale);
}

}  // namespace taut::explain
