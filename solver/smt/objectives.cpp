#include "smt/objectives.h"

#include "search/optimising.h"
#include "smt/decision.h"
#include "smt/encoding.h"

namespace taut::smt {

void optimise(Terms& terms, std::vector<Truth> asserted, Domain domain, std::span<const Objective> objectives,
              Optimum& best, const std::function<void()>& improved, Control& control) {
  best = {};
  for (const Objective& objective : objectives) best.extremes.push_back({objective.is_maximum});
  for (std::size_t index = 0; index < objectives.size(); ++index) {
    const Multiple& term = objectives[index].term;
    const bool is_maximum = objectives[index].is_maximum;
    evidence::Extreme& extreme = best.extremes[index];
    Encoding encoding(terms, asserted, domain, 2);
    if (encoding.is_large()) limit("smt-sum-size").exceed();
    const Pair pair = is_maximum ? term.pair : term.pair.reversed();
    const Pair points{encoding.point_of(pair.from), encoding.point_of(pair.to)};
    const Rational tick = term.factor / Whole(is_maximum ? encoding.scale() : -encoding.scale());
    search::Optimum found;
    const auto take_bound = [&] { extreme.bound = evidence::Extreme::End::of(found.bound, tick, term.constant); };
    const auto take_model = [&] {
      best.model = checked(terms, asserted, encoding.valuation(found.solution));
      extreme.improvements.push_back(evidence::Extreme::End::of(found.reached, tick, term.constant));
      take_bound();
      improved();
    };
    try {
      if (!search::maximise(encoding.formula(), encoding.weights(), points, found, take_model, control)) return;
    } catch (const Undecided&) {
      take_bound();
      throw;
    }
    take_bound();
    if (!extreme.bound.is_attained) return;
    if (pair.from != pair.to)
      asserted.push_back(~terms.bound(pair, Rational(found.reached.value(), encoding.scale()), true));
  }
}

}  // namespace taut::smt
