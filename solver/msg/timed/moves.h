// The effect of one node on any past, as a relation between the frontier before it and the frontier after it.
//
// A passive slot only holds later events back, so its point may as well be later than it really is. That keeps upper
// bounds out of the zones, and lets far more of them include each other. It is exact: a future that fits the later
// point also fits the real one, so the added timings allow no new future. Each relaxation in `Options` is sound for the
// same reason, for the question that it names. This is subsumption by a simulation, as explore/covering.h cites it.
#pragma once

#include <deque>

#include "dbm/relation.h"
#include "msg/checking/steps.h"

namespace taut::msg {

using Slots = std::vector<msc::Slot>;  // sorted

enum class Extreme : std::uint8_t { least, greatest };

struct Move {
  explore::Digraph::Vertex node;
  msc::Timing timing;
  std::vector<PointId> inputs;
  std::vector<PointId> outputs{};
  std::vector<PointId> held{};  // for each output, the point that it stands for; none if it is free
  Slots after{};
  // Both are empty until `relate` has run.
  dbm::Relation relation{};
  dbm::Relation inverse{};

  void relate(Control& control, std::size_t most_pieces = SIZE_MAX);
};

class Moves {
 public:
  struct Options {
    // Where nothing is open the future can be delayed at will, so the frontier is forgotten.
    bool forgets = true;
    // Only the existence of timings matters, so a span without an upper bound may as well have started later, and one
    // whose order implies its lower bound may as well have started earlier.
    bool is_yes_or_no = false;
    // Only the greatest, or the least, value of what is watched matters. Its start may then as well be later, or
    // earlier, so that a zone includes those with less extreme values.
    std::optional<Extreme> extreme{};
    // Whether the moves are wanted as relations, and not only as networks.
    bool relates = true;
    // Of the relation of one move. Beyond it, Undecided is thrown.
    std::size_t most_pieces = SIZE_MAX;
    // By node, if given: the only slots of the kinds `last` and `start` that matter after it.
    std::span<const std::set<msc::Slot>> influential{};
  };

  // The graph and the rules must outlive this.
  Moves(const FlatGraph& graph, const msc::Rules& rules, Options options);

  [[nodiscard]] const FlatGraph& graph() const { return graph_; }
  // Made on first use, and then stays where it is.
  Move& at(explore::Digraph::Vertex node, const Slots& before);
  // Relates all moves so far, in parallel.
  void relate_all(Control& control);
  // How the point of an output may differ from the one that it stands for.
  [[nodiscard]] Interval slack(msc::Slot slot) const;
  // The same for a checker. This must outlive it.
  [[nodiscard]] checking::Easing easing() const;

 private:
  // The first and the last component of the graph that use a passive slot, or read an instance's last event.
  struct Lifetime {
    std::uint32_t first = UINT32_MAX;
    std::uint32_t last = 0;

    void include(std::uint32_t component) { *this = {std::min(first, component), std::max(last, component)}; }
  };

  void find_initiators();
  [[nodiscard]] bool is_needed(Lifetime life, explore::Digraph::Vertex node) const;
  [[nodiscard]] bool is_needed(msc::Slot slot, const Move& move) const;
  [[nodiscard]] std::optional<Interval> slack_for_yes_or_no(msc::Slot slot) const;
  void choose_outputs(Move& move) const;

  const FlatGraph& graph_;
  const msc::Rules& rules_;
  Options options_;
  std::map<msc::Slot, Lifetime> lifetimes_;  // of the passive slots
  std::map<msc::InstanceId, Lifetime> reading_;
  std::map<msc::InstanceId, Lifetime> initiators_;  // whose first event may wait for nothing but the start of the run
  std::set<std::uint32_t> timing_out_;              // the timers that do so somewhere
  std::deque<Move> moves_;
  std::map<std::pair<explore::Digraph::Vertex, Slots>, Move*> known_;
};

}  // namespace taut::msg
