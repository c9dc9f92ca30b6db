// Folds as single arcs, for the questions that ask whether some run has a timing.
//
// A *leap* goes from the gate of a fold over whole rounds, with the union of their relations over all right counts. One
// kind leaves the fold. The other ends at the tail, for a run that begins one more round and breaks out of it. With
// these, and without the arcs that end a round or follow the last, the automaton has just the runs of the graph.
#pragma once

#include "msg/timed/relation_matrix.h"

namespace taut::msg {

class Leaps {
 public:
  enum class Kind : std::uint8_t { out, again };
  struct Step {
    Automaton::Arc arc;
    const Fold* fold = nullptr;  // if it is a leap
    Kind kind = Kind::out;

    [[nodiscard]] RelationMatrix matrix() const;
  };
  struct Body {
    std::vector<Step> steps;  // those on a round, in an order in which paths take them
    // By location: from there to the tail. At the gate and the tail, that is a whole round.
    std::map<Automaton::Location, RelationMatrix> rests;
    RelationMatrix round;
    RelationMatrix way_out;  // from the tail
  };

  // Rewires the automaton, which must outlive this. Throws Undecided.
  Leaps(Automaton& automaton, Control& control);

  [[nodiscard]] const Automaton& automaton() const { return automaton_; }
  // Its arcs are those from before the rewiring.
  [[nodiscard]] const Counting& counting() const { return counting_; }
  [[nodiscard]] const Body& body(const Fold& fold) const { return bodies_.at(&fold); }
  [[nodiscard]] const std::vector<Step>& all() const { return leaps_; }
  static Counting::Range range_of(const Fold& fold, Kind kind) {
    return kind == Kind::out ? Counting::Range{fold.least, fold.most} : Counting::Range{1, fold.most - 1};
  }

 private:
  [[nodiscard]] bool is_kept(explore::Digraph::ArcIndex arc) const;
  [[nodiscard]] std::vector<Step> steps_into(Automaton::Location location, bool ends_round) const;
  Body body_of(const Fold& fold);
  void add_leaps(const Fold& fold, Kind kind);

  const Automaton& automaton_;
  Counting counting_;
  RelationAlgebra algebra_;
  std::map<const Fold*, Body> bodies_;
  std::deque<Move> moves_;
  std::vector<Step> leaps_;
  std::multimap<Automaton::Location, Step> leaps_into_;
};

}  // namespace taut::msg
