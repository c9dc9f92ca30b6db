#include "search/regions.h"

#include <queue>
#include <unordered_map>

#include "dbm/potential.h"

namespace taut::search {

Regions::Regions(const Formula& formula, dbm::Weights weights, Trace trace, const Control& control)
    : formula_(formula),
      weights_(weights),
      trace_(trace),
      control_(control),
      origin_(formula.origin()),
      times_(dbm::Potential::of(formula.points(), formula.facts(), weights, control).value().times()),
      facts_(formula.points()),
      neighbours_(formula.points()),
      sizes_(formula.points()) {
  const auto join = [&](PointId a, PointId b) {
    if (neighbours_[a].empty() || neighbours_[a].back() != b) {
      neighbours_[a].push_back(b);
      neighbours_[b].push_back(a);
    }
  };
  for (const Edge fact : formula.facts()) {
    facts_[fact.from].push_back(fact);
    join(fact.from, fact.to);
  }
  for (std::size_t variable = 1; variable < formula.variables(); ++variable) {
    if (!formula.has_edges(Variable(variable))) continue;
    const Edge one = formula.demand_of(Literal::positive(Variable(variable)));
    const Edge other = formula.demand_of(~Literal::positive(Variable(variable)));
    join(one.from, one.to);
    join(other.to, other.from);
    join(one.from, other.from);
  }
}

std::size_t Regions::heat_up(const Search& search) {
  heat_.assign(formula_.points(), 0);
  for (std::uint32_t place = 0; const Edge edge : formula_.meanings()) {
    const float activity = search.activity(owner_of(place++).variable());
    if (!edge.bound.finite()) continue;
    heat_[edge.from] += activity;
    heat_[edge.to] += activity;
  }
  heat_[origin_] = -1;
  hottest_ = PointId(std::ranges::max_element(heat_) - heat_.begin());
  return sizes_[hottest_];
}

std::vector<PointId> Regions::grow(std::size_t size) const {
  std::vector<PointId> members{origin_};
  std::vector<bool> is_seen(formula_.points());
  is_seen[origin_] = is_seen[hottest_] = true;
  // Among equals, the one that was seen first.
  std::priority_queue<std::tuple<float, std::int64_t, std::uint32_t>> queue;
  std::int64_t seen = 0;
  for (queue.emplace(0, 0, hottest_); !queue.empty() && members.size() < size;) {
    members.emplace_back(std::get<2>(queue.top()));
    queue.pop();
    for (const PointId other : neighbours_[members.back()]) {
      if (!is_seen[other]) queue.emplace(heat_[other], --seen, other);
      is_seen[other] = true;
    }
  }
  return members;
}

// The shortest paths of facts to other members, through points that are none. This is Dijkstra's algorithm on slacks.
void Regions::add_paths(PointId start, std::span<const PointId> places, Formula& part) const {
  control_.check();
  std::unordered_map<std::uint32_t, Int128> slacks;
  std::unordered_map<std::uint32_t, PointId> parents;  // only for a proof
  using Entry = std::pair<Int128, std::uint32_t>;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
  for (queue.emplace(slacks[start] = 0, start); !queue.empty();) {
    const auto [slack, point] = queue.top();
    queue.pop();
    if (slack != slacks[point]) continue;
    if (point != start && places[point].valid()) {
      const Cut bound = weights_.cut(slack + times_[point] - times_[start]);
      part.add_fact({places[start], places[point], bound});
      if (trace_ && parents[point] != start) {
        std::vector<PointId> path{PointId(point)};
        while (path.back() != start) path.push_back(parents[path.back()]);
        std::ranges::reverse(path);
        trace_.add_bound({start, PointId(point), bound}, path);
      }
      continue;
    }
    for (const Edge fact : facts_[point]) {
      const Int128 total = slack + weights_.of(fact.bound) - (times_[fact.to] - times_[point]);
      const auto [known, is_new] = slacks.try_emplace(fact.to, total);
      if (!is_new && total >= known->second) continue;
      queue.emplace(known->second = total, fact.to);
      if (trace_) parents[fact.to] = fact.from;
    }
  }
}

Formula Regions::around_hottest(std::size_t size) {
  const std::vector<PointId>& members = members_ = grow(size);
  std::vector<PointId> places(formula_.points());
  for (std::size_t place = 0; const PointId member : members) {
    places[member] = PointId(place++);
    sizes_[member] = std::max(sizes_[member], size);
  }
  Formula part = formula_.restricted(places, members.size());
  for (const PointId member : members) add_paths(member, places, part);
  return part;
}

}  // namespace taut::search
