// The rounds of folded loops along the paths of an automaton.
//
// The automaton has each fold as a cycle, so it also has paths with too few or too many rounds. Yet each of its
// locations is reached with a right count, if two things hold. A round leads from each location of a tail back to it,
// so that rounds can be added at will. And a fold allows more rounds than its tail has locations, so that a shortest
// path never has too many.
#pragma once

#include "msg/timed/automaton.h"

namespace taut::msg {

class Counting {
 public:
  using Arcs = std::vector<explore::Digraph::ArcIndex>;
  struct Range {
    std::uint64_t least;
    std::uint64_t most;
  };

  // The automaton must outlive this.
  explicit Counting(const Automaton& automaton);

  // Whether those two things hold.
  [[nodiscard]] bool is_faithful() const { return is_faithful_; }
  // The fold at whose tail the arc begins, if any.
  [[nodiscard]] const Fold* fold_before(explore::Digraph::ArcIndex arc) const {
    return automaton_.graph().fold_ended_by(automaton_.node(automaton_.shape().arcs()[arc].from));
  }
  // How many rounds of that fold may come before the arc.
  [[nodiscard]] Range rounds_before(explore::Digraph::ArcIndex arc) const;
  [[nodiscard]] std::span<const Automaton::Location> tails_of(const Fold& fold) const { return tails_.at(fold.tail); }

  // A path from the start, which gets the rounds that it lacks whenever it leaves a fold.
  class Walk {
   public:
    Walk(const Counting& counting, std::size_t most_added) : counting_(counting), most_added_(most_added) {}

    // False if that would add too many arcs.
    [[nodiscard]] bool append(explore::Digraph::ArcIndex arc);

    Arcs arcs;

   private:
    const Counting& counting_;
    std::size_t most_added_;
    std::map<std::uint32_t, std::uint64_t> rounds_;  // by fold, since its gate
  };

 private:
  [[nodiscard]] Arcs round_at(Automaton::Location tail, const Fold& fold) const;

  const Automaton& automaton_;
  std::map<explore::Digraph::Vertex, std::vector<Automaton::Location>> tails_;
  std::map<Automaton::Location, Arcs> own_rounds_;
  bool is_faithful_ = true;
};

}  // namespace taut::msg
