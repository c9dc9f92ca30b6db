#include "automata/stepper.h"

namespace taut::automata {

template <class Take>
void Stepper::attempt(const Take& take) {
  try {
    take();
  } catch (const StepError& error) {
    keep_first(fault, error.fault);
  }
}

void Stepper::for_each_enabled(const Values& from, const Visit& visit) {
  const auto is_held = [&](std::uint32_t process) { return is_committed(from, process); };
  committed_.clear();
  std::ranges::copy_if(tables_.members, std::back_inserter(committed_), is_held);
  is_stopped_ = false;
  fault.reset();
  declined.clear();
  const auto offer_sync = [&](std::uint32_t index) {
    const Sync& sync = system_.syncs[index];
    if (!committed_.empty() && std::ranges::none_of(sync.members, is_held, &Sync::Member::process)) return;
    transition_.clear();
    join(sync, 0, from, visit);
  };
  for (const std::uint32_t process : tables_.members) {
    if (is_stopped_) return;
    const Tables::Exits& exits = tables_.exits_[process][from[process]];
    const bool may_move = committed_.empty() || is_held(process);
    for (const std::uint32_t edge : may_move ? exits.alone : std::span<const std::uint32_t>()) {
      transition_.assign(1, edge);
      attempt([&] { is_enabled(from, transition_) ? visit(transition_) : void(); });
    }
    for (const std::uint32_t edge : exits.sending) {
      // A guard that cannot matter is not evaluated, since integers are often out of step while a process is committed.
      if (may_move || is_heard_by_committed(from, system_.edges[edge])) attempt([&] { send(from, edge, visit); });
    }
    std::ranges::for_each(exits.syncs, offer_sync);
  }
  std::ranges::for_each(tables_.weak_syncs_, offer_sync);
}

bool Stepper::moves_committed(const Values& from) const {
  return std::ranges::any_of(transition_,
                             [&](std::uint32_t edge) { return is_committed(from, system_.edges[edge].process); });
}

void Stepper::join(const Sync& sync, std::size_t member, const Values& from, const Visit& visit) {
  if (member == sync.members.size()) {
    if (transition_.empty() || (!committed_.empty() && !moves_committed(from))) return;
    return attempt([&] { is_enabled(from, transition_) ? visit(transition_) : void(); });
  }
  const auto& [process, event, is_weak] = sync.members[member];
  const auto edges = std::ranges::equal_range(tables_.exits_[process][from[process]].joint, event, {},
                                              [&](std::uint32_t edge) { return system_.edges[edge].event; });
  if (edges.empty() && is_weak) join(sync, member + 1, from, visit);
  for (const std::uint32_t edge : edges) {
    transition_.push_back(edge);
    join(sync, member + 1, from, visit);
    transition_.pop_back();
  }
}

bool Stepper::is_heard_by_committed(const Values& from, const Edge& sender) const {
  const auto is_on_array = [&](std::uint32_t edge) {
    return system_.edges[edge].channel.array == sender.channel.array;
  };
  return std::ranges::any_of(committed_, [&](std::uint32_t process) {
    const Tables::Exits& exits = tables_.exits_[process][from[process]];
    return std::ranges::any_of(exits.listening, is_on_array) ||
           std::ranges::any_of(exits.receiving, is_on_array, &Tables::Receiver::edge);
  });
}

// An edge's guard comes before its channel, whose subscript it often protects.
template <class Hear>
void Stepper::for_each_receiver(const Values& state, std::uint32_t process, std::uint32_t channel,
                                const Hear& hear) const {
  const Tables::Exits& exits = tables_.exits_[process][state[process]];
  const auto is_allowed = [&](const Edge& edge) { return evaluator.holds(edge.guard.conditions, integers(state)); };
  for (const auto& receiver : std::ranges::equal_range(exits.receiving, channel, {}, &Tables::Receiver::channel)) {
    if (is_allowed(system_.edges[receiver.edge])) hear(receiver.edge);
  }
  for (const std::uint32_t index : exits.listening) {
    const Edge& edge = system_.edges[index];
    const Channels& array = system_.channels[edge.channel.array];
    if (channel - array.first < array.size && is_allowed(edge) &&
        evaluator.channel(edge.channel, integers(state)) == channel)
      hear(index);
  }
}

void Stepper::send(const Values& from, std::uint32_t index, const Visit& visit) {
  const Edge& sender = system_.edges[index];
  transition_.assign(1, index);
  if (!is_enabled(from, transition_)) return;
  const std::uint32_t channel = evaluator.channel(sender.channel, integers(from));
  const bool is_broadcast = system_.channels[sender.channel.array].is_broadcast;
  const bool needs_committed = !committed_.empty() && !is_broadcast && !is_committed(from, sender.process);
  offers_.clear();
  offered_.clear();
  for (const std::uint32_t process : tables_.listeners_[channel]) {
    if (process == sender.process || (needs_committed && !is_committed(from, process))) continue;
    for_each_receiver(from, process, channel, [&](std::uint32_t edge) {
      const auto first = static_cast<std::uint32_t>(offered_.size());
      for (const ClockTest& test : system_.edges[edge].guard.tests) add_test(test, process, from, offered_);
      offers_.push_back({edge, first, static_cast<std::uint32_t>(offered_.size())});
    });
  }
  if (is_broadcast) return gather(offers_, from, visit);
  const std::size_t own = guard.size();
  for (const auto& [edge, first, end] : offers_) {
    transition_.resize(1);
    transition_.push_back(edge);
    guard.resize(own);
    guard.insert(guard.end(), offered_.begin() + first, offered_.begin() + end);
    attempt([&] { visit(transition_); });
  }
}

// Each process takes one of its offers. It stays out only where none of their guards holds.
void Stepper::gather(std::span<const Offer> offers, const Values& from, const Visit& visit) {
  if (offers.empty()) {
    if (committed_.empty() || moves_committed(from)) attempt([&] { visit(transition_); });
    return;
  }
  const auto process_of = [&](const Offer& offer) { return system_.edges[offer.edge].process; };
  const std::span own(offers.begin(), std::ranges::upper_bound(offers, process_of(offers.front()), {}, process_of));
  const auto go_on = [&](bool tests_clocks) {
    const auto rest = [&] { gather(offers.subspan(own.size()), from, visit); };
    tests_clocks&& prune ? prune(rest) : rest();
  };
  const std::size_t before = guard.size();
  for (const auto& [edge, first, end] : own) {
    transition_.push_back(edge);
    guard.insert(guard.end(), offered_.begin() + first, offered_.begin() + end);
    go_on(first != end);
    guard.resize(before);
    transition_.pop_back();
  }
  if (std::ranges::any_of(own, [](const Offer& offer) { return offer.first == offer.end; })) return;
  for (const Offer& offer : own) declined.emplace_back(offered_.begin() + offer.first, offered_.begin() + offer.end);
  go_on(true);
  declined.resize(declined.size() - own.size());
}

void Stepper::add_test(const ClockTest& test, std::uint32_t process, const Values& state, ClockBounds& bounds) const {
  using Op = Term::Op;
  if (!evaluator.applies(test, integers(state))) return;
  const std::uint32_t clock = evaluator.clock(test.clock, integers(state));
  const std::uint32_t minus = test.minus ? evaluator.clock(*test.minus, integers(state)) : ClockBound::kZeroClock;
  std::int64_t constant = evaluator.clock_constant(test.bound, integers(state));
  // To a clock all negative numbers are alike, and this one fits any lane.
  if (!test.minus) constant = std::max<std::int64_t>(constant, -1);
  const Guesses& guesses = tables_.limits.guesses;
  if (const Term& term = system_.terms[test.bound]; term.op != Op::constant)
    test.minus ? guesses.check_difference(constant, term.position) : guesses.check(constant, term.position);
  add_comparison({clock, process, true, kZero, minus}, test.comparison, constant, bounds);
}

bool Stepper::add_bounds(const Guard& demanded, std::uint32_t process, const Values& state, ClockBounds& bounds) const {
  if (!evaluator.holds(demanded.conditions, integers(state))) return false;
  for (const ClockTest& test : demanded.tests) add_test(test, process, state, bounds);
  return true;
}

bool Stepper::is_enabled(const Values& from, const Transition& transition) {
  guard.clear();
  return std::ranges::all_of(transition, [&](std::uint32_t edge) {
    return add_bounds(system_.edges[edge].guard, system_.edges[edge].process, from, guard);
  });
}

void Stepper::fire(const Values& from, const Transition& transition) {
  next = from;
  resets.clear();
  for (const std::uint32_t index : transition) {
    const Edge& edge = system_.edges[index];
    next[edge.process] = static_cast<std::int32_t>(edge.to);
    if (!edge.update.empty()) evaluator.run(edge.update, next.data() + system_.processes.size(), resets);
  }
  if (tables_.limits.differences.empty()) return;
  for (const Reset& change : resets) tables_.limits.guesses.check(change.offset, {});
}

bool Stepper::enter(const Values& state, std::span<const std::uint32_t> processes) {
  invariant.clear();
  time_passes = true;
  for (const std::uint32_t process : processes) {
    const Tables::Stay& stay = tables_.stays_[process][state[process]];
    time_passes = time_passes && !stay.stops_time;
    for (const ClockBound& bound : stay.invariant) invariant.push_back(bound);
    if (!stay.is_fixed && !add_bounds(tables_.location(state, process).invariant, process, state, invariant))
      return false;
  }
  time_passes = time_passes && !(tables_.has_urgent_sends_ && has_urgent_step(state));
  return true;
}

// No edge on an urgent channel tests a clock.
bool Stepper::has_urgent_step(const Values& state) const {
  for (const std::uint32_t process : tables_.members) {
    for (const std::uint32_t index : tables_.exits_[process][state[process]].urging) {
      const Edge& sender = system_.edges[index];
      if (!evaluator.holds(sender.guard.conditions, integers(state))) continue;
      bool is_heard = system_.channels[sender.channel.array].is_broadcast;
      const std::uint32_t channel = evaluator.channel(sender.channel, integers(state));
      for (const std::uint32_t other : tables_.listeners_[channel]) {
        if (other != process && !is_heard)
          for_each_receiver(state, other, channel, [&](std::uint32_t /*edge*/) { is_heard = true; });
      }
      if (is_heard) return true;
    }
  }
  return false;
}

std::pair<std::uint32_t, std::uint32_t> Stepper::priority(const Values& from, const Transition& transition) const {
  std::pair priority(system_.usual_priority, 0U);
  if (const Edge& first = system_.edges[transition.front()]; first.role == Edge::Role::sends) {
    const Channels& array = system_.channels[first.channel.array];
    priority.first = array.priorities[evaluator.channel(first.channel, integers(from)) - array.first];
  }
  for (const std::uint32_t edge : transition)
    priority.second = std::max(priority.second, system_.processes[system_.edges[edge].process].priority);
  return priority;
}

}  // namespace taut::automata
