// What every solution of a question meets, under the assumptions made so far.
//
// That is a truth value for some variables and, for each pair of points, an upper bound and some holes that their
// difference cannot lie in. Nothing is propagated unless a step of the proof says so.
#pragma once

#include "base/index_table.h"
#include "verify/cells.h"
#include "verify/question.h"

namespace taut::verify {

// The times that count as solutions. See `grain_for`.
enum class Grain : std::uint8_t { ticks, half_ticks, any };

class Knowledge {
 public:
  // `to - from` lies in the cell `most` or below.
  struct Bound {
    Point from;
    Point to;
    Integer most;
  };

  Knowledge(const Question& question, Grain grain);

  [[nodiscard]] std::size_t variables() const { return variables_.size() - 1; }
  // Whether the assumptions have no solution.
  [[nodiscard]] bool is_absurd() const { return is_absurd_; }
  [[nodiscard]] std::optional<Integer> most(Point from, Point to) const;
  // The cells of this range that `to - from` may still lie in.
  [[nodiscard]] std::vector<Range> possible(Point from, Point to, Range range) const;
  // Whether so many bounds cannot all hold around a cycle, given the sum of their cells and how many are odd.
  [[nodiscard]] bool is_negative(const Integer& sum, std::int64_t odd) const;

  void define(const std::optional<Atom>& atom);
  // From now on the literal brings this bound with it.
  void attach(Literal literal, const Bound& bound);

  void assume(Literal literal);
  void assume(const Bound& bound) { lower(side_of(bound.from, bound.to), bound.most); }
  void assume_absurd() { is_absurd_ = true; }
  // Assumes the one literal of the clause that can still be true. False if there are several.
  [[nodiscard]] bool propagate(std::span<const Literal> clause);

  // Whether `suppose` leads to absurdity. What it has assumed is taken back.
  template <class Suppose>
  bool refutes(Suppose suppose) {
    const std::size_t truths = set_.size();
    const std::size_t bounds = lowered_.size();
    const bool was_absurd = is_absurd_;
    ++depth_;
    suppose();
    --depth_;
    for (; set_.size() > truths; set_.pop_back()) variables_[set_.back()].truth = 0;
    for (; lowered_.size() > bounds; lowered_.pop_back())
      sides_[lowered_.back().first].most = std::move(lowered_.back().second);
    return std::exchange(is_absurd_, was_absurd);
  }

 private:
  // One of the two differences of a pair. The other is its neighbour, at the index that differs in the last bit.
  struct Side {
    Point from;
    Point to;
    std::optional<Integer> most{};
    Cells holes{};
  };
  struct Attached {
    Literal literal;
    std::uint32_t side;
    Integer most;
  };
  struct Variable {
    std::optional<Atom> atom;
    std::uint32_t side = 0;
    int truth = 0;  // the sign of its literal that is true
    std::vector<Attached> attached{};
  };

  [[nodiscard]] std::optional<std::uint32_t> find_side(Point from, Point to) const;
  std::uint32_t side_of(Point from, Point to);
  void lower(std::uint32_t side, Integer most);
  void add_hole(std::uint32_t side, const Range& hole);
  void take_in(std::span<const Literal> clause);

  Grain grain_;
  std::vector<Variable> variables_;
  std::vector<Side> sides_;
  IndexTable pairs_;
  bool is_absurd_ = false;
  int depth_ = 0;  // of `refutes`, which needs these two:
  std::vector<std::size_t> set_;
  std::vector<std::pair<std::uint32_t, std::optional<Integer>>> lowered_;
};

}  // namespace taut::verify
