// The greatest separation of two events over all paths of a graph, where each time is a maximum of sums of steps.
//
// The later event's time is the sum along one *chain* of steps. For a given chain, the separation is greatest when its
// steps are as long as they can be and all others as short. It is then the least, over the chain's points, of the rest
// of the chain minus the longest way by short steps from that point to the earlier event (McMillan and Dill,
// "Algorithms for interface timing verification", 1992; Hulgaard, Burns, Amon and Borriello, "An algorithm for exact
// bounds on the time separation of events in concurrent systems", 1995).
//
// The search grows chains backward from the later event, move by move. Where paths meet, it keeps only the chains that
// no other outdoes, so alternatives add up and do not multiply. It drops a chain that cannot beat a value which some
// timing is known to reach, so it seldom looks far beyond the earlier event.
//
// A chain passes all rounds of a folded loop in one step (rounds.h).
//
// What the moves assume is ignored. The result is exact if they assume nothing, and an upper bound otherwise. It is
// also only a bound if the later event is the earliest of several.
#pragma once

#include "msg/timed/counting.h"

namespace taut::requirements {

// One use of a written set in the move of one arc.
struct Site {
  explore::Digraph::ArcIndex arc;
  tcsp::Uses uses;
  std::uint32_t index;
};

// A path to a site and a chain along it, which together reach an extreme.
struct Chain {
  // That folded loops may add to a run which is listed.
  static constexpr std::size_t kMostFoldedLegs = 50'000;

  struct Leg {
    explore::Digraph::ArcIndex arc;
    std::vector<std::uint32_t> steps{};  // of the arc's move, earliest first
    // So many legs from this one on form a loop, and the extreme needs enough rounds of it.
    std::uint32_t loop = 0;
  };

  // Of the site's difference, negated for the least.
  Cut bound = Cut::minus_infinity();
  msg::Extreme extreme = msg::Extreme::greatest;
  Site site{};
  std::vector<Leg> legs{};  // the last has the site; there are none if they are too many
  bool can_go_on = false;   // whether it is known that a run goes on from there, so that it need not be shown
};

class Separations {
 public:
  // The automaton's events wait, and it must outlive this.
  explicit Separations(const msg::Automaton& automaton);

  [[nodiscard]] const msg::Automaton& automaton() const { return automaton_; }
  [[nodiscard]] const msg::Counting& counting() const { return counting_; }
  [[nodiscard]] const msc::StepGraph& steps_of(explore::Digraph::ArcIndex arc) const {
    return graphs_.at(&automaton_.move(arc));
  }
  // The path that a chain takes to its first leg. It may lack rounds of folded loops.
  [[nodiscard]] std::vector<explore::Digraph::ArcIndex> arcs_to(msg::Automaton::Location location) const;

  // There is at least one site. Nothing if loops keep giving new chains. May be called from many threads at once.
  [[nodiscard]] std::optional<Chain> find(std::span<const Site> sites, msg::Extreme extreme,
                                          const Control& control) const;

 private:
  class Pass;
  class Search;

  const msg::Automaton& automaton_;
  msg::Counting counting_;
  std::map<const msg::Move*, msc::StepGraph> graphs_;
  std::vector<explore::Digraph::ArcIndex> parents_;  // by location
  // By arc and point: the times when every step is as short as it can be, on the path of `arcs_to`.
  std::vector<std::vector<Int128>> early_;
  std::vector<bool> lacks_rounds_;  // by arc: that path is none of the graph's, so its times say nothing
  bool has_open_ends_ = false;      // then those times are only approached
};

}  // namespace taut::requirements
