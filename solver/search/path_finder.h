// Explains an entry of a distance matrix by a path of assumed edges, with as few new literals as possible.
//
// Any path that is short enough will do, so the search goes by the number of literals and not by length. The current
// matrix bounds every earlier distance from below, which prunes all but the few paths that can still arrive in time.
#pragma once

#include <cassert>
#include <vector>

#include "dbm/matrix.h"
#include "search/theory.h"

namespace taut {

class PathFinder {
 public:
  explicit PathFinder(std::size_t points) : arcs_(points), best_(points, kUnreached) {}

  [[nodiscard]] std::uint32_t size() const { return sources_.size(); }

  // A fact has no literal.
  void add(PointId from, PointId to, Ticks weight, Literal literal) {
    arcs_[from].push_back({weight, to, literal, size()});
    sources_.push_back(from);
  }

  void keep(std::size_t count) {
    for (; sources_.size() > count; sources_.pop_back()) arcs_[sources_.back()].pop_back();
  }

  // Appends the negated literals of a path that weighs less than `limit`, among the first `count` edges. One exists.
  template <class Lane>
  void find(const Matrix<Lane>& matrix, Pair ends, Ticks limit, std::uint32_t count, Theory::Marks marks,
            std::vector<Literal>& clause) {
    const Lane* const to_goal = matrix.row(0) + ends.to;
    const std::size_t stride = matrix.stride();
    steps_.assign(1, {0, ends.from, Literal(), 0});
    layer_.assign(1, 0);
    next_layer_.clear();
    std::uint32_t index = 0;
    for (std::size_t head = 0;; ++head) {
      if (head == layer_.size()) {
        assert(!next_layer_.empty());
        layer_.swap(next_layer_);
        next_layer_.clear();
        head = 0;
      }
      index = layer_[head];
      const Step step = steps_[index];
      if (step.point == ends.to) break;
      if (step.length >= best_[step.point]) continue;
      best_[step.point] = step.length;
      for (const Arc& arc : arcs_[step.point]) {
        if (arc.index >= count) break;
        const Ticks length = step.length + arc.weight;
        if (length + to_goal[arc.to * stride] >= limit) continue;
        const bool is_free = !arc.literal.valid() || marks[arc.literal.variable()] != 0;
        (is_free ? layer_ : next_layer_).push_back(steps_.size());
        steps_.push_back({length, arc.to, arc.literal, index});
      }
    }
    for (; index != 0; index = steps_[index].parent) {
      if (steps_[index].literal.valid()) clause.push_back(~steps_[index].literal);
    }
    for (const Step& step : steps_) best_[step.point] = kUnreached;
  }

 private:
  static constexpr Ticks kUnreached = INT64_MAX;

  struct Arc {
    Ticks weight;
    PointId to;
    Literal literal;
    std::uint32_t index;
  };
  struct Step {
    Ticks length;
    PointId point;
    Literal literal;
    std::uint32_t parent;
  };

  std::vector<std::vector<Arc>> arcs_;
  std::vector<PointId> sources_;
  std::vector<Ticks> best_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> layer_;
  std::vector<std::uint32_t> next_layer_;
};

}  // namespace taut
