#include "tcsp/observer.h"

#include "tcsp/schedule.h"

namespace taut {
namespace {

class SpecimenObserver final : public Observer {
 public:
  SpecimenObserver(Specimen specimen, std::size_t written_sets, const Settings& settings, Control& control)
      : specimen_(std::make_shared<Specimen>(std::move(specimen))),
        written_sets_(written_sets),
        settings_(settings),
        control_(control) {}

  Observed observe() override {
    const Problem& problem = specimen_->problem;
    Targets targets;
    for (const Use& use : problem.required) targets.add(use.pair, IntervalSet::everything());
    std::vector<IntervalSet> values(written_sets_);
    require_room(problem.network);
    if (targets.size() > 0 && tighten(problem.network, targets, control_, settings_.method)) {
      for (std::size_t index = 0; const Use& use : problem.required)
        values[use.written] = values[use.written] | targets.values[index++];
    }
    return {values, values};
  }

  std::shared_ptr<const Specimen> find(WrittenId written, const IntervalSet& values) override {
    Network network = specimen_->problem.network;
    if (!demand_some_use(network, specimen_->problem, written, values)) return nullptr;
    require_room(network);
    return find_scenario(network, control_) ? specimen_ : nullptr;
  }

 private:
  std::shared_ptr<const Specimen> specimen_;
  std::size_t written_sets_;
  const Settings& settings_;
  Control& control_;
};

}  // namespace

std::optional<Specimen::Sighting> Specimen::sight(WrittenId written, const IntervalSet& values, const Naming& naming,
                                                  Control& control) const {
  Network network = problem.network;
  if (!demand_some_use(network, problem, written, values)) return std::nullopt;
  require_room(network);
  const std::optional<Scenario> scenario = find_scenario(network, control);
  if (!scenario) return std::nullopt;
  const Pair pair = scenario->back().pair;
  const Schedule schedule = checked_schedule(network, *scenario, control);
  const Naming own{naming.written, naming.bounds, [this] { return points; }};
  return Sighting{pair, show_schedule(network, *scenario, own, control),
                  decimal_text(schedule.times[pair.to] - schedule.times[pair.from],
                               naming.bounds.scale.exponent() - schedule.places)};
}

std::unique_ptr<Observer> observe_specimen(Specimen specimen, std::size_t written_sets, const Settings& settings,
                                           Control& control) {
  return std::make_unique<SpecimenObserver>(std::move(specimen), written_sets, settings, control);
}

bool demand_some_use(Network& network, const Problem& problem, WrittenId written, const IntervalSet& values) {
  const std::size_t before = network.size();
  for (const auto* uses : {&problem.uses, &problem.required}) {
    for (const Use& use : *uses) {
      if (use.written != written) continue;
      if (network.size() == before) {
        network.add(use.pair, values.pieces());
      } else {
        network.add_alternative(use.pair, values.pieces());
      }
    }
  }
  return network.size() > before;
}

IntervalSet at_end(const IntervalSet& set, Cut end) {
  const Ticks value = end.value();
  if (set.covers(Interval::closed(value, value))) return Interval::closed(value, value);
  return set & (end.is_above() ? Interval{end, Cut::below(value + 1)} : Interval{Cut::above(value - 1), end});
}

}  // namespace taut
