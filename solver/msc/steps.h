// Timings in which what comes early waits: each point is the latest end of the steps that lead to it.
//
// A step goes from one point to another, and the world picks its length. A receipt has two steps, its message and the
// wait for its participant's previous event. So every time is a maximum of sums.
#pragma once

#include "explain/networks.h"
#include "msc/order.h"

namespace taut::msc {

struct Step {
  enum class Kind : std::uint8_t {
    order,  // takes no time
    wait,   // of a participant, since its previous event
    delay,
    expiry,
    hold,      // the lower end of a `time`, which lengthens a step that has no stated time
    earliest,  // takes no time, and its point is the earliest of such steps' ends
  };

  Kind kind;
  Pair pair;
  IntervalSet lengths = Interval::closed(0, 0);
  WrittenId written{};  // none if it is unstated
  const Event* event = nullptr;

  // Where no length fits there is no timing, and any will do in the search for one.
  [[nodiscard]] Interval hull() const { return lengths.empty() ? Interval::closed(0, 0) : lengths.hull(); }
};

// Steps as a graph over their points.
class StepGraph {
 public:
  // The steps must outlive this. Throws Undecided if they form a cycle.
  StepGraph(std::size_t points, std::span<const Step> steps);

  [[nodiscard]] const Step& operator[](std::uint32_t step) const { return steps_[step]; }
  // Each step leads to a point of a higher rank.
  [[nodiscard]] std::uint32_t rank(PointId point) const { return dag_.rank(point); }
  [[nodiscard]] PointId ranked(std::uint32_t rank) const { return PointId(dag_.sequence()[rank]); }
  // The numbers of the steps that lead to a point. A point without any is free.
  [[nodiscard]] std::span<const std::uint32_t> into(PointId point) const {
    return {into_.data() + starts_[point], into_.data() + starts_[point + 1]};
  }
  [[nodiscard]] bool is_earliest(PointId point) const {
    return !into(point).empty() && steps_[into(point).front()].kind == Step::Kind::earliest;
  }

  // Given the times of the free points and the length of each step, fills in the other times.
  void play(std::span<Int128> times, const std::function<Int128(std::uint32_t)>& length_of) const;

 private:
  std::span<const Step> steps_;
  Dag dag_;
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> into_;
};

// Adds the constraints that make the point to which these steps lead the latest of their ends.
void demand_latest(std::span<const Step> steps, tcsp::Problem& problem);

}  // namespace taut::msc
