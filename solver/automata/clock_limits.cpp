#include "automata/clock_limits.h"

#include <map>
#include <ranges>

#include "automata/evaluator.h"

namespace taut::automata {
namespace {

using LimitMap = std::map<std::uint32_t, dbm::ClockLimits>;

// No smaller than the magnitude of any value that the term can have.
Int128 extent_of(const System& system, TermId id) {
  constexpr Int128 kEndless = limit("automata-number").most;
  const Term& term = system.terms[id];
  const auto of = [&](TermId part) { return extent_of(system, part); };
  switch (term.op) {
    case Term::Op::constant:
      return magnitude(term.value);
    case Term::Op::variable:
      return std::max(magnitude<Int128>(system.integers[term.value].least),
                      magnitude<Int128>(system.integers[term.value].most));
    case Term::Op::local:
      return kEndless;
    case Term::Op::add:
    case Term::Op::subtract:
      return std::min(kEndless, of(term.a) + of(term.b));
    case Term::Op::multiply:
      return std::min(kEndless, of(term.a) * of(term.b));
    case Term::Op::divide:
      return of(term.a);
    case Term::Op::remainder:
      return std::min(of(term.a), of(term.b));
    case Term::Op::choose:
      return std::max(of(term.b), of(term.c));
    default:
      return 1;
  }
}

// The first and one past the last clock that the name can stand for.
std::pair<std::uint32_t, std::uint32_t> clocks_of(const System& system, ClockName name) {
  const Variable& array = system.clocks[name.array];
  if (name.subscript.valid()) {
    const Term& term = system.terms[name.subscript];
    if (term.op == Term::Op::constant && term.value >= 0 && term.value < array.size)
      return {array.first + term.value, array.first + term.value + 1};
  }
  return {array.first, array.first + array.size};
}

bool raise(LimitMap& map, std::uint32_t clock, dbm::ClockLimits more) {
  if (more.lower < 0 && more.upper < 0) return false;
  dbm::ClockLimits& limits = map[clock];
  const bool rises = more.lower > limits.lower || more.upper > limits.upper;
  limits = {std::max(limits.lower, more.lower), std::max(limits.upper, more.upper)};
  return rises;
}

class LimitFinder {
 public:
  explicit LimitFinder(const System& system) : system_(system) {
    for (const Process& process : system.processes) {
      auto& own = maps.emplace_back(process.locations.size());
      for (std::size_t index = 0; index < own.size(); ++index)
        add_tests(process.locations[index].invariant, own[index]);
    }
    for (const Edge& edge : system.edges) {
      add_tests(edge.guard, maps[edge.process][edge.from]);
      for_each_statement(edge.update, [&](const Statement& statement) {
        if (statement.kind == Statement::Kind::reset || statement.kind == Statement::Kind::copy)
          constant(statement.value);
      });
    }
    for (bool rises = true; rises;) {
      rises = false;
      for (const Edge& edge : std::views::reverse(system.edges)) rises = pass_back(edge) || rises;
    }
  }

  std::vector<std::vector<LimitMap>> maps;
  std::int64_t largest = 0;

 private:
  std::int64_t constant(TermId id) {
    const auto extent = static_cast<std::int64_t>(std::min<Int128>(extent_of(system_, id), kLargestClockConstant));
    largest = std::max(largest, extent);
    return extent;
  }

  void add_tests(const Guard& guard, LimitMap& map) {
    for (const auto& [name, comparison, bound] : guard.tests) {
      const std::int64_t largest_value = constant(bound);
      const bool is_upper = comparison == Term::Op::less || comparison == Term::Op::at_most;
      const dbm::ClockLimits limits{is_upper ? -1 : largest_value,
                                    is_upper || comparison == Term::Op::equal ? largest_value : -1};
      for (auto [clock, end] = clocks_of(system_, name); clock < end; ++clock) {
        raise(map, clock, limits);
        raise(anywhere_, clock, limits);
      }
    }
  }

  bool pass_back(const Edge& edge) {
    LimitMap& before = maps[edge.process][edge.from];
    bool rises = false;
    for (const auto& [clock, limits] : LimitMap(maps[edge.process][edge.to])) {
      const bool is_set = std::ranges::any_of(edge.update, [&, id = clock](const Statement& statement) {
        return (statement.kind == Statement::Kind::reset || statement.kind == Statement::Kind::copy) &&
               clocks_of(system_, statement.clock) == std::pair(id, id + 1);
      });
      if (!is_set) rises = raise(before, clock, limits) || rises;
    }
    // Any process may go on to test a copy.
    for_each_statement(edge.update, [&](const Statement& statement) {
      if (statement.kind != Statement::Kind::copy) return;
      for (auto [copy, end] = clocks_of(system_, statement.clock); copy < end; ++copy) {
        for (auto [source, last] = clocks_of(system_, statement.source); source < last; ++source) {
          const dbm::ClockLimits limits = anywhere_[copy];
          rises = raise(before, source, limits) || rises;
          rises = raise(anywhere_, source, limits) || rises;
        }
      }
    });
    return rises;
  }

  const System& system_;
  LimitMap anywhere_;
};

}  // namespace

StaticLimits::StaticLimits(const System& system) {
  const LimitFinder finder(system);
  largest = finder.largest;
  for (const std::vector<LimitMap>& process : finder.maps) {
    active.emplace_back();
    for (const LimitMap& location : process) {
      active.back().emplace_back();
      for (const auto& [clock, limits] : location) active.back().back().push_back({clock, limits});
    }
  }
}

}  // namespace taut::automata
