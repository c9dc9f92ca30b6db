#include "automata/lassos.h"

#include <set>

namespace taut::automata {
namespace {

class WatchedZones final : public WatchedGraph {
 public:
  WatchedZones(const Tables& tables, ZoneGraph::Rules rules, Control& control)
      : zones(tables, std::move(rules), control) {}

  // A root is added only when the others lead no further, so that the search gets deep enough for a loop.
  bool grow_to(std::size_t size) override {
    while (zones.grow_to(size)) {
      if (!add_root || !add_root()) return true;
    }
    return false;
  }
  [[nodiscard]] Cycles cycles() const override { return zones.cycles(); }
  [[nodiscard]] WatchedState state_of(std::uint32_t node) const override { return zones.state_of(node); }
  [[nodiscard]] dbm::Zone zone_of(std::uint32_t node) const override { return zones.zone_of(node); }

  // From a root, instead of a node.
  [[nodiscard]] std::optional<Lasso> with_stem(std::optional<Lasso> tail) const {
    if (!tail) return std::nullopt;
    Trail trail = zones.trail_to(tail->trail.initial);
    trail.marks.insert(trail.marks.end(), tail->trail.marks.begin(), tail->trail.marks.end());
    return Lasso{std::move(trail), tail->loop};
  }

  ZoneGraph zones;
  std::function<bool()> add_root;  // false if none is left
};

Lasso first_loop(const Cycles& cycles) {
  std::vector<std::uint32_t> marks = cycles.first_cycle();
  const std::size_t loop = marks.size();
  return {{cycles.arcs().front().from, std::move(marks)}, loop};
}

}  // namespace

std::optional<Lasso> LassoSearch::find() const {
  const auto may_end = [](const dbm::Zone& zone, Conditions& conditions) {
    return !conditions.ending({}, zone).empty();
  };
  WatchedZones graph(tables_, {.branches = watcher_.branches, .is_marked = may_end, .rests = true, .covers = true},
                     control_);
  graph.zones.add_initial_states(watcher_.first_memory);
  std::optional<Lasso> lasso = graph.with_stem(find_in(graph));
  if (!lasso && graph.zones.fault) throw ReachedStepError(*graph.zones.fault);
  return lasso;
}

// It looks while the graph grows, so that a near lasso is found early. Until the graph is whole, the later ones get no
// larger than it is.
std::optional<Lasso> LassoSearch::find_in(WatchedGraph& graph, Stage stage, std::size_t most) const {
  constexpr std::size_t kFirstLook = 64;
  constexpr std::size_t kGrowth = 4;
  for (std::size_t size = kFirstLook;; size *= kGrowth) {
    const bool is_whole = graph.grow_to(size);
    if (std::optional<Lasso> lasso = look_at(graph, stage, is_whole ? most : size); lasso || is_whole || size >= most)
      return lasso;
  }
}

std::optional<Lasso> LassoSearch::look_at(const WatchedGraph& graph, Stage stage, std::size_t most) const {
  constexpr std::size_t kNodesForAStep = 64;
  const Cycles accepted = graph.cycles();
  if (accepted.arcs().empty()) return std::nullopt;
  if (stage == last_stage()) return first_loop(accepted);
  const auto rest = std::ranges::find_if(accepted.arcs(), [](const CycleArc& arc) { return !arc.mark; });
  if (rest != accepted.arcs().end()) return Lasso{{rest->from}, 0};
  std::set<std::uint32_t> suspects;
  for (const bool is_endless : {true, false}) {
    if (!is_endless && period_ > 0) break;
    const Cycles cycles = is_endless ? accepted.in_endless_time() : accepted.in_bounded_time();
    if (cycles.arcs().empty()) continue;
    const Lasso tried = first_loop(cycles);
    const std::uint32_t node = tried.trail.initial;
    if (std::optional<Lasso> lasso =
            run_along(tried, graph.state_of(node).state, graph.zone_of(node), kNodesForAStep * tried.loop))
      return lasso;
    for (const CycleArc& arc : cycles.arcs()) suspects.insert(suspects.end(), arc.from);
  }
  return find_among(std::vector(suspects.begin(), suspects.end()), graph,
                    stage == Stage::covering ? Stage::exact : Stage::ticking, most);
}

std::optional<Lasso> LassoSearch::find_among(std::span<const std::uint32_t> suspects, const WatchedGraph& graph,
                                             Stage stage, std::size_t most) const {
  std::set<WatchedState> suspected;
  for (const std::uint32_t node : suspects) suspected.insert(graph.state_of(node));
  const auto branches = [&](const Values& state, std::uint64_t memory, Conditions& conditions) {
    return suspected.contains({memory, state}) ? watcher_.branches(state, memory, conditions)
                                               : std::vector<ZoneGraph::Branch>();
  };
  WatchedZones finer(tables_, {.branches = branches, .period = stage == Stage::ticking ? period_ : 0}, control_);
  finer.add_root = [&] {
    if (suspects.empty()) return false;
    const std::uint32_t node = std::exchange(suspects, suspects.subspan(1)).front();
    finer.zones.add_root(graph.state_of(node), graph.zone_of(node), node);
    return true;
  };
  return finer.with_stem(find_in(finer, stage, most));
}

// The memory counts the steps.
std::optional<Lasso> LassoSearch::run_along(const Lasso& lasso, const Values& state, const dbm::Zone& zone,
                                            std::size_t most) const {
  const std::vector<std::uint32_t>& marks = lasso.trail.marks;
  const auto next_step = [&](const Values& /*state*/, std::uint64_t done, Conditions& /*conditions*/) {
    return std::vector<ZoneGraph::Branch>{{done + 1 - (done + 1 == marks.size() ? lasso.loop : 0), 0, marks[done]}};
  };
  WatchedZones along(tables_, {.branches = next_step, .period = period_}, control_);
  along.zones.add_root({0, state}, zone, lasso.trail.initial);
  return along.with_stem(find_in(along, last_stage(), most));
}

}  // namespace taut::automata
