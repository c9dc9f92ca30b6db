#include "msc/swaps.h"

namespace taut::msc {
namespace {

using Chain = std::vector<EventId>;

std::vector<Chain> chains_of(const OrderedChart& ordered, const Line& line, const Control& control) {
  const std::vector<Event>& events = ordered.chart().events;
  const auto is_bound_to_follow = [&](EventId a, EventId b) {
    if (!ordered.precedes(a, b)) return false;
    if (events[b].kind != Event::Kind::receive) return true;
    const EventId first = events[a].partner;
    const EventId second = events[b].partner;
    return events[a].kind == Event::Kind::receive && first.valid() && second.valid() &&
           events[first].instance == events[second].instance && ordered.precedes(first, second);
  };
  std::vector<Chain> chains;
  for (const auto step : line.steps) {
    for (const EventId event : step) {
      control.check();
      const auto chain = std::ranges::find_if(chains, [&](const Chain& open) {
        return (events[open.back()].kind == Event::Kind::receive) == (events[event].kind == Event::Kind::receive) &&
               is_bound_to_follow(open.back(), event);
      });
      (chain == chains.end() ? chains.emplace_back() : *chain).push_back(event);
    }
  }
  return chains;
}

// For each event, how many events of the chain are it or precede it.
std::vector<std::uint32_t> progress_along(const Chain& chain, const Dag& dag) {
  std::vector<std::uint32_t> passed(dag.size());
  for (std::uint32_t index = 0; index < chain.size(); ++index) passed[chain[index]] = index + 1;
  for (const Dag::Vertex vertex : dag.sequence().subspan(dag.rank(chain.front()))) {
    for (const Dag::Vertex next : dag.successors(vertex)) passed[next] = std::max(passed[next], passed[vertex]);
  }
  return passed;
}

}  // namespace

std::vector<Precedence> untimed_races(const OrderedChart& ordered, const Order& causal, Control& control) {
  std::vector<Precedence> races;
  for (const Line& line : ordered.lines()) {
    std::vector<EventId> receives;
    for (const auto step : line.steps) {
      std::ranges::copy_if(step, std::back_inserter(receives),
                           [&](EventId id) { return ordered.chart().events[id].kind == Event::Kind::receive; });
    }
    for (const Chain& chain : receives.empty() ? std::vector<Chain>() : chains_of(ordered, line, control)) {
      const std::vector<std::uint32_t> passed = progress_along(chain, causal.dag);
      for (const EventId later : receives) {
        control.check();
        for (std::size_t index = passed[later]; index < chain.size() && ordered.precedes(chain[index], later); ++index)
          races.push_back({chain[index], later});
        limit("race-pairs").check(races.size());
      }
    }
  }
  std::ranges::sort(races, std::less());
  return races;
}

}  // namespace taut::msc
