#include "tcsp/observer.h"

namespace taut {
namespace {

class SpecimenObserver final : public Observer {
 public:
  SpecimenObserver(Specimen specimen, Control& control)
      : specimen_(std::make_shared<Specimen>(std::move(specimen))), control_(control) {}

  std::shared_ptr<const Specimen> find(WrittenId written, const IntervalSet& values) override {
    return find_example(specimen_->problem, &Problem::uses, written, values, control_) ? specimen_ : nullptr;
  }

 private:
  std::shared_ptr<const Specimen> specimen_;
  Control& control_;
};

}  // namespace

std::optional<Specimen::Sighting> Specimen::sight(WrittenId written, const IntervalSet& values, const Naming& naming,
                                                  Control& control) const {
  const std::optional<Example> example = find_example(problem, &Problem::uses, written, values, control);
  if (!example) return std::nullopt;
  return Sighting{example->pair, moments_of(example->schedule, points, naming.bounds.scale),
                  example->value(naming.bounds.scale)};
}

std::unique_ptr<Observer> observe_specimen(Specimen specimen, Control& control) {
  return std::make_unique<SpecimenObserver>(std::move(specimen), control);
}

bool demand_some_use(Network& network, std::span<const Use> uses, WrittenId written, const IntervalSet& values) {
  const std::size_t before = network.size();
  for (const Use& use : uses) {
    if (use.written != written) continue;
    if (network.size() == before) {
      network.add(use.pair, values.pieces());
    } else {
      network.add_alternative(use.pair, values.pieces());
    }
  }
  return network.size() > before;
}

std::optional<Example> find_example(const Problem& problem, Uses uses, WrittenId written, const IntervalSet& values,
                                    Control& control) {
  Network network = problem.network;
  if (!demand_some_use(network, problem.*uses, written, values)) return std::nullopt;
  require_room(network);
  std::optional<Scenario> scenario = find_scenario(network, control);
  if (!scenario) return std::nullopt;
  Example example{scenario->back().pair, {}, checked_schedule(network, *scenario, control)};
  scenario->pop_back();
  example.scenario = std::move(*scenario);
  return example;
}

std::vector<IntervalSet> values_of(const Problem& problem, Uses uses, std::size_t written_sets, Method method,
                                   Control& control) {
  Targets targets;
  for (const Use& use : problem.*uses) targets.add(use.pair, IntervalSet::everything());
  std::vector<IntervalSet> values(written_sets);
  require_room(problem.network);
  if (targets.size() == 0 || !tighten(problem.network, targets, control, method)) return values;
  for (std::size_t index = 0; const Use& use : problem.*uses)
    values[use.written] = values[use.written] | targets.values[index++];
  return values;
}

IntervalSet at_end(const IntervalSet& set, Cut end) {
  const Ticks value = end.value();
  if (set.covers(Interval::closed(value, value))) return Interval::closed(value, value);
  return set & (end.is_above() ? Interval{end, Cut::below(value + 1)} : Interval{Cut::above(value - 1), end});
}

}  // namespace taut
