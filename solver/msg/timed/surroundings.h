// What the rest of a run allows around each move that leaps pass over.
//
// The *surrounding* of a stretch is a relation from its end to its beginning: the pairs of timings that some run has
// there, if the stretch itself demands nothing. That of a leap is its future with its past. If it is K, and a round is
// R, that of one round among n is the sum of R^j K R^i over i + j = n - 1. This is the corner of the nth power of the
// block matrix [R K; 0 R], so it is found by squaring too.
#pragma once

#include "msg/timed/leaps.h"

namespace taut::msg {

class Surroundings {
 public:
  struct Around {
    const Move* move;
    dbm::Federation zones;  // over the move's outputs, and then its inputs
  };

  // The zones are by location. Throws Undecided.
  Surroundings(const Leaps& leaps, std::span<const dbm::Federation> past, std::span<const dbm::Federation> future,
               Control& control);

  [[nodiscard]] const std::vector<Around>& moves() const { return moves_; }
  // The last round that a run begins after a whole one, or leaves the fold after; 0 if there is none. Throws Undecided.
  [[nodiscard]] std::uint64_t last_round(const Fold& fold) const;

 private:
  void surround_leap(const Leaps::Step& leap, const dbm::Relation& around);
  RelationMatrix around_round(const Fold& fold);
  void surround_steps(const Fold& fold);

  const Leaps& leaps_;
  Control& control_;
  RelationAlgebra algebra_;
  std::map<std::pair<const Fold*, Leaps::Kind>, RelationMatrix> around_rounds_;  // from the tail to the gate
  std::vector<Around> moves_;
};

}  // namespace taut::msg
