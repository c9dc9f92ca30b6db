#include "automata/stepper.h"

#include <map>
#include <numeric>
#include <set>

#include "base/assert.h"
#include "explore/digraph.h"

namespace taut::automata {

Tables::Tables(const System& whole, const StaticLimits& clock_limits, Work work, std::vector<std::uint32_t> processes)
    : system(whole), limits(clock_limits), budget(work), members(std::move(processes)) {
  if (members.empty()) {
    members.resize(system.processes.size());
    std::iota(members.begin(), members.end(), 0);
  }
  for (const Process& process : system.processes)
    fields_.emplace_back(packing_.add_up_to(process.locations.size() - 1), 0);
  for (const Variable& array : system.integers) {
    for (std::uint32_t count = 0; count < array.size; ++count)
      fields_.emplace_back(packing_.add_up_to(std::int64_t{array.most} - array.least), array.least);
  }
  TAUT_ASSERT(std::ranges::is_sorted(members));
  find_exits();
  find_progress();
}

void Tables::find_exits() {
  std::set<std::pair<std::uint32_t, std::uint32_t>> synchronised;
  std::multimap<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> by_first_member;
  for (std::uint32_t index = 0; const Sync& sync : system.syncs) {
    for (const Sync::Member& member : sync.members) synchronised.emplace(member.process, member.event);
    if (const auto first = std::ranges::find(sync.members, false, &Sync::Member::is_weak);
        first != sync.members.end()) {
      by_first_member.emplace(std::pair(first->process, first->event), index);
    } else if (std::ranges::count(members, sync.members.front().process) > 0) {
      weak_syncs_.push_back(index);
    }
    ++index;
  }
  for (const Process& process : system.processes) exits_.emplace_back(process.locations.size());
  const auto event_of = [&](std::uint32_t edge) { return system.edges[edge].event; };
  for (std::uint32_t index = 0; const Edge& edge : system.edges) {
    Exits& exits = exits_[edge.process][edge.from];
    if (!synchronised.contains({edge.process, edge.event})) {
      exits.alone.push_back(index++);
      continue;
    }
    const auto same = std::ranges::equal_range(exits.joint, edge.event, {}, event_of);
    for (auto [sync, end] = by_first_member.equal_range({edge.process, edge.event}); sync != end && same.empty();
         ++sync)
      exits.syncs.push_back(sync->second);
    exits.joint.insert(same.end(), index++);
  }
}

void Tables::find_progress() {
  std::vector<std::vector<std::uint32_t>> edges(system.processes.size());
  for (std::uint32_t index = 0; const Edge& edge : system.edges) edges[edge.process].push_back(index++);
  progress_.resize(system.edges.size());
  for (const std::uint32_t process : members) {
    const std::vector<Location>& locations = system.processes[process].locations;
    std::vector<explore::Digraph::Arc> arcs;
    for (const std::uint32_t edge : edges[process])
      arcs.push_back({system.edges[edge].from + 1, system.edges[edge].to + 1});
    for (std::uint32_t index = 0; index < locations.size(); ++index) {
      if (locations[index].is_initial) arcs.push_back({0, index + 1});
    }
    const explore::Digraph shape(locations.size() + 1, arcs);
    std::uint32_t height = 0;
    for (explore::Digraph::Vertex vertex = 0; vertex < shape.size(); ++vertex)
      height = std::max(height, shape.level(vertex));
    for (std::size_t arc = 0; const std::uint32_t edge : edges[process]) {
      progress_[edge] = shape.level(arcs[arc].to) - shape.level(arcs[arc].from) + (shape.is_back(arc) ? height : 0);
      ++arc;
    }
  }
}

std::vector<Values> Tables::initial_states() const {
  std::vector<Values> states(1, Values(system.processes.size()));
  for (const Variable& array : system.integers) states.front().insert(states.front().end(), array.size, array.initial);
  for (const std::uint32_t process : members) {
    for (Values& state : std::exchange(states, {})) {
      for (std::int32_t index = 0; const Location& location : system.processes[process].locations) {
        state[process] = index++;
        if (location.is_initial) states.push_back(state);
      }
      limit("initial-states").check(states.size());
    }
  }
  return states;
}

void Tables::pack(const Values& values, explore::StateWord* state) const {
  std::fill_n(state, width(), 0);
  for (std::size_t index = 0; const auto& [field, least] : fields_)
    state[field.word] |= static_cast<explore::StateWord>(std::int64_t{values[index++]} - least) << field.shift;
}

void Tables::unpack(const explore::StateWord* state, Values& values) const {
  values.resize(fields_.size());
  for (std::size_t index = 0; const auto& [field, least] : fields_)
    values[index++] = static_cast<std::int32_t>(field.get(state) + least);
}

void Stepper::for_each_transition(const Values& from, const std::function<void(const Transition&)>& visit) {
  const auto is_committed = [&](std::uint32_t process) { return tables_.location(from, process).is_committed; };
  const bool has_committed = std::ranges::any_of(tables_.members, is_committed);
  const std::function<void()> offer = [this, &visit] { visit(transition_); };
  const std::function<void()> offer_committed = [&] {
    if (std::ranges::any_of(transition_, [&](std::uint32_t edge) { return is_committed(system_.edges[edge].process); }))
      offer();
  };
  const auto offer_sync = [&](std::uint32_t index) {
    const Sync& sync = system_.syncs[index];
    if (has_committed && std::ranges::none_of(sync.members, is_committed, &Sync::Member::process)) return;
    transition_.clear();
    join(sync, 0, from, has_committed ? offer_committed : offer);
  };
  for (const std::uint32_t process : tables_.members) {
    const Tables::Exits& exits = tables_.exits_[process][from[process]];
    for (const std::uint32_t edge : exits.alone) {
      transition_.assign(1, edge);
      if (!has_committed || is_committed(process)) visit(transition_);
    }
    std::ranges::for_each(exits.syncs, offer_sync);
  }
  std::ranges::for_each(tables_.weak_syncs_, offer_sync);
}

void Stepper::join(const Sync& sync, std::size_t member, const Values& from, const std::function<void()>& offer) {
  if (member == sync.members.size()) return transition_.empty() ? void() : offer();
  const auto& [process, event, is_weak] = sync.members[member];
  const auto edges = std::ranges::equal_range(tables_.exits_[process][from[process]].joint, event, {},
                                              [&](std::uint32_t edge) { return system_.edges[edge].event; });
  if (edges.empty() && is_weak) join(sync, member + 1, from, offer);
  for (const std::uint32_t edge : edges) {
    transition_.push_back(edge);
    join(sync, member + 1, from, offer);
    transition_.pop_back();
  }
}

bool Stepper::add_bounds(const Guard& demanded, std::uint32_t process, const Values& state,
                         std::vector<ClockBound>& bounds) const {
  using Op = Term::Op;
  const std::int32_t* integers = state.data() + system_.processes.size();
  if (!evaluator_.holds(demanded.conditions, integers)) return false;
  for (const auto& [name, comparison, term] : demanded.tests) {
    const std::uint32_t clock = evaluator_.clock(name, integers);
    const std::int64_t constant = evaluator_.clock_constant(term, integers);
    if (comparison != Op::at_least && comparison != Op::greater)
      bounds.push_back({clock, process, true, DifferenceBound::beside(constant, comparison != Op::less)});
    if (comparison != Op::at_most && comparison != Op::less)
      bounds.push_back({clock, process, false, DifferenceBound::beside(-constant, comparison != Op::greater)});
  }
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
    if (!edge.update.empty()) evaluator_.run(edge.update, next.data() + system_.processes.size(), resets);
  }
}

