// Properness: of each diagram's constraints by themselves, and of the timers on each root's runs.
#include <set>

#include "msc/basic.h"
#include "msg/building/clauses.h"
#include "msg/untimed/proper.h"
#include "msg/untimed/timers.h"

namespace taut::msg {
namespace {

void add_improper_spans(DiagramId id, const Graph& graph, const msc::Declarations& declarations,
                        std::vector<evidence::Timed>& found) {
  if (graph.clauses.empty()) return;
  for (const auto& [kind, clause, fault, path] : interpret_clauses(graph, shape_of(graph), declarations)) {
    if (kind == ClauseMeaning::Kind::improper)
      found.emplace_back(evidence::ImproperSpan{clause.written, id, clause.node, clause.other, fault, path});
  }
}

Position position_of(const evidence::Timed& fault, const Specification& specification) {
  if (const auto* timer = std::get_if<evidence::ImproperTimer>(&fault))
    return specification.event(timer->event).position;
  const auto* span = std::get_if<evidence::ImproperSpan>(&fault);
  return specification.declarations()
      .written[span != nullptr ? span->written : std::get<evidence::UnorderedEnds>(fault).written]
      .position;
}

// The order of the parts of a `par` matters only to a timer that several of them have. A fault needs two rounds of a
// loop at most, and any further ones can come before it. So the count of a fold matters only to the path that is shown.
std::vector<evidence::Timed> improper_timers_of(const Specification& specification, DiagramId root, Control& control) {
  const FlatGraph graph(specification, root, FlatGraph::Reading::untimed, control, evidence::Folding::large);
  if (graph.shares_timers()) return improper_timers_of(specification.interleaved(), root, control);
  std::vector<evidence::Timed> faults = improper_timers(graph, control);
  if (faults.empty() || graph.folds().empty()) return faults;
  if (graph.can_unroll()) return improper_timers(graph.unrolled(control), control);
  for (evidence::Timed& fault : faults) std::get<evidence::ImproperTimer>(fault).path = {};
  return faults;
}

}  // namespace

evidence::TimedAnswer check_proper(const Specification& specification, Control& control) {
  const Document& document = specification.document();
  evidence::TimedAnswer answer;
  std::vector<evidence::Timed>& found = answer.evidence;
  for (std::size_t index = 0; const Diagram& diagram : document.diagrams) {
    const DiagramId id(index++);
    if (const msc::OrderedChart* chart = specification.chart(id)) {
      std::ranges::move(msc::improper_constraints(*chart), std::back_inserter(found));
    } else if (const auto* graph = std::get_if<Graph>(&diagram.body)) {
      add_improper_spans(id, *graph, document.declarations, found);
    } else if (const auto* obstacle = std::get_if<Obstacle>(&diagram.body)) {
      answer.merge(evidence::TimedAnswer::unknown(obstacle->at(diagram.position)));
    }
  }
  for (const msc::Link& link : document.declarations.links) {
    if (!link.is_ordered) found.emplace_back(evidence::UnorderedEnds{link.written});
  }
  for (const DiagramId root : document.declarations.timers.empty() ? std::vector<DiagramId>() : document.roots) {
    try {
      std::ranges::move(improper_timers_of(specification, root, control), std::back_inserter(found));
    } catch (const Undecided& undecided) {
      answer.merge(evidence::TimedAnswer::unknown(undecided.reason));
    }
  }
  // A chart may be part of several roots.
  std::set<Position> seen;
  const auto position = [&](const evidence::Timed& fault) { return position_of(fault, specification); };
  std::erase_if(found, [&](const evidence::Timed& fault) { return !seen.insert(position(fault)).second; });
  std::ranges::stable_sort(found, {}, position);
  return found.empty() ? answer : evidence::TimedAnswer{Verdict::fails, {}, std::move(found)};
}

}  // namespace taut::msg
