#include "explain/forcing.h"

#include "explain/sums.h"

namespace taut::explain {
namespace {

evidence::Forced rule_out(WrittenId written, Interval gap, const RunNetwork& run, Pair pair, const Options& options,
                          Control& control) {
  // No written set has this number.
  const WrittenId supposed(UINT32_MAX - 1);
  tcsp::Problem problem = run.problem;
  problem.add(supposed, pair, gap);
  evidence::Forced forced{written, gap, run.path};
  if (!run.path.empty() && tcsp::find_scenario(problem.network, control)) return forced;
  const Conflict conflict = conflict_in(problem, options, control);
  std::vector<WrittenId> members;
  for (const ConstraintId constraint : conflict.constraints) {
    if (problem.causes[constraint] != supposed) members.push_back(problem.causes[constraint]);
  }
  forced.conflict = conflict_among(std::move(members), conflict.irreducible);
  if (gap.low.finite() == gap.high.finite() || forced.conflict->members.empty()) return forced;
  std::optional<evidence::Sum> sum = sum_of(problem, conflict, options, control);
  // A sum that rules out all of the range, and no more, is the bound itself.
  if (!sum || sum->is_closest_choice || sum->miss() != 0) return forced;
  std::erase_if(sum->terms, [&](const evidence::Sum::Term& term) { return term.cause == supposed; });
  forced.sum = std::move(sum);
  return forced;
}

}  // namespace

FindRun find_in(RunNetwork only, Control& control) {
  return [run = std::make_shared<const RunNetwork>(std::move(only)), &control](WrittenId written,
                                                                               const IntervalSet& values) {
    return find_example(run->problem, &tcsp::Problem::uses, written, values, control) ? run : nullptr;
  };
}

std::vector<evidence::Timed> explain_tightening(WrittenId written, const IntervalSet& given, const IntervalSet& tight,
                                                const FindRun& find, const Options& options, Control& control) {
  TAUT_ASSERT(!tight.empty() && (tight - given).empty());
  std::vector<evidence::Timed> all;
  for (const IntervalSet gaps = tight.complement(); const Interval gap : gaps.pieces()) {
    if (!given.meets(gap)) continue;
    bool is_ruled_out = false;
    for (const Cut end : {gap.low, gap.high}) {
      if (!end.finite()) continue;
      const IntervalSet near = at_end(tight, end);
      evidence::Reached reached{written, end.value()};
      if (const std::shared_ptr<const RunNetwork> run = find(written, near)) {
        const Example example = find_example(run->problem, &tcsp::Problem::uses, written, near, control).value();
        if (!std::exchange(is_ruled_out, true))
          all.emplace_back(rule_out(written, gap, *run, example.pair, options, control));
        reached.witness = {timing_in(example.schedule, run->points), run->path};
        reached.value = example.value();
      }
      all.emplace_back(std::move(reached));
    }
  }
  return all;
}

}  // namespace taut::explain
