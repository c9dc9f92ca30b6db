#include "automata/tables.h"

#include <map>
#include <numeric>
#include <set>

#include "base/assert.h"
#include "explore/digraph.h"

namespace taut::automata {

Tables::Tables(const System& whole, const StaticLimits& clock_limits, Work work, std::vector<std::uint32_t> processes)
    : system(whole),
      limits(clock_limits),
      budget(work),
      members(std::move(processes)),
      has_priorities(whole.has_priorities()),
      is_plain(!has_priorities && limits.differences.empty()),
      listeners_(System::elements_of(whole.channels)) {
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
  stays_.resize(system.processes.size());
  for (const std::uint32_t process : members) {
    for (const Location& own : system.processes[process].locations) stays_[process].push_back(stay_in(own, process));
  }
  find_exits();
  find_progress();
}

Tables::Stay Tables::stay_in(const Location& location, std::uint32_t process) const {
  Stay stay{.is_fixed = location.invariant.conditions.empty(),
            .stops_time = location.is_urgent || location.is_committed};
  for (const ClockTest& test : location.invariant.tests) {
    const Term& bound = system.terms[test.bound];
    const Variable& array = system.clocks[test.clock.array];
    const auto [first, end] = system.reach_of(array, test.clock.subscript);
    // A subscript of an array of one may be in error.
    const bool is_one_clock = !test.clock.subscript.valid() || (end == first + 1 && array.size > 1);
    stay.is_fixed = stay.is_fixed && is_one_clock && !test.when.valid() && !test.minus &&
                    bound.op == Term::Op::constant && bound.value >= 0 && bound.value <= kLargestClockConstant;
    if (stay.is_fixed) add_comparison({first, process, true, kZero}, test.comparison, bound.value, stay.invariant);
  }
  if (!stay.is_fixed) stay.invariant.clear();
  return stay;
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
    if (edge.role != Edge::Role::none) {
      add_channel_edge(index++);
      continue;
    }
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
  for (std::vector<Exits>& process : exits_) {
    for (Exits& exits : process) std::ranges::stable_sort(exits.receiving, {}, &Receiver::channel);
  }
  for (std::vector<std::uint32_t>& processes : listeners_) {
    std::ranges::sort(processes);
    processes.erase(std::ranges::unique(processes).begin(), processes.end());
  }
}

void Tables::add_channel_edge(std::uint32_t index) {
  const Edge& edge = system.edges[index];
  const Channels& array = system.channels[edge.channel.array];
  Exits& exits = exits_[edge.process][edge.from];
  if (edge.role == Edge::Role::sends) {
    exits.sending.push_back(index);
    if (array.is_urgent) exits.urging.push_back(index);
    has_urgent_sends_ = has_urgent_sends_ || array.is_urgent;
    return;
  }
  is_plain = is_plain && (!array.is_broadcast || edge.guard.tests.empty());
  const auto [first, end] = system.reach_of(array, edge.channel.subscript);
  // The subscript of an array of one may still be in error.
  if (first + 1 == end && (!edge.channel.subscript.valid() || array.size > 1)) {
    exits.receiving.push_back({first, index});
  } else {
    exits.listening.push_back(index);
  }
  for (std::vector<std::uint32_t>& processes : std::span(listeners_).subspan(first, end - first)) {
    if (processes.empty() || processes.back() != edge.process) processes.push_back(edge.process);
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
  for (const Variable& array : system.integers) std::ranges::copy(array.initial, std::back_inserter(states.front()));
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
  // A word is gathered in a register. Its fields follow each other, but one without bits may name any word.
  explore::StateWord bits = 0;
  std::uint32_t word = 0;
  for (const std::int32_t* value = values.data(); const auto& [field, least] : fields_) {
    if (field.word > word) state[word++] = std::exchange(bits, 0);
    bits |= static_cast<explore::StateWord>(std::int64_t{*value++} - least) << field.shift;
  }
  state[word] = bits;
}

void Tables::unpack(const explore::StateWord* state, Values& values) const {
  values.resize(fields_.size());
  for (std::size_t index = 0; const auto& [field, least] : fields_)
    values[index++] = static_cast<std::int32_t>(field.get(state) + least);
}

void ActiveClocks::find(const Values& state) {
  for (; clocks.size() > 1; clocks.pop_back()) places_[clocks.back()] = 0;
  limits.resize(1);
  const auto add = [&](const std::vector<ActiveClock>& more) {
    for (const auto& [clock, own] : more) {
      if (places_[clock] == 0) {
        places_[clock] = clocks.size();
        clocks.push_back(clock);
        limits.push_back(own);
      } else {
        dbm::ClockLimits& all = limits[places_[clock]];
        all = {std::max(all.lower, own.lower), std::max(all.upper, own.upper)};
      }
    }
  };
  for (const std::uint32_t process : tables_.members) add(tables_.limits.active[process][state[process]]);
  add(tables_.limits.always_active);
  limit("zone-clocks").check(clocks.size() - 1);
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
