// The rounds of folded loops along the paths of an automaton.
//
// The automaton has each fold as a cycle, so it also has paths with too few or too many rounds. Yet each of its
// locations is reached with a right count, if two things hold. A round leads from each location of a tail back to it,
// so that rounds can be added at will. And a fold allows more rounds than its tail has locations, so that a shortest
// path never has too many.
#pragma once

#include <bit>

#include "msg/timed/automaton.h"

namespace taut::msg {

// Adds the slots that the move makes, drops, changes or reads.
void add_busy(const Move& move, const Slots& before, std::set<msc::Slot>& busy);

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
  [[nodiscard]] std::span<const Automaton::Location> locations_of(explore::Digraph::Vertex gate_or_tail) const {
    return locations_.at(gate_or_tail);
  }
  // By slot of a location on a round of the fold: whether it is *idle*, in that rounds only hand it on. Moving all idle
  // slots by one amount, before a round or after it, comes to the same.
  [[nodiscard]] std::vector<bool> idle_slots(const Fold& fold, Automaton::Location location) const;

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

  void find_busy_slots();

  const Automaton& automaton_;
  std::map<explore::Digraph::Vertex, std::vector<Automaton::Location>> locations_;
  std::vector<std::set<msc::Slot>> busy_;  // by fold
  std::map<Automaton::Location, Arcs> own_rounds_;
  bool is_faithful_ = true;
};

// The sum of the powers of `round` in the range, which begins at 1 or more. With S(n) for the sum of the first n,
// S(2n) = S(n) + R^n S(n), so this takes a number of products that is logarithmic in the range.
template <class Matrix, class Multiply, class Add>
Matrix sum_of_powers(const Matrix& round, Counting::Range range, Multiply multiply, Add add) {
  const std::uint64_t counts = range.most - range.least + 1;
  Matrix power = round;
  Matrix sum = round;
  for (std::uint64_t bit = std::bit_floor(counts) / 2; bit > 0; bit /= 2) {
    add(sum, multiply(power, sum));
    if (bit > 1 || counts % 2 == 1) power = multiply(power, power);
    if ((counts & bit) == 0) continue;
    power = multiply(power, round);
    add(sum, power);
  }
  power = round;
  for (std::uint64_t left = range.least - 1; left > 0; left /= 2) {
    if (left % 2 == 1) sum = multiply(power, sum);
    if (left > 1) power = multiply(power, power);
  }
  return sum;
}

}  // namespace taut::msg
