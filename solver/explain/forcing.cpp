#include "explain/forcing.h"

#include <fmt/format.h>

#include "explain/sums.h"

namespace taut::explain {
namespace {

std::string name_gap(Interval gap, const Scale& scale) {
  if (gap.low.finite() && gap.high.finite()) return "cannot be in " + scale.readable(gap);
  if (gap.low.finite()) return (gap.low.is_above() ? "is at most " : "is less than ") + scale.readable(gap.low.value());
  return (gap.high.is_above() ? "is more than " : "is at least ") + scale.readable(gap.high.value());
}

evidence::Evidence rule_out(WrittenId written, Interval gap, const Specimen& specimen, Pair pair,
                            const tcsp::Naming& naming, const Settings& settings, Control& control) {
  // No written set has this number.
  const WrittenId supposed(naming.written.size());
  tcsp::Problem problem = specimen.problem;
  problem.add(supposed, pair, gap);
  const Written& item = naming.written[written];
  evidence::Evidence evidence = specimen.frame;
  evidence.kind = "forced";
  evidence.message = fmt::format("line {}: {} {}, ", item.position.line, item.name, name_gap(gap, naming.bounds.scale));
  if (!evidence.path.empty() && tcsp::find_scenario(problem.network, control)) {
    evidence.message += "as this path could then not go on for ever";
    return evidence;
  }
  const Conflict conflict = conflict_in(problem, settings, control);
  std::vector<WrittenId> members;
  for (const ConstraintId constraint : conflict.constraints) {
    if (problem.causes[constraint] != supposed) members.push_back(problem.causes[constraint]);
  }
  evidence.message += members.empty() ? "by the order of the events" : "because of these";
  evidence.places = evidence::conflict_among(std::move(members), naming.written, true).places;
  evidence.irreducible = conflict.irreducible;
  if (gap.low.finite() == gap.high.finite()) return evidence;
  const std::optional<Sum> sum = sum_of(problem, conflict, settings, control);
  const bool is_upper = gap.low.finite();
  // A sum that rules out all of the range, and no more, is the bound itself.
  if (sum && !sum->is_closest_choice && sum->miss() == 0 && !evidence.places.empty())
    evidence.sum = forcing_text(*sum, supposed, is_upper, naming);
  return evidence;
}

}  // namespace

std::vector<evidence::Evidence> explain_tightening(WrittenId written, const IntervalSet& tight, Observer& observer,
                                                   const tcsp::Naming& naming, const Settings& settings,
                                                   Control& control) {
  const Scale& scale = naming.bounds.scale;
  std::vector<evidence::Evidence> all;
  for (const IntervalSet gaps = tight.complement(); const Interval gap : gaps.pieces()) {
    if (!naming.bounds.sets[written].meets(gap)) continue;
    bool is_ruled_out = false;
    for (const Cut end : {gap.low, gap.high}) {
      if (!end.finite()) continue;
      const IntervalSet near = at_end(tight, end);
      const std::string bound = scale.readable(end.value());
      const std::shared_ptr<const Specimen> specimen = observer.find(written, near);
      if (!specimen) {
        all.push_back({.kind = "reached",
                       .message = fmt::format("line {}: the run that comes to {} is too long to list",
                                              naming.written[written].position.line, bound)});
        continue;
      }
      Specimen::Sighting sighting = specimen->sight(written, near, naming, control).value();
      if (!std::exchange(is_ruled_out, true))
        all.push_back(rule_out(written, gap, *specimen, sighting.pair, naming, settings, control));
      evidence::Evidence& evidence = all.emplace_back(specimen->frame);
      evidence.kind = "reached";
      evidence.message = sighting.value == scale.text(end.value())
                             ? "this timing reaches " + bound
                             : fmt::format("this timing approaches {}, with {}", bound, scale.readable(sighting.value));
      evidence.figures = {{"bound", scale.text(end.value())}, {"shown", std::move(sighting.value)}};
      evidence.schedule = std::move(sighting.schedule);
    }
  }
  return all;
}

}  // namespace taut::explain
