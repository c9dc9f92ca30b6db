// Properness: of each diagram's constraints by themselves, and of the timers on each root's runs.
#include <fmt/format.h>

#include <set>

#include "msc/basic.h"
#include "msg/building/clauses.h"
#include "msg/untimed/proper.h"
#include "msg/untimed/timers.h"

namespace taut::msg {
namespace {

void add_improper_spans(const Graph& graph, const msc::Declarations& declarations,
                        std::vector<evidence::Evidence>& found) {
  if (graph.clauses.empty()) return;
  for (const auto& [kind, clause, fault, path] : interpret_clauses(graph, shape_of(graph), declarations)) {
    if (kind != ClauseMeaning::Kind::improper) continue;
    std::vector<std::string_view> names;
    for (const explore::Digraph::Vertex node : path) {
      if (!graph.nodes[node].name.empty()) names.push_back(graph.nodes[node].name);
    }
    const Written& span = declarations.written[clause.written];
    found.push_back({.kind = "improper",
                     .message = "the ends of a span do not alternate: " + fault,
                     .path = fmt::to_string(fmt::join(names, " ")),
                     .places = {{span.position, span.name}}});
  }
}

// The order of the parts of a `par` matters only to a timer that several of them have.
std::vector<evidence::Evidence> improper_timers_of(const Specification& specification, DiagramId root,
                                                   Control& control) {
  const FlatGraph graph(specification, root, FlatGraph::Reading::untimed, control);
  return graph.shares_timers() ? improper_timers_of(specification.interleaved(), root, control)
                               : improper_timers(graph, control);
}

}  // namespace

evidence::Answer check_proper(const Specification& specification, Control& control) {
  const Document& document = specification.document();
  evidence::Answer answer;
  std::vector<evidence::Evidence>& found = answer.evidence;
  for (std::size_t id = 0; const Diagram& diagram : document.diagrams) {
    if (const msc::OrderedChart* chart = specification.chart(DiagramId(id++))) {
      std::ranges::move(msc::improper_constraints(*chart, document.declarations), std::back_inserter(found));
    } else if (const auto* graph = std::get_if<Graph>(&diagram.body)) {
      add_improper_spans(*graph, document.declarations, found);
    } else if (const auto* obstacle = std::get_if<Obstacle>(&diagram.body)) {
      answer.merge(evidence::Answer::unknown(Undecided(obstacle->at(diagram.position)).what()));
    }
  }
  for (const msc::Link& link : document.declarations.links) {
    if (link.is_ordered) continue;
    const Written& span = document.declarations.written[link.written];
    found.push_back({.kind = "improper",
                     .message = "a constraint joins two events that some path does not order",
                     .places = {{span.position, span.name}}});
  }
  for (const DiagramId root : document.declarations.timers.empty() ? std::vector<DiagramId>() : document.roots) {
    try {
      std::ranges::move(improper_timers_of(specification, root, control), std::back_inserter(found));
    } catch (const Undecided& undecided) {
      answer.merge(evidence::Answer::unknown(undecided.what()));
    }
  }
  // A chart may be part of several roots.
  std::set<Position> seen;
  std::erase_if(
      found, [&](const evidence::Evidence& evidence) { return !seen.insert(evidence.places.front().position).second; });
  std::ranges::stable_sort(found, {},
                           [](const evidence::Evidence& evidence) { return evidence.places.front().position; });
  return found.empty() ? answer : evidence::Answer{Verdict::fails, "", std::move(found)};
}

}  // namespace taut::msg
