// The one measure of work, by which every search that may not end decides when to say `unknown`.
//
// Work is counted, never timed, and each search adds it up in an order that does not depend on its threads. So a
// verdict is the same on any machine. A unit is about ten nanoseconds of one core. `Control::budget` says how much
// each search of a run may use.
#pragma once

#include <algorithm>
#include <cstdint>

namespace taut::inline base {

using Work = std::uint64_t;

// A second or two.
inline constexpr Work kUsualBudget = 100'000'000;
inline constexpr Work kEndlessBudget = UINT64_MAX;

// What each kind of step costs.
namespace cost {

inline constexpr Work kComparison = 1;   // of two zones
inline constexpr Work kTransition = 1;   // that is followed, whether or not its target is new
inline constexpr Work kChainStep = 5;    // of a chain of causes, or of a lowered time
inline constexpr Work kConstraint = 12;  // that is copied, or visited once by a solver
inline constexpr Work kState = 100;      // that is stored and expanded

// The successor of a zone, which is closed again.
constexpr Work image(std::size_t points) { return 500 + (2 * points * points * points); }
// Setting up a clause-learning search of this many bounds and variables, and one decision or conflict in it.
constexpr Work formula(std::size_t size) { return 50 * size; }
constexpr Work decision(std::size_t size) { return 100 + size; }

}  // namespace cost

// What is left of one budget.
class Meter {
 public:
  explicit Meter(Work budget) : left_(budget) {}

  void spend(Work work) { left_ -= left_ == kEndlessBudget ? 0 : std::min(left_, work); }
  void grant(Work work) { left_ += std::min(kEndlessBudget - left_, work); }
  [[nodiscard]] Work left() const { return left_; }
  [[nodiscard]] bool is_spent() const { return left_ == 0; }

 private:
  Work left_;
};

}  // namespace taut::inline base
