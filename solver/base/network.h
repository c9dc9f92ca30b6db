// A temporal constraint network: points in time, and constraints that each offer one or more terms, of which one must
// hold. A term puts the difference of two points in a union of intervals.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/difference.h"

namespace taut::inline base {

using ConstraintId = Id<struct ConstraintTag>;

struct Term {
  Pair pair;
  std::uint32_t first = 0;
  std::uint32_t count = 0;
};

// One interval of one term. A scenario has one for each constraint, which makes it a plain system of bounds.
struct Choice {
  Pair pair;
  Interval values;
};
using Scenario = std::vector<Choice>;

class Network {
 public:
  explicit Network(std::size_t points = 0) : points_(points) {}

  PointId add_point() { return PointId(points_++); }

  // Makes room for so many constraints in all.
  void reserve(std::size_t constraints) {
    starts_.reserve(constraints + 1);
    terms_.reserve(constraints);
    pieces_.reserve(constraints + (constraints / 2));
  }

  // The pieces are those of an IntervalSet.
  ConstraintId add(Pair pair, std::span<const Interval> pieces) {
    starts_.push_back(starts_.back());
    add_alternative(pair, pieces);
    return ConstraintId(size() - 1);
  }
  ConstraintId add(Pair pair, Interval values) { return add(pair, std::span(&values, values.empty() ? 0 : 1)); }
  ConstraintId add(Edge edge) { return add({edge.from, edge.to}, Interval::up_to(edge.bound)); }
  ConstraintId add_order(PointId earlier, PointId later) { return add({earlier, later}, Interval::at_least(0)); }

  // Gives the newest constraint one more term.
  void add_alternative(Pair pair, std::span<const Interval> pieces) {
    terms_.push_back({pair, static_cast<std::uint32_t>(pieces_.size()), static_cast<std::uint32_t>(pieces.size())});
    for (const Interval piece : pieces) pieces_.push_back(piece);
    ++starts_.back();
  }
  void add_alternative(Pair pair, Interval values) { add_alternative(pair, std::span(&values, 1)); }

  // Copies a constraint of another network, with its points renamed.
  template <class Rename>
  void add_copy(const Network& other, ConstraintId constraint, Rename rename) {
    starts_.push_back(starts_.back());
    for (const Term& term : other.terms(constraint)) {
      add_alternative({rename(term.pair.from), rename(term.pair.to)}, other.pieces(term));
    }
  }

  [[nodiscard]] std::size_t points() const { return points_; }
  [[nodiscard]] std::size_t size() const { return starts_.size() - 1; }
  [[nodiscard]] std::span<const Term> terms(ConstraintId constraint) const {
    return {terms_.data() + starts_[constraint], terms_.data() + starts_[constraint + 1]};
  }
  [[nodiscard]] std::span<const Interval> pieces(const Term& term) const {
    return {pieces_.data() + term.first, term.count};
  }
  [[nodiscard]] std::span<const Interval> all_pieces() const { return pieces_; }

  // Whether the constraint leaves nothing to choose: one term with one interval.
  [[nodiscard]] bool is_simple(ConstraintId constraint) const {
    return terms(constraint).size() == 1 && terms(constraint).front().count == 1;
  }
  [[nodiscard]] bool is_simple() const;
  // The one interval that every choice of the constraint implies. For a simple constraint, that is all it says.
  [[nodiscard]] Choice hull(ConstraintId constraint) const;
  [[nodiscard]] Scenario hulls() const;
  // No path through the network's bounds sums to more than this.
  [[nodiscard]] Int128 extent() const;

 private:
  std::size_t points_;
  std::vector<std::uint32_t> starts_{0};
  std::vector<Term> terms_;
  std::vector<Interval> pieces_;
};

// Whether every finite end belongs to its interval.
bool all_closed(std::span<const Interval> pieces);
// The largest magnitude of a finite end.
Ticks largest_end(std::span<const Interval> pieces);

}  // namespace taut::inline base
