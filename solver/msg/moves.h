// The effect of one node on any past, as a relation between the frontier before it and the frontier after it.
//
// A passive slot only holds later events back, so its point may as well be later than it really is. That keeps upper
// bounds out of the zones, and lets far more of them include each other.
#pragma once

#include <deque>

#include "dbm/relation.h"
#include "msg/flat.h"

namespace taut {

using Slots = std::vector<Slot>;  // sorted

struct Move {
  Digraph::Vertex node;
  Timing timing;
  std::vector<PointId> inputs;
  std::vector<PointId> outputs{};
  Slots after{};
  // Both are empty until `relate` has run.
  Relation relation{};
  Relation inverse{};

  void relate(Control& control);
};

class Moves {
 public:
  struct Options {
    // Where nothing is open the future can be delayed at will, so the frontier is forgotten.
    bool cuts = true;
    // Only the existence of timings matters, so a span without an upper bound may as well have started later.
    bool is_yes_or_no = false;
  };

  // The graph and the rules must outlive this.
  Moves(const FlatGraph& graph, const Rules& rules, Options options);

  [[nodiscard]] const FlatGraph& graph() const { return graph_; }
  // Made on first use, and then stays where it is.
  Move& at(Digraph::Vertex node, const Slots& before);
  // Relates all moves so far, in parallel.
  void relate_all(Control& control);

 private:
  // The first and the last component of the graph that use a passive slot.
  struct Lifetime {
    std::uint32_t first = UINT32_MAX;
    std::uint32_t last = 0;
  };

  void choose_outputs(Move& move) const;

  const FlatGraph& graph_;
  const Rules& rules_;
  Options options_;
  std::map<Slot, Lifetime> lifetimes_;
  std::deque<Move> moves_;
  std::map<std::pair<Digraph::Vertex, Slots>, Move*> known_;
};

}  // namespace taut
