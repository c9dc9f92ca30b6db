// Which arcs of a graph an accepted run may take again and again, as far as that shows without zones.
//
// Such arcs lie in one strong component, in which nothing is postponed by all. If time diverges, then a clock that is
// bounded from above again and again is also set again and again. If it does not, no clock can go from 0 to 1 again and
// again. So each filter keeps all arcs of the runs of its kind, and perhaps more.
#pragma once

#include "automata/stepper.h"
#include "explore/lasso.h"

namespace taut::automata {

// What a step does with the clocks. Only the first 64 have a bit, so the others filter nothing.
struct ClockUse {
  // Of its guard, or of the invariant before it. To leave some out only filters less.
  void add(std::span<const ClockBound> bounds);
  void add(std::span<const Reset> resets);
  friend bool operator==(const ClockUse&, const ClockUse&) = default;

  std::uint64_t bounded = 0;  // from above
  std::uint64_t awaited = 0;  // to be 1 or more
  std::uint64_t set = 0;
  std::uint64_t shifted = 0;  // set to anything but 0
};

struct CycleArc {
  std::uint32_t from = 0;
  std::uint32_t to = 0;
  std::optional<std::uint32_t> mark{};  // none unless it is a step
  std::uint64_t postponed = 0;
  ClockUse use{};
};

class Cycles {
 public:
  // The arcs are in the order of their sources. It keeps those of the components that postpone nothing for ever.
  Cycles(std::vector<CycleArc> arcs, std::size_t nodes, Control& control);

  [[nodiscard]] Cycles in_endless_time() const;
  [[nodiscard]] Cycles in_bounded_time() const;

  [[nodiscard]] std::span<const CycleArc> arcs() const { return arcs_; }
  // The marks of a short cycle from the source of the first arc, which postpones nothing for ever. It sets each clock
  // that it bounds, where its component does.
  [[nodiscard]] std::vector<std::uint32_t> first_cycle() const;

 private:
  [[nodiscard]] std::span<const CycleArc> arcs_from(std::uint32_t node) const {
    return std::span(arcs_).subspan(firsts_[node], firsts_[node + 1] - firsts_[node]);
  }
  // By the arcs that set none of these clocks.
  [[nodiscard]] explore::Successors successors(std::uint64_t unset) const;
  [[nodiscard]] std::vector<std::uint32_t> components(std::uint64_t unset) const;
  // By component, the clocks that it sets.
  [[nodiscard]] std::vector<std::uint64_t> clocks_set() const;
  // True if there were any.
  bool drop_if(const std::function<bool(const CycleArc&)>& is_dropped);
  void keep_accepted();

  std::vector<CycleArc> arcs_;
  std::vector<std::size_t> firsts_;  // of each node's arcs
  std::vector<std::uint32_t> components_;
  Control& control_;
};

}  // namespace taut::automata
