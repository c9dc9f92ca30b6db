#include "tcsp/extremes.h"

#include "search/optimising.h"
#include "tcsp/encoding.h"
#include "tcsp/problem.h"

namespace taut::tcsp {

bool find_greatest(const Network& network, Pair pair, Greatest& best, const std::function<void()>& improved,
                   Control& control) {
  require_room(network);
  const dbm::Weights weights = weights_to_decide(network);
  search::Optimum found;
  const auto take = [&] {
    Network demanding = network;
    if (const Cut end = found.reached; end.finite())
      demanding.add(pair, Interval{end.is_above() ? Cut::below(end.value()) : Cut::above(end.value() - 1), end});
    Scenario scenario = scenario_at(network, weights, found.solution.times);
    if (found.reached.finite()) scenario.push_back(demanding.hull(ConstraintId(network.size())));
    best = {found.reached, found.bound, checked_schedule(demanding, scenario, control)};
    improved();
  };
  try {
    if (!search::maximise(encode(network), weights, pair, found, take, control)) return false;
  } catch (const Undecided&) {
    best.bound = found.bound;
    throw;
  }
  best.bound = found.bound;
  return true;
}

}  // namespace taut::tcsp
