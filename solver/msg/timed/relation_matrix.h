// Relations between the locations of an automaton, as a matrix whose product is composition and whose sum is union.
#pragma once

#include "msg/timed/counting.h"

namespace taut::msg {

// By the locations of the inputs and of the outputs. No entry is empty.
using RelationMatrix = std::map<std::pair<Automaton::Location, Automaton::Location>, dbm::Relation>;

// All is exact. Each operation throws Undecided if an entry gets too many pieces, or the budget of work runs out.
class RelationAlgebra {
 public:
  RelationAlgebra(Position position, Control& control) : position_(position), control_(control) {}

  void add(RelationMatrix& sum, const RelationMatrix& more) const;
  RelationMatrix product(const RelationMatrix& first, const RelationMatrix& second);
  RelationMatrix sum_of_powers(const RelationMatrix& round, Counting::Range range);

 private:
  void add(dbm::Relation& sum, dbm::Zone piece) const;

  Position position_;
  Control& control_;
  Work work_ = 0;
};

}  // namespace taut::msg
