// What explanations ask of any model: a network that shows a value of one of its written sets.
#pragma once

#include <memory>

#include "explain/networks.h"
#include "tcsp/schedule.h"

namespace taut::explain {

// By WrittenId. The true values lie between the two.
struct Observed {
  std::vector<IntervalSet> certain;
  std::vector<IntervalSet> possible;
  std::string doubt{};  // why they differ
};

// One network of a model: all of it, or that of one run.
struct Specimen {
  tcsp::Problem problem;
  std::vector<tcsp::NamedPoint> points;
  evidence::Evidence frame{};  // has the run's path

  // A difference that the set is about, and a scenario in which it has one of these values.
  struct Sighting {
    Pair pair;
    std::vector<evidence::Moment> schedule;
    std::string value;
  };
  [[nodiscard]] std::optional<Sighting> sight(WrittenId written, const IntervalSet& values, const tcsp::Naming& naming,
                                              Control& control) const;
};

class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  // A specimen that may show one of these values of a constraint. Null if none is found.
  virtual std::shared_ptr<const Specimen> find(WrittenId written, const IntervalSet& values) = 0;
};

std::unique_ptr<Observer> observe_specimen(Specimen specimen, Control& control);

// Demands that one of these uses of the set has one of these values. False, with nothing added, if there is none.
bool demand_some_use(Network& network, std::span<const tcsp::Use> uses, WrittenId written, const IntervalSet& values);

// A timing in which one of these uses of the set has one of these values.
struct Example {
  Pair pair;
  Scenario scenario;  // of the problem's own constraints
  Schedule schedule;

  [[nodiscard]] std::string value(const Scale& scale) const { return schedule.text(pair, scale); }
};
std::optional<Example> find_example(const tcsp::Problem& problem, tcsp::Uses uses, WrittenId written,
                                    const IntervalSet& values, Control& control);

// By WrittenId, the values that these uses take in any timing.
std::vector<IntervalSet> values_of(const tcsp::Problem& problem, tcsp::Uses uses, std::size_t written_sets,
                                   tcsp::Method method, Control& control);

// The values of a set that is not empty at one of its ends: the end itself, or the last tick before an open one.
IntervalSet at_end(const IntervalSet& set, Cut end);

}  // namespace taut::explain
