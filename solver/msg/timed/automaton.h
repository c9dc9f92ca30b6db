// A flat graph as a finite automaton over frontiers. A location is a node that has just been passed, with the slots
// that are open after it, and each arc carries the move of the node that it leads to.
//
// With fairness, a location also knows which timers, spans and links are open, and which of those have been open since
// the last accepting arc (the breakpoint construction of Miyano and Hayashi, 1984). An infinite path is then a run
// exactly if it takes accepting arcs for ever.
#pragma once

#include "msg/building/obligations.h"
#include "msg/timed/moves.h"

namespace taut::msg {

class Automaton {
 public:
  using Location = explore::Digraph::Vertex;

  // Throws Undecided.
  Automaton(const FlatGraph& graph, const msc::Rules& rules, Moves::Options options, bool fairness, Control& control);

  [[nodiscard]] const FlatGraph& graph() const { return moves_.graph(); }
  [[nodiscard]] checking::Easing easing() const { return moves_.easing(); }
  [[nodiscard]] const explore::Digraph& shape() const { return shape_; }
  [[nodiscard]] explore::Digraph::Vertex node(Location location) const { return places_[location]->node; }
  [[nodiscard]] const Slots& slots(Location location) const { return places_[location]->slots; }
  // Whether it is a renewal point: nothing is open, so that the past does not matter to the future.
  [[nodiscard]] bool is_renewal(Location location) const {
    return slots(location).empty() || slots(location).front().is_passive();
  }
  // Requirements are also judged on a path that leads nowhere.
  [[nodiscard]] bool is_final(Location location) const {
    return graph()[node(location)].is_final || (rules_.waits() && graph().shape().leaving(node(location)).empty());
  }

  [[nodiscard]] const Move& move(explore::Digraph::ArcIndex arc) const { return *arc_moves_[arc]; }
  [[nodiscard]] const dbm::Relation& relation(explore::Digraph::ArcIndex arc, explore::Direction way) const {
    return way == explore::Direction::forward ? move(arc).relation : move(arc).inverse;
  }
  // The arc of the graph that this one follows.
  [[nodiscard]] explore::Digraph::ArcIndex origin(explore::Digraph::ArcIndex arc) const { return origins_[arc]; }
  // Those that lie on a cycle.
  [[nodiscard]] const std::vector<explore::Digraph::ArcIndex>& accepting() const { return accepting_; }

  struct Arc {
    Location from;
    Location to;
    const Move* move;  // which must outlive the automaton's use
  };
  // Keeps only some arcs, and adds others after them. Those have no `origin`.
  void rewire(const std::function<bool(explore::Digraph::ArcIndex)>& keeps, std::span<const Arc> added);

  // The relation along these arcs, in this order. Nothing if it has too many pieces.
  [[nodiscard]] std::optional<dbm::Relation> along(std::span<const explore::Digraph::ArcIndex> arcs,
                                                   explore::Direction way, Control& control) const;

 private:
  struct Place {
    explore::Digraph::Vertex node = 0;
    Slots slots{};
    Obligations obligations{};
    friend auto operator<=>(const Place&, const Place&) = default;
  };

  void set_arcs(std::vector<explore::Digraph::Arc> arcs);
  // Returns whether the arc of the graph is accepting.
  bool is_breakpoint(Place& place, explore::Digraph::ArcIndex arc) const;

  const msc::Rules& rules_;
  Moves moves_;
  std::map<Place, Location> numbers_;
  std::vector<const Place*> places_;
  std::vector<const Move*> arc_moves_;
  std::vector<explore::Digraph::ArcIndex> origins_;
  std::vector<explore::Digraph::ArcIndex> accepting_;
  explore::Digraph shape_;
};

}  // namespace taut::msg
