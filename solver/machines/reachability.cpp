#include "machines/reachability.h"
#include "base/assert.h"

namespace taut::machines {

Reachability::Reachability(const System& system, std::uint32_t capacity, bool is_bounded, Control& control)
    : space_(system, capacity), is_bounded_(is_bounded), states_(space_.width(), control) {
  // Each worker writes its own lists all the time, so they are padded apart.
  constexpr std::size_t kPadding = 64;
  seen_.steps.resize(system.edges.size() + system.faults.size());
  seen_.lengths.resize(space_.queues().size());
  tallies_.assign(control.workers().size(), {seen_, std::vector<explore::StateWord>(space_.width() + kPadding)});
  states_.seed(space_.initial().data());
}

void Reachability::advance() {
  states_.advance([&](explore::StateId id, const explore::StateWord* state, auto& successors, unsigned slot) {
    Seen& seen = tallies_[slot].seen;
    explore::StateWord* const next = tallies_[slot].next.data();
    unsigned flaws = space_.expand(state, next, [&](Step step) {
      successors.add(next);
      ++seen.transitions;
      if (seen.steps[step] == 0) seen.steps[step] = 1;
    });
    for (std::size_t index = 0; const Queue& queue : space_.queues()) {
      std::uint32_t& longest = seen.lengths[index++];
      if (longest < space_.capacity() && queue.length(state) > longest) longest = queue.length(state);
    }
    if (!is_bounded_ && (flaws & (1U << kOverflow)) != 0) flaws &= ~(1U << kStuck);
    for (unsigned rest = flaws; rest != 0; rest &= rest - 1) {
      explore::StateId& first = seen.flaws[std::countr_zero(rest)];
      first = explore::StateId(std::min<std::uint32_t>(first, id));
    }
  });
  std::array<explore::StateId, kFlaws> nearest{};
  for (auto& [own, next] : tallies_) {
    seen_.transitions += std::exchange(own.transitions, 0);
    for (std::size_t flaw = 0; flaw < kFlaws; ++flaw)
      nearest[flaw] = explore::StateId(std::min<std::uint32_t>(nearest[flaw], own.flaws[flaw]));
    std::ranges::transform(own.lengths, seen_.lengths, seen_.lengths.begin(),
                           [](auto a, auto b) { return std::max(a, b); });
  }
  for (std::size_t flaw = 0; flaw < kFlaws; ++flaw) {
    if (!seen_.flaws[flaw].valid()) seen_.flaws[flaw] = nearest[flaw];
  }
}

void Reachability::search(const std::function<bool()>& is_enough) {
  try {
    while (!is_enough() && (stop_ || !states_.complete())) {
      if (stop_) std::rethrow_exception(stop_);
      advance();
    }
  } catch (...) {
    stop_ = std::current_exception();
    throw;
  }
  for (const Tally& tally : tallies_)
    std::ranges::transform(tally.seen.steps, seen_.steps, seen_.steps.begin(), std::bit_or());
}

std::vector<Reachability::Arc> Reachability::arcs_from(explore::StateId id) const {
  std::vector<Arc> arcs;
  std::vector<explore::StateWord> next(space_.width());
  space_.expand(states_[id], next.data(), [&](Step step) { arcs.push_back({step, states_.find(next.data())}); });
  return arcs;
}

evidence::MachineTrace Reachability::trace_along(std::span<const explore::StateId> path,
                                                 std::optional<std::size_t> loop) const {
  evidence::MachineTrace trace{{}, {}, loop};
  for (const explore::StateId id : path) trace.states.push_back(space_.unpack(states_[id]));
  for (std::size_t index = 0; index + 1 < path.size(); ++index) {
    const bool may_progress = !loop || index < *loop;
    const std::vector<Arc> arcs = arcs_from(path[index]);
    const auto taken = std::ranges::find_if(arcs, [&](Arc arc) {
      return arc.to == path[index + 1] && (may_progress || !makes_progress(space_.system(), arc.step));
    });
    TAUT_ASSERT(taken != arcs.end());
    trace.steps.push_back(taken->step);
  }
  return trace;
}

}  // namespace taut::machines
