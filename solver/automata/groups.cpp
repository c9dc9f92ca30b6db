#include "automata/groups.h"

#include <boost/pending/disjoint_sets.hpp>
#include <map>

#include "explore/digraph.h"

namespace taut::automata {
namespace {

class OwnerFinder {
 public:
  explicit OwnerFinder(const System& system)
      : owners{std::vector(system.integers.size(), kNobody), std::vector(system.clocks.size(), kNobody)},
        system_(system) {
    for (const Process& process : system.processes) {
      for (const Location& location : process.locations) {
        position_ = location.position;
        use(location.invariant);
      }
      ++process_;
    }
    for (const Edge& edge : system.edges) {
      process_ = edge.process;
      position_ = edge.position;
      use(edge.guard);
      for_each_statement(edge.update, [&](const Statement& statement) {
        use(statement.value);
        use(statement.target);
        if (statement.kind == Statement::Kind::reset || statement.kind == Statement::Kind::copy) use(statement.clock);
        if (statement.kind == Statement::Kind::copy) use(statement.source);
      });
    }
  }

  Owners owners;

 private:
  void claim(std::uint32_t& owner, const Variable& array) {
    if (owner != kNobody && owner != process_ && !owners.shared)
      owners.shared = {position_, "two processes share " + array.name};
    owner = process_;
  }
  void use(TermId id) {
    if (!id.valid()) return;
    const Term& term = system_.terms[id];
    if (term.op == Term::Op::variable) claim(owners.integers[term.value], system_.integers[term.value]);
    for (const TermId part : {term.a, term.b, term.c}) use(part);
  }
  void use(ClockName name) {
    claim(owners.clocks[name.array], system_.clocks[name.array]);
    use(name.subscript);
  }
  void use(const Guard& guard) {
    for (const TermId condition : guard.conditions) use(condition);
    for (const ClockTest& test : guard.tests) {
      use(test.clock);
      use(test.bound);
    }
  }

  const System& system_;
  std::uint32_t process_ = 0;
  Position position_;
};

bool has_cycle(const System& system) {
  std::vector<std::uint32_t> firsts{1};
  std::vector<explore::Digraph::Arc> arcs;
  for (const Process& process : system.processes) firsts.push_back(firsts.back() + process.locations.size());
  for (const Edge& edge : system.edges) {
    arcs.push_back({0, firsts[edge.process] + edge.from});
    arcs.push_back({firsts[edge.process] + edge.from, firsts[edge.process] + edge.to});
  }
  return explore::Digraph(firsts.back(), std::move(arcs)).has_cycle();
}

bool all_can_wait(const System& system, const StaticLimits& limits) {
  for (std::size_t process = 0; process < system.processes.size(); ++process) {
    for (std::size_t index = 0; const Location& location : system.processes[process].locations) {
      if (!limits.active[process][index++].empty() && location.is_initial) return false;
    }
  }
  return true;
}

}  // namespace

Owners owners_in(const System& system) { return OwnerFinder(system).owners; }

std::optional<Remark> obstacle_to_unfolding(const System& system) {
  for (const Process& process : system.processes) {
    for (const Location& location : process.locations) {
      if (location.is_urgent || location.is_committed)
        return Remark{location.position,
                      "the location " + location.name + (location.is_urgent ? " is urgent" : " is committed")};
    }
  }
  for (const Sync& sync : system.syncs) {
    if (std::ranges::any_of(sync.members, &Sync::Member::is_weak))
      return Remark{sync.position, "a sync has a weak member"};
  }
  return owners_in(system).shared;
}

bool has_concurrent_syncs(const System& system) {
  std::vector<std::size_t> syncs(system.processes.size());
  for (const Sync& sync : system.syncs) {
    for (const Sync::Member& member : sync.members) ++syncs[member.process];
  }
  return syncs.size() > 1 && (system.syncs.empty() || std::ranges::max(syncs) < system.syncs.size());
}

Grouping group_processes(const System& system, const StaticLimits& limits) {
  boost::disjoint_sets_with_storage<> sets(system.processes.size());
  for (const Sync& sync : system.syncs) {
    for (const Sync::Member& member : sync.members)
      sets.union_set(std::size_t{sync.members.front().process}, std::size_t{member.process});
  }
  const bool waits = all_can_wait(system, limits);
  const bool stay_apart = waits || !has_cycle(system);
  std::map<std::size_t, std::size_t> numbers;
  Grouping grouping;
  for (std::size_t process = 0; process < system.processes.size(); ++process) {
    const auto [known, is_new] = numbers.try_emplace(stay_apart ? sets.find_set(process) : 0, numbers.size());
    if (is_new) grouping.groups.emplace_back();
    grouping.groups[known->second].push_back(process);
  }
  grouping.keeps_dates = !waits && grouping.groups.size() > 1;
  return grouping;
}

}  // namespace taut::automata
