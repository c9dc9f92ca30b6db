// What requirements and explanations ask of any model: the values of its written sets, and a network that shows one.
#pragma once

#include <memory>

#include "tcsp/problem.h"

namespace taut {

// By WrittenId. The true values lie between the two.
struct Observed {
  std::vector<IntervalSet> certain;
  std::vector<IntervalSet> possible;
  std::string doubt{};  // why they differ
};

// One network of a model: all of it, or that of one run.
struct Specimen {
  Problem problem;
  std::vector<NamedPoint> points;
  Evidence frame{};  // has the run's path

  // A difference that the set is about, and a scenario in which it has one of these values.
  struct Sighting {
    Pair pair;
    std::vector<Moment> schedule;
    std::string value;
  };
  [[nodiscard]] std::optional<Sighting> sight(WrittenId written, const IntervalSet& values, const Naming& naming,
                                              Control& control) const;
};

class Observer {
 public:
  Observer() = default;
  Observer(const Observer&) = delete;
  Observer& operator=(const Observer&) = delete;
  virtual ~Observer() = default;

  // Of the requirements that it watches.
  virtual Observed observe() = 0;
  // A specimen that may show one of these values of a constraint or a watched requirement. Null if none is found.
  virtual std::shared_ptr<const Specimen> find(WrittenId written, const IntervalSet& values) = 0;
};

// Makes an observer that watches these requirements.
using Watch = std::function<std::unique_ptr<Observer>(std::span<const WrittenId>)>;

std::unique_ptr<Observer> observe_specimen(Specimen specimen, std::size_t written_sets, const Settings& settings,
                                           Control& control);

// A constraint takes only its given values, but a requirement may take any.
inline IntervalSet values_in_question(WrittenId id, const std::vector<Written>& written, const Bounds& bounds) {
  return written[id].is_requirement() ? IntervalSet::everything() : bounds.sets[id];
}

// Demands that some use of the set has one of these values. False, with nothing added, if the problem has no use of it.
bool demand_some_use(Network& network, const Problem& problem, WrittenId written, const IntervalSet& values);

// The values of a set that is not empty at one of its ends: the end itself, or the last tick before an open one.
IntervalSet at_end(const IntervalSet& set, Cut end);

}  // namespace taut