bool Stepper::enter(const Values& state, std::span<const std::uint32_t> processes) {
  invariant.clear();
  time_passes = true;
  return std::ranges::all_of(processes, [&](std::uint32_t process) {
    const Location& location = tables_.location(state, process);
    time_passes = time_passes && !location.is_urgent && !location.is_committed;
    const Guard& demanded = location.invariant;
    return (demanded.conditions.empty() && demanded.tests.empty()) || add_bounds(demanded, process, state, invariant);
  });
}

void ActiveClocks::find(const Values& state) {
  for (; clocks.size() > 1; clocks.pop_back()) places_[clocks.back()] = 0;
  limits.resize(1);
  for (const std::uint32_t process : tables_.members) {
    for (const auto& [clock, own] : tables_.limits.active[process][state[process]]) {
      if (places_[clock] == 0) {
        places_[clock] = clocks.size();
        clocks.push_back(clock);
        limits.push_back(own);
      } else {
        dbm::ClockLimits& all = limits[places_[clock]];
        all = {std::max(all.lower, own.lower), std::max(all.upper, own.upper)};
      }
    }
  }
}

Labels::Labels(const System& system, const std::vector<std::string>& wanted) {
  static_assert(limit("never-labels").most <= 64, "each label has a bit");
  limit("never-labels").check(wanted.size());
  for (const Process& process : system.processes) {
    bits_.emplace_back();
    for (const Location& location : process.locations) {
      std::uint64_t& bits = bits_.back().emplace_back();
      for (std::size_t index = 0; index < wanted.size(); ++index)
        bits |= std::uint64_t{std::ranges::count(location.labels, wanted[index]) > 0} << index;
      all_ |= bits;
    }
  }
  if (const std::size_t missing = std::countr_one(all_); missing < wanted.size())
    throw InputError({}, "no location has the label " + wanted[missing]);
}

}  // namespace taut::automata
