// The values of a written set in one network, and timings that show them.
#pragma once

#include "explain/networks.h"
#include "tcsp/schedule.h"

namespace taut::explain {

// By WrittenId. The true values lie between the two.
struct Observed {
  std::vector<IntervalSet> certain;
  std::vector<IntervalSet> possible;
  std::optional<Reason> doubt{};  // why they differ
};

// Demands that one of these uses of the set has one of these values. False, with nothing added, if there is none.
bool demand_some_use(Network& network, std::span<const tcsp::Use> uses, WrittenId written, const IntervalSet& values);

// A timing in which one of these uses of the set has one of these values.
struct Example {
  Pair pair;
  Scenario scenario;  // of the problem's own constraints
  Schedule schedule;

  [[nodiscard]] evidence::Decimal value() const { return {schedule.length(pair), schedule.places}; }
};
std::optional<Example> find_example(const tcsp::Problem& problem, tcsp::Uses uses, WrittenId written,
                                    const IntervalSet& values, Control& control);

// By WrittenId, the values that these uses take in any timing.
std::vector<IntervalSet> values_of(const tcsp::Problem& problem, tcsp::Uses uses, std::size_t written_sets,
                                   tcsp::Method method, Control& control);

// The values of a set that is not empty at one of its ends: the end itself, or the last tick before an open one.
IntervalSet at_end(const IntervalSet& set, Cut end);

}  // namespace taut::explain
