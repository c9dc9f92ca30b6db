// Explains an entry of a distance matrix by a path of assumed edges, with few new literals.
//
// Any path that is short enough will do, so the search goes by the number of literals and not by length. The current
// matrix bounds every earlier distance from below, which prunes all but the few paths that can still arrive in time.
#pragma once

#include <cassert>
#include <vector>

#include "dbm/matrix.h"
#include "search/theory.h"

namespace taut::search {

class PathFinder {
 public:
  explicit PathFinder(std::size_t points) : arcs_(points), best_(points, kUnreached) {}

  struct Entered {
    Pair ends;
    Ticks weight;
    Literal literal;
  };

  [[nodiscard]] std::uint32_t size() const { return entered_.size(); }
  [[nodiscard]] Entered edge(std::uint32_t index) const { return entered_[index]; }

  // A fact has no literal.
  void add(PointId from, PointId to, Ticks weight, Literal literal) {
    arcs_[from].push_back({weight, to, literal, size()});
    entered_.push_back({{from, to}, weight, literal});
  }

  void keep(std::size_t count) {
    for (; entered_.size() > count; entered_.pop_back()) arcs_[entered_.back().ends.from].pop_back();
  }

  // Appends the negated literals of a path that weighs less than `limit`, among the first `count` edges. One exists.
  // Returns its weight. `walk` gets its points.
  template <class Lane>
  Ticks find(const dbm::Matrix<Lane>& matrix, Pair ends, Ticks limit, std::uint32_t count, Theory::Marks marks,
             std::vector<Literal>& clause, std::vector<PointId>* walk) {
    if (walk != nullptr) walk->push_back(ends.from);
    if (ends.from == ends.to) return 0;
    steps_.assign(1, {0, ends.from, Literal(), 0});
    layer_.assign(1, 0);
    next_layer_.clear();
    const Goal<Lane> goal{ends.to, matrix.row(0) + ends.to, matrix.stride(), limit, count, marks};
    for (std::size_t head = 0; steps_.back().point != ends.to; ++head) {
      if (head == layer_.size()) {
        assert(!next_layer_.empty());
        layer_.swap(next_layer_);
        next_layer_.clear();
        head = 0;
      }
      extend(layer_[head], goal);
    }
    for (std::uint32_t index = steps_.size() - 1; index != 0; index = steps_[index].parent) {
      if (steps_[index].literal.valid()) clause.push_back(~steps_[index].literal);
    }
    if (walk != nullptr) append_points(*walk);
    for (const Step& step : steps_) best_[step.point] = kUnreached;
    return steps_.back().length;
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

  template <class Lane>
  struct Goal {
    PointId point;
    const Lane* distances;  // to it, `stride` apart
    std::size_t stride;
    Ticks limit;
    std::uint32_t edges;
    Theory::Marks marks;
  };

  void append_points(std::vector<PointId>& walk) const {
    const std::size_t before = walk.size();
    for (std::uint32_t index = steps_.size() - 1; index != 0; index = steps_[index].parent)
      walk.push_back(steps_[index].point);
    std::ranges::reverse(std::span(walk).subspan(before));
  }

  // Stops at a step that reaches the goal. A layer holds the steps with one number of new literals.
  template <class Lane>
  void extend(std::uint32_t index, const Goal<Lane>& goal) {
    constexpr std::size_t kWord = 64;
    const Step step = steps_[index];
    if (step.length >= best_[step.point]) return;
    best_[step.point] = step.length;
    std::span<const Arc> arcs = arcs_[step.point];
    while (!arcs.empty() && arcs.back().index >= goal.edges) arcs = arcs.first(arcs.size() - 1);
    for (std::size_t base = 0; base < arcs.size(); base += kWord) {
      // Few arcs pass, and which do cannot be predicted, so they are picked out without branches.
      std::uint64_t passing = 0;
      for (std::size_t next = std::min(arcs.size(), base + kWord); next-- > base;) {
        const Arc& arc = arcs[next];
        const Ticks longest = std::min(best_[arc.to], goal.limit - goal.distances[arc.to * goal.stride]);
        passing += passing + (step.length + arc.weight < longest ? 1 : 0);
      }
      for (; passing != 0; passing &= passing - 1) {
        const Arc& arc = arcs[base + std::countr_zero(passing)];
        const bool is_free = !arc.literal.valid() || goal.marks[arc.literal.variable()] != 0;
        (is_free ? layer_ : next_layer_).push_back(steps_.size());
        steps_.push_back({step.length + arc.weight, arc.to, arc.literal, index});
        if (arc.to == goal.point) return;
      }
    }
  }

  std::vector<std::vector<Arc>> arcs_;
  std::vector<Entered> entered_;
  std::vector<Ticks> best_;
  std::vector<Step> steps_;
  std::vector<std::uint32_t> layer_;
  std::vector<std::uint32_t> next_layer_;
};

}  // namespace taut::search
