#include "automata/clock_limits.h"

#include <set>

#include "automata/term_range.h"

namespace taut::automata {
namespace {

using LimitMap = std::map<std::uint32_t, dbm::ClockLimits>;

bool raise(LimitMap& map, std::uint32_t clock, dbm::ClockLimits more) {
  if (more.lower < 0 && more.upper < 0) return false;
  dbm::ClockLimits& limits = map[clock];
  const bool rises = more.lower > limits.lower || more.upper > limits.upper;
  limits = {std::max(limits.lower, more.lower), std::max(limits.upper, more.upper)};
  return rises;
}

bool sets_clock(const Statement& statement) {
  return statement.kind == Statement::Kind::reset || statement.kind == Statement::Kind::copy;
}

class LimitFinder {
  using Clocks = std::set<std::uint32_t>;

 public:
  LimitFinder(const System& system, const Interest& interest)
      : system_(system), guesses_(interest.guesses), is_symmetric_(interest.is_symmetric || system.has_priorities()) {
    for (const Statements& routine : system.routines) set_by_routines_.push_back(read_sets(routine));
    for (const Edge& edge : system.edges) set_by_edges_.push_back(read_sets(edge.update));
    add_tests(interest.tests, false, everywhere);
    for (const auto& [clock, limits] : interest.clocks) add(clock, limits, false, everywhere);
    for (const Process& process : system.processes) {
      auto& own = maps.emplace_back(process.locations.size());
      for (std::size_t index = 0; index < own.size(); ++index)
        add_tests(process.locations[index].invariant.tests, false, own[index]);
    }
    // A broadcast also depends on who cannot hear it.
    for (const Edge& edge : system.edges)
      add_tests(edge.guard.tests, system.hears_broadcast(edge), maps[edge.process][edge.from]);
    if (copy_ != nullptr && !differences.empty()) throw Undecided(Doubt::copy_and_difference, copy_->position);
    for (bool rises = true; rises;) {
      rises = false;
      for (std::size_t edge = system.edges.size(); edge-- > 0;) rises = pass_back(edge) || rises;
    }
  }

  std::vector<std::vector<LimitMap>> maps;
  LimitMap everywhere;
  std::set<DifferenceCuts> differences;
  std::int64_t largest = 0;

 private:
  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> clocks_of(Element name) const {
    return system_.reach_of(system_.clocks[name.array], name.subscript);
  }

  // The clocks that the statements set in any case.
  Clocks read_sets(const Statements& statements) {
    Clocks clocks;
    bool may_have_left = false;
    for_each_statement(statements, [&](const Statement& statement) {
      if (statement.kind == Statement::Kind::copy) copy_ = &statement;
      if (!sets_clock(statement)) return;
      largest_set_ = std::max(largest_set_, std::min(range_of(system_, statement.value).most, guesses_.at({})));
    });
    for (auto next = statements.begin(); next != statements.end() && !may_have_left; ++next) {
      if (sets_clock(*next)) {
        if (const auto [first, end] = clocks_of(next->clock); first + 1 == end) clocks.insert(first);
      } else if (next->value.valid() && system_.terms[next->value].op == Term::Op::perform) {
        const Clocks& inner = set_by_routines_[system_.terms[next->value].value];
        clocks.insert(inner.begin(), inner.end());
      }
      const auto note = [&](const Statement& own) {
        may_have_left = may_have_left || own.kind == Statement::Kind::finish;
      };
      note(*next);
      for_each_statement(next->body, note);
      for_each_statement(next->otherwise, note);
    }
    return clocks;
  }

  void add(std::uint32_t clock, dbm::ClockLimits limits, bool is_negated_too, LimitMap& map) {
    const std::int64_t larger = std::max(limits.lower, limits.upper);
    // No deadlock depends on a search's own clock.
    if ((is_symmetric_ && clock < System::elements_of(system_.clocks)) || is_negated_too) limits = {larger, larger};
    largest = std::max(largest, larger);
    raise(map, clock, limits);
    raise(anywhere_, clock, limits);
  }

