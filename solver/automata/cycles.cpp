#include "automata/cycles.h"

#include <numeric>

namespace taut::automata {
namespace {

constexpr std::uint64_t kEverything = ~std::uint64_t{0};

std::uint64_t bit_of(std::uint32_t clock) {
  return clock < std::numeric_limits<std::uint64_t>::digits ? std::uint64_t{1} << clock : 0;
}

bool is_inner(const CycleArc& arc, std::span<const std::uint32_t> components) {
  return components[arc.from] != 0 && components[arc.from] == components[arc.to];
}

}  // namespace

void ClockUse::add(std::span<const ClockBound> bounds) {
  for (const ClockBound& bound : bounds) {
    if (bound.minus != ClockBound::kZeroClock) continue;
    if (bound.is_upper) bounded |= bit_of(bound.clock);
    if (!bound.is_upper && bound.bound <= DifferenceBound::above(-1)) awaited |= bit_of(bound.clock);
  }
}

void ClockUse::add(std::span<const Reset> resets) {
  for (const auto& [clock, source, offset] : resets) {
    set |= bit_of(clock);
    if (source != Reset::kFromZero || offset != 0) shifted |= bit_of(clock);
  }
}

Cycles::Cycles(std::vector<CycleArc> arcs, std::size_t nodes, Control& control)
    : arcs_(std::move(arcs)), firsts_(nodes + 1), control_(control) {
  drop_if([](const CycleArc& /*arc*/) { return false; });
  keep_accepted();
}

bool Cycles::drop_if(const std::function<bool(const CycleArc&)>& is_dropped) {
  const bool has_dropped = std::erase_if(arcs_, is_dropped) > 0;
  std::ranges::fill(firsts_, 0);
  for (const CycleArc& arc : arcs_) ++firsts_[arc.from + 1];
  std::partial_sum(firsts_.begin(), firsts_.end(), firsts_.begin());
  return has_dropped;
}

explore::Successors Cycles::successors(std::uint64_t unset) const {
  return [this, unset](std::uint32_t node, std::vector<std::uint32_t>& targets) {
    targets.clear();
    for (const CycleArc& arc : arcs_from(node)) {
      if ((arc.use.set & unset) == 0) targets.push_back(arc.to);
    }
  };
}

std::vector<std::uint32_t> Cycles::components(std::uint64_t unset) const {
  std::vector<std::uint32_t> sources;
  for (std::size_t first = 0; first < arcs_.size(); first = firsts_[sources.back() + 1])
    sources.push_back(arcs_[first].from);
  return explore::cyclic_components(firsts_.size() - 1, sources, successors(unset), control_);
}

void Cycles::keep_accepted() {
  components_ = components(0);
  std::vector<std::uint64_t> owed(firsts_.size(), kEverything);
  for (const CycleArc& arc : arcs_) {
    if (is_inner(arc, components_)) owed[components_[arc.from]] &= arc.postponed;
  }
  drop_if([&](const CycleArc& arc) { return !is_inner(arc, components_) || owed[components_[arc.from]] != 0; });
}

std::vector<std::uint64_t> Cycles::clocks_set() const {
  std::vector<std::uint64_t> set(firsts_.size());
  for (const CycleArc& arc : arcs_) set[components_[arc.from]] |= arc.use.set;
  return set;
}

Cycles Cycles::in_endless_time() const {
  for (Cycles kept = *this;; kept.keep_accepted()) {
    const std::vector<std::uint64_t> set = kept.clocks_set();
    if (!kept.drop_if([&](const CycleArc& arc) { return (arc.use.bounded & ~set[kept.components_[arc.from]]) != 0; }))
      return kept;
  }
}

// A run in bounded time that goes on to await a clock stops to set it, and so ends up in a cycle that does not.
Cycles Cycles::in_bounded_time() const {
  ClockUse all;
  for (const CycleArc& arc : arcs_) {
    all.awaited |= arc.use.awaited;
    all.shifted |= arc.use.shifted;
  }
  Cycles kept = *this;
  for (std::uint64_t clocks = all.awaited & ~all.shifted; clocks != 0; clocks &= clocks - 1) {
    const std::uint64_t clock = bit_of(std::countr_zero(clocks));
    const std::vector<std::uint32_t> components = kept.components(clock);
    kept.drop_if([&](const CycleArc& arc) {
      return (arc.use.awaited & clock) != 0 && ((arc.use.set & clock) != 0 || !is_inner(arc, components));
    });
  }
  kept.keep_accepted();
  return kept;
}

std::vector<std::uint32_t> Cycles::first_cycle() const {
  const std::uint32_t start = arcs_.front().from;
  std::uint32_t here = start;
  std::uint64_t owed = kEverything;
  std::uint64_t unset = clocks_set()[components_[start]];
  std::uint64_t bounded = 0;
  std::vector<std::uint32_t> marks;
  const auto take = [&](const CycleArc& arc) {
    here = arc.to;
    owed &= arc.postponed;
    unset &= ~arc.use.set;
    bounded |= arc.use.bounded;
    if (arc.mark) marks.push_back(*arc.mark);
  };
  while (owed != 0 || (bounded & unset) != 0 || here != start) {
    const auto fits = [start, before = owed, due = bounded & unset](const CycleArc& arc) {
      return before == 0 && due == 0 ? arc.to == start : (before & ~arc.postponed) != 0 || (due & arc.use.set) != 0;
    };
    const auto has_one = [&](std::uint32_t node) { return std::ranges::any_of(arcs_from(node), fits); };
    const std::vector<std::uint32_t> path =
        has_one(here) ? std::vector{here} : explore::shortest_path(here, successors(0), has_one, control_);
    for (const std::uint32_t next : std::span(path).subspan(1))
      take(*std::ranges::find(arcs_from(here), next, &CycleArc::to));
    take(*std::ranges::find_if(arcs_from(here), fits));
  }
  return marks;
}

}  // namespace taut::automata
