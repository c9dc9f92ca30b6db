#include "tcsp/wide_queries.h"

namespace taut::tcsp {

WideQueries::WideQueries(const search::Formula& formula) : edges_(formula.points()), choices_(formula.points()) {
  const auto enter = [&](Edge edge, search::Variable variable) {
    if (!edge.bound.finite()) return;
    for (const PointId point : {edge.from, edge.to}) {
      edges_[point].push_back(edge);
      if (variable.valid() && (choices_[point].empty() || choices_[point].back() != variable))
        choices_[point].push_back(variable);
    }
  };
  for (const Edge fact : formula.facts()) enter(fact, search::Variable());
  for (std::uint32_t place = 0; const Edge edge : formula.meanings()) enter(edge, search::owner_of(place++).variable());
}

bool WideQueries::find(search::Search& search, Pair pair, Interval range, Control& control) {
  constexpr std::uint64_t kPatience = 100;
  // Most refusals take no decision at all, so several tries are cheap.
  constexpr int kHalvings = 5;
  if (!range.low.finite() || !range.high.finite() || pair.from == pair.to) return false;
  const Ticks low = range.low.value();
  const bool prefers_later = edges_[pair.to].size() <= edges_[pair.from].size();
  Ticks play = std::min(play_, range.high.value() - low);
  for (int halvings = 0; halvings <= kHalvings && play > 0; ++halvings, play /= 2) {
    for (const bool is_later : {prefers_later, !prefers_later}) {
      const PointId point = is_later ? pair.to : pair.from;
      search.ask(pair, Interval::closed(low, low));
      search.theory().set_play(point, is_later, play, edges_[point]);
      search.decide_first(choices_[point]);
      const search::Outcome outcome = search.run_for(kPatience, control);
      if (outcome == search::Outcome::unsatisfiable) continue;
      if (outcome == search::Outcome::paused) play_ = play - (play / 4);
      if (outcome == search::Outcome::satisfiable && play == play_) play_ += 1 + (play / 4);
      return outcome == search::Outcome::satisfiable;
    }
  }
  return false;
}

}  // namespace taut::tcsp
