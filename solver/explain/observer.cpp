#include "explain/observer.h"

namespace taut::explain {
namespace {

class SpecimenObserver final : public Observer {
 public:
  SpecimenObserver(Specimen specimen, Control& control)
      : specimen_(std::make_shared<Specimen>(std::move(specimen))), control_(control) {}

  std::shared_ptr<const Specimen> find(WrittenId written, const IntervalSet& values) override {
    return find_example(specimen_->problem, &tcsp::Problem::uses, written, values, control_) ? specimen_ : nullptr;
  }

 private:
  std::shared_ptr<const Specimen> specimen_;
  Control& control_;
};

}  // namespace

std::optional<Specimen::Sighting> Specimen::sight(WrittenId written, const IntervalSet& values,
                                                  const tcsp::Naming& naming, Control& control) const {
  const std::optional<Example> example = find_example(problem, &tcsp::Problem::uses, written, values, control);
  if (!example) return std::nullopt;
  return Sighting{example->pair, moments_of(example->schedule, points, naming.bounds.scale),
                  example->value(naming.bounds.scale)};
}

std::unique_ptr<Observer> observe_specimen(Specimen specimen, Control& control) {
  return std::make_unique<SpecimenObserver>(std::move(specimen), control);
}

bool demand_some_use(Network& network, std::span<const tcsp::Use> uses, WrittenId written, const IntervalSet& values) {
  const std::size_t before = network.size();
  for (const tcsp::Use& use : uses) {
    if (use.written != written) continue;
    if (network.size() == before) {
      network.add(use.pair, values.pieces());
    } else {
      network.add_alternative(use.pair, values.pieces());
    }
  }
  return network.size() > before;
}

std::optional<Example> find_example(const tcsp::Problem& problem, tcsp::Uses uses, WrittenId written,
                                    const IntervalSet& values, Control& control) {
  Network network = problem.network;
  if (!demand_some_use(network, problem.*uses, written, values)) return std::nullopt;
  tcsp::require_room(network);
  std::optional<Scenario> scenario = tcsp::find_scenario(network, control);
  if (!scenario) return std::nullopt;
  Example example{scenario->back().pair, {}, tcsp::checked_schedule(network, *scenario, control)};
  scenario->pop_back();
  example.scenario = std::move(*scenario);
  return example;
}

std::vector<IntervalSet> values_of(const tcsp::Problem& problem, tcsp::Uses uses, std::size_t written_sets,
                                   tcsp::Method method, Control& control) {
  tcsp::Targets targets;
  for (const tcsp::Use& use : problem.*uses) targets.add(use.pair, IntervalSet::everything());
  std::vector<IntervalSet> values(written_sets);
  tcsp::require_room(problem.network);
  if (targets.size() == 0 || !tcsp::tighten(problem.network, targets, control, method)) return values;
  for (std::size_t index = 0; const tcsp::Use& use : problem.*uses)
    values[use.written] = values[use.written] | targets.values[index++];
  return values;
}

IntervalSet at_end(const IntervalSet& set, Cut end) {
  const Ticks value = end.value();
  if (set.covers(Interval::closed(value, value))) return Interval::closed(value, value);
  return set & (end.is_above() ? Interval{end, Cut::below(value + 1)} : Interval{Cut::above(value - 1), end});
}

}  // namespace taut::explain
