// Runs that a watcher accepts: those on which it postpones nothing for ever.
//
// A run that takes no more steps *rests*, and shows its last state to the watcher again and again. It may do so where
// time can go on for ever, and in a deadlock.
//
// Loops are sought in up to three graphs, each far larger than the one before: where a zone stands for those that it
// includes, where each stands for itself, and where a clock ticks as well. Every accepted run is a path of each, but
// only the last is sure to have no others. So each is built only among the *suspects* of the one before, whose cycles
// pass the filters of cycles.h, and only if a first such cycle has been tried in vain. (On inclusion and cycles see
// Herbreteau, Srivathsan, Tran and Walukiewicz, "Why Liveness for Timed Automata Is Hard, and What We Can Do About It",
// 2016.)
#pragma once

#include "automata/zone_graph.h"

namespace taut::automata {

struct Watcher {
  ZoneGraph::Branches branches;
  std::uint64_t first_memory = 0;
};

struct Lasso {
  Trail trail;       // with one round
  std::size_t loop;  // 0 if it rests

  [[nodiscard]] std::span<const std::uint32_t> round() const { return std::span(trail.marks).last(loop); }
};

// A graph of states, zones and memories, of which every accepted run is a path, and every node can be reached.
class WatchedGraph {
 public:
  WatchedGraph() = default;
  WatchedGraph(const WatchedGraph&) = delete;
  WatchedGraph& operator=(const WatchedGraph&) = delete;
  virtual ~WatchedGraph() = default;

  // To about this size. True if it is whole.
  virtual bool grow_to(std::size_t size) = 0;
  [[nodiscard]] virtual Cycles cycles() const = 0;
  // These two are for nodes that do not rest.
  [[nodiscard]] virtual WatchedState state_of(std::uint32_t node) const = 0;
  [[nodiscard]] virtual dbm::Zone zone_of(std::uint32_t node) const = 0;
};

// Its functions throw StepError and Outgrown.
class LassoSearch {
 public:
  // With a period, which is that of the tables' ticker, time diverges on each loop. All must outlive it.
  LassoSearch(const Watcher& watcher, std::int64_t period, const Tables& tables, Control& control)
      : watcher_(watcher), period_(period), tables_(tables), control_(control) {}

  // By zones. Unless the limits are symmetric, a deadlock at its end may not be real. Throws ReachedStepError if it
  // finds none but a step in error.
  [[nodiscard]] std::optional<Lasso> find() const;
  // With this as the first graph. The trail's `initial` is the node at which it begins, and which rests if it does.
  [[nodiscard]] std::optional<Lasso> find_in(WatchedGraph& graph) const {
    return find_in(graph, Stage::covering, SIZE_MAX);
  }
  // The same steps from this zone, with as many rounds as it takes until a zone comes back. Nothing if the loop cannot
  // go on for ever, or that does not show within so many nodes.
  [[nodiscard]] std::optional<Lasso> run_along(const Lasso& lasso, const Values& state, const dbm::Zone& zone,
                                               std::size_t most) const;

 private:
  enum class Stage : std::uint8_t { covering, exact, ticking };

  [[nodiscard]] Stage last_stage() const { return period_ > 0 ? Stage::ticking : Stage::exact; }
  [[nodiscard]] std::optional<Lasso> find_in(WatchedGraph& graph, Stage stage, std::size_t most) const;
  [[nodiscard]] std::optional<Lasso> look_at(const WatchedGraph& graph, Stage stage, std::size_t most) const;
  [[nodiscard]] std::optional<Lasso> find_among(std::span<const std::uint32_t> suspects, const WatchedGraph& graph,
                                                Stage stage, std::size_t most) const;

  const Watcher& watcher_;
  std::int64_t period_;
  const Tables& tables_;
  Control& control_;
};

}  // namespace taut::automata