  void add_tests(std::span<const ClockTest> tests, bool is_negated_too, LimitMap& map) {
    using Op = Term::Op;
    for (const ClockTest& test : tests) {
      const Term& bound = system_.terms[test.bound];
      const std::int64_t most = bound.op == Op::constant ? kLargestClockConstant : guesses_.at(bound.position);
      const TermRange range = range_of(system_, test.bound);
      if (test.minus) {
        const std::set<std::int64_t>* values = bound.op == Op::constant ? nullptr : guesses_.listed_at(bound.position);
        // Its clocks are active even before a value is known.
        add_difference(test,
                       values != nullptr
                           ? TermRange{0, 0}
                           : TermRange{std::clamp(range.least, -most, most), std::clamp(range.most, -most, most)},
                       map);
        for (const std::int64_t value : values != nullptr ? *values : std::set<std::int64_t>())
          add_difference(test, {value, value}, map);
        continue;
      }
      const std::int64_t constant = std::clamp<std::int64_t>(range.most, 0, most);
      const dbm::ClockLimits limits{test.comparison == Op::less || test.comparison == Op::at_most ? -1 : constant,
                                    test.comparison == Op::greater || test.comparison == Op::at_least ? -1 : constant};
      for (auto [clock, end] = clocks_of(test.clock); clock < end; ++clock) add(clock, limits, is_negated_too, map);
    }
  }

  void add_difference(const ClockTest& test, TermRange range, LimitMap& map) {
    using Op = Term::Op;
    const std::int64_t constant = range.extent() + largest_set_;
    for (auto [clock, end] = clocks_of(test.clock); clock < end; ++clock) {
      for (auto [minus, last] = clocks_of(*test.minus); minus < last; ++minus) {
        add(clock, {constant, constant}, true, map);
        add(minus, {constant, constant}, true, map);
        if (test.comparison != Op::less && test.comparison != Op::at_least)
          differences.insert({clock, minus, true, range.least, range.most});
        if (test.comparison != Op::at_most && test.comparison != Op::greater)
          differences.insert({clock, minus, false, range.least, range.most});
      }
    }
  }

  bool pass_back(std::size_t index) {
    const Edge& edge = system_.edges[index];
    LimitMap& before = maps[edge.process][edge.from];
    bool rises = false;
    for (const auto& [clock, limits] : maps[edge.process][edge.to]) {
      if (!set_by_edges_[index].contains(clock)) rises = raise(before, clock, limits) || rises;
    }
    // Any process may go on to test a copy.
    for_each_statement(edge.update, [&](const Statement& statement) {
      if (statement.kind != Statement::Kind::copy) return;
      for (auto [copy, end] = clocks_of(statement.clock); copy < end; ++copy) {
        for (auto [source, last] = clocks_of(statement.source); source < last; ++source) {
          const dbm::ClockLimits limits = anywhere_[copy];
          rises = raise(before, source, limits) || rises;
          rises = raise(anywhere_, source, limits) || rises;
        }
      }
    });
    return rises;
  }

  const System& system_;
  const Guesses& guesses_;
  bool is_symmetric_;  // priorities negate guards
  LimitMap anywhere_;
  std::vector<Clocks> set_by_routines_;
  std::vector<Clocks> set_by_edges_;
  std::int64_t largest_set_ = 0;
  const Statement* copy_ = nullptr;
};

std::vector<ActiveClock> listed(const LimitMap& map) {
  std::vector<ActiveClock> clocks;
  for (const auto& [clock, limits] : map) clocks.push_back({clock, limits});
  return clocks;
}

}  // namespace

StaticLimits::StaticLimits(const System& system, const Interest& interest) : guesses(interest.guesses) {
  const LimitFinder finder(system, interest);
  largest = finder.largest;
  always_active = listed(finder.everywhere);
  differences.assign(finder.differences.begin(), finder.differences.end());
  for (const std::vector<LimitMap>& process : finder.maps)
    std::ranges::transform(process, std::back_inserter(active.emplace_back()), listed);
}

}  // namespace taut::automata
