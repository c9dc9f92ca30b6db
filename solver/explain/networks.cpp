#include "explain/networks.h"

#include "explain/sums.h"

namespace taut::explain {
namespace {

constexpr std::size_t kMostPointsForAllPairs = 2000;

void add_all_pairs(const tcsp::Naming& naming, tcsp::Targets& targets, std::vector<evidence::PairValues>& pairs) {
  const std::vector<tcsp::NamedPoint> points = naming.points();
  if (points.size() > kMostPointsForAllPairs) throw InputError({}, "--all-pairs takes at most 2000 points");
  for (std::size_t from = 0; from < points.size(); ++from) {
    for (std::size_t to = from + 1; to < points.size(); ++to) {
      targets.add({points[from].point, points[to].point}, IntervalSet::everything());
      pairs.push_back({points[from].name, points[to].name, {}});
    }
  }
}

}  // namespace

std::vector<evidence::Moment> show_schedule(const Network& network, const Scenario& scenario,
                                            const tcsp::Naming& naming, Control& control) {
  return moments_of(tcsp::checked_schedule(network, scenario, control), naming.points(), naming.bounds.scale);
}

std::vector<evidence::Moment> moments_of(const Schedule& schedule, std::vector<tcsp::NamedPoint> points,
                                         const Scale& scale) {
  std::ranges::stable_sort(points, {}, [&](const tcsp::NamedPoint& named) { return schedule.times[named.point]; });
  // Only differences count, and the origin of absolute times is named and never later than another named point.
  const Int128 origin = points.empty() ? 0 : schedule.times[points.front().point];
  std::vector<evidence::Moment> moments;
  moments.reserve(points.size());
  for (tcsp::NamedPoint& named : points) {
    moments.push_back(
        {std::move(named.name), named.position, schedule.text(schedule.times[named.point] - origin, scale)});
  }
  return moments;
}

Conflict conflict_in(const tcsp::Problem& problem, const Settings& settings, Control& control) {
  std::vector<bool> structural;
  structural.reserve(problem.causes.size());
  for (const WrittenId cause : problem.causes) structural.push_back(!cause.valid());
  Conflict conflict = find_conflict(problem.network, structural, settings.conflict_budget, control);
  std::erase_if(conflict.constraints, [&](ConstraintId constraint) { return structural[constraint]; });
  return conflict;
}

evidence::Evidence explain_conflict(const tcsp::Problem& problem, const tcsp::Naming& naming, const Settings& settings,
                                    Control& control) {
  const Conflict conflict = conflict_in(problem, settings, control);
  std::vector<WrittenId> members;
  members.reserve(conflict.constraints.size());
  for (const ConstraintId constraint : conflict.constraints) members.push_back(problem.causes[constraint]);
  evidence::Evidence evidence = evidence::conflict_among(std::move(members), naming.written, conflict.irreducible);
  try {
    if (const std::optional<Sum> sum = sum_of(problem, conflict, settings, control)) {
      evidence.sum = shortfall_text(*sum, naming);
      evidence.figures["miss"] = naming.bounds.scale.text(sum->miss());
    }
  } catch (const Undecided&) {
    evidence.message += ", and a limit ended the search for their sum";
  }
  return evidence;
}

evidence::Answer check_problem(const tcsp::Problem& problem, const tcsp::Naming& naming, const Settings& settings,
                               Control& control) {
  try {
    tcsp::require_room(problem.network);
    const std::optional<Scenario> scenario = tcsp::find_scenario(problem.network, control, settings.method);
    if (!scenario) return evidence::Answer::with(Verdict::fails, explain_conflict(problem, naming, settings, control));
    return evidence::Answer::with(Verdict::holds,
                                  {.kind = "schedule",
                                   .message = "one timing that meets every constraint",
                                   .schedule = show_schedule(problem.network, *scenario, naming, control)});
  } catch (const Undecided& undecided) {
    return evidence::Answer::unknown(undecided.what());
  }
}

evidence::Tightening tighten_problem(const tcsp::Problem& problem, const tcsp::Naming& naming, const Settings& settings,
                                     Control& control) {
  evidence::Tightening result{{}, std::vector<IntervalSet>(naming.written.size())};
  tcsp::Targets targets;
  for (const tcsp::Use& use : problem.uses) targets.add(use.pair, naming.bounds.sets[use.written]);
  if (settings.all_pairs) add_all_pairs(naming, targets, result.pairs);
  try {
    tcsp::require_room(problem.network);
    if (!tcsp::tighten(problem.network, targets, control, settings.method)) {
      result.answer = evidence::Answer::with(Verdict::fails, explain_conflict(problem, naming, settings, control));
      return result;
    }
  } catch (const Undecided& undecided) {
    result.answer = evidence::Answer::unknown(undecided.what());
  }
  auto found = targets.values.begin();
  for (const tcsp::Use& use : problem.uses) {
    tcsp::record_use(result.uses, use, *found);
    IntervalSet& values = result.values[use.written];
    values = values.empty() ? std::move(*found) : values | *found;
    ++found;
  }
  for (evidence::PairValues& pair : result.pairs) pair.values = std::move(*found++);
  return result;
}

}  // namespace taut::explain
