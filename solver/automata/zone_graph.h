// The graph of widened zones, for questions about its cycles.
//
// Unless it drops the zones that others include, every path of this graph, also an endless one, is that of a run. To
// tell whether time diverges on it, a further clock can *tick*: once it has reached a period, it may be reset. A node
// also has a word of memory, for the obligations of a formula.
//
// Nodes are expanded in parallel but numbered in order, so the graph does not depend on the threads.
#pragma once

#include <memory>

#include "automata/cycles.h"
#include "automata/trail.h"

namespace taut::automata {

struct WatchedState {
  std::uint64_t memory = 0;
  Values state;

  friend auto operator<=>(const WatchedState&, const WatchedState&) = default;
};

class ZoneGraph {
 public:
  enum class Way : std::uint8_t {
    step,
    tick,
    rest,  // into a copy of a marked node in which nothing happens any more, or between two such copies
  };
  struct Arc {
    std::uint32_t to;
    std::uint32_t mark;
    std::uint64_t postponed;
    Way way;
    bool sets_watched;
    std::uint32_t use = 0;  // its number among those of the clocks
  };
  // What a step or a rest may do to the memory.
  struct Branch {
    std::uint64_t next = 0;
    std::uint64_t postponed = 0;
    std::optional<std::uint32_t> mark{};  // with it, only that step may
  };
  using Branches = std::function<std::vector<Branch>(const Values&, std::uint64_t memory, Conditions&)>;
  // Many threads call the two functions at once. The conditions of the second stand at the zone's state.
  struct Rules {
    Branches branches;
    std::function<bool(const dbm::Zone&, Conditions&)> is_marked{};
    bool rests = false;
    bool covers = false;      // a node is dropped if another includes its zone, and the arcs into it count for that one
    std::int64_t period = 0;  // none for 0; otherwise the tables have the clock of `ticker`
    std::uint32_t watched = ClockBound::kZeroClock;
  };

  // For the interest of the tables. Its lower limit is a good period.
  static ActiveClock ticker(const System& system, const Interest& interest);

  ZoneGraph(const Tables& tables, Rules rules, Control& control);
  ZoneGraph(const ZoneGraph&) = delete;
  ZoneGraph& operator=(const ZoneGraph&) = delete;
  ~ZoneGraph();

  // Trails that begin there have the number as their `initial`.
  void add_root(const WatchedState& root, const dbm::Zone& zone, std::uint32_t number);
  // The ticker may have any value there, so that it tells no zones apart until it ticks.
  void add_initial_states(std::uint64_t memory);
  // Until so many nodes are expanded. True if there are no others. Throws StepError and Outgrown.
  bool grow_to(std::size_t nodes);

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] std::size_t expanded() const { return first_arcs_.size() - 1; }
  // None of a node that is dropped, or not yet expanded.
  [[nodiscard]] std::span<const Arc> arcs(std::uint32_t node) const {
    return node < expanded() && nodes_[node].replacement == kNoNode
               ? std::span(arcs_).subspan(first_arcs_[node], first_arcs_[node + 1] - first_arcs_[node])
               : std::span<const Arc>();
  }
  [[nodiscard]] bool is_marked(std::uint32_t node) const { return nodes_[node].is_marked; }
  // The steps of a shortest path.
  [[nodiscard]] Trail trail_to(std::uint32_t node) const;
  // By node, a number that it shares with its strong component, or 0 if it is on no cycle. Only some arcs count.
  [[nodiscard]] std::vector<std::uint32_t> components(const std::function<bool(const Arc&)>& counts) const;
  // With a period, each has a tick.
  [[nodiscard]] Cycles cycles() const;
  // These two are for nodes that do not rest.
  [[nodiscard]] WatchedState state_of(std::uint32_t node) const;
  [[nodiscard]] dbm::Zone zone_of(std::uint32_t node) const;

  std::optional<evidence::StepFault> fault;

 private:
  static constexpr std::uint32_t kNoNode = UINT32_MAX;
  struct Node {
    std::size_t first_word;  // of its memory, whether it rests, its state and its cells
    std::uint32_t parent;
    std::uint32_t mark;  // of the arc from the parent; without one, the number of a root
    std::uint32_t words;
    bool is_after_step;
    bool is_marked = false;
    std::uint32_t replacement = kNoNode;  // if it is dropped
    std::uint32_t next_rival = kNoNode;   // only the first of a list may be dropped
  };
  class Expander;
  template <class Lane>
  class LaneExpander;
  struct Batch;

  using Words = std::span<const std::uint64_t>;

  [[nodiscard]] Words words_of(std::uint32_t node) const {
    return std::span(words_).subspan(nodes_[node].first_word, nodes_[node].words);
  }
  // Nodes that agree in these are rivals, of which none includes another.
  [[nodiscard]] Words key_of(Words words) const;
  [[nodiscard]] bool includes(Words outer, Words inner) const;
  // The node that stands for these words, or else kNoNode.
  [[nodiscard]] std::uint32_t find(Words words) const;
  std::uint32_t enter(Words words, Node node);
  void enter(const Batch& batch);
  [[nodiscard]] Batch expand(std::size_t first, std::size_t end) const;
  [[nodiscard]] std::uint32_t target_of(const Arc& arc) const;

  const Tables& tables_;
  Rules rules_;
  Control& control_;
  std::vector<std::unique_ptr<Expander>> expanders_;  // by slot
  std::vector<Node> nodes_;
  std::vector<std::uint64_t> words_;
  IndexTable index_;  // of the first node with each key
  IndexTable use_index_;
  std::vector<ClockUse> uses_;
  std::vector<std::size_t> first_arcs_{0};
  std::vector<Arc> arcs_;
};

}  // namespace taut::automata
