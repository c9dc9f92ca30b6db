// Properness: of each diagram's constraints by themselves, and of the timers on each root's runs.
#include <fmt/format.h>

#include <set>

#include "msc/basic.h"
#include "msg/clauses.h"
#include "msg/questions.h"
#include "msg/timers.h"

namespace taut {
namespace {

void add_improper_spans(const Graph& graph, const Declarations& declarations, std::vector<Evidence>& found) {
  if (graph.clauses.empty()) return;
  for (const auto& [kind, clause, fault, path] : interpret_clauses(graph, shape_of(graph), declarations)) {
    if (kind != ClauseMeaning::Kind::improper) continue;
    std::vector<std::string_view> names;
    for (const Digraph::Vertex node : path) {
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
std::vector<Evidence> improper_timers_of(const Specification& specification, DiagramId root, Control& control) {
  const FlatGraph graph(specification, root, FlatGraph::Reading::untimed, control);
  return graph.shares_timers() ? improper_timers_of(specification.interleaved(), root, control)
                               : improper_timers(graph, control);
}

}  // namespace

Answer check_proper(const Specification& specification, Control& control) {
  const Document& document = specification.document();
  Answer answer;
  std::vector<Evidence>& found = answer.evidence;
  for (std::size_t id = 0; const Diagram& diagram : document.diagrams) {
    if (const OrderedChart* chart = specification.chart(DiagramId(id++))) {
      std::ranges::move(improper_constraints(*chart, document.declarations), std::back_inserter(found));
    } else if (const auto* graph = std::get_if<Graph>(&diagram.body)) {
      add_improper_spans(*graph, document.declarations, found);
    } else if (const auto* obstacle = std::get_if<Obstacle>(&diagram.body)) {
      answer.merge(Answer::unknown(Undecided(diagram.position, obstacle->cause).what()));
    }
  }
  for (const Link& link : document.declarations.links) {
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
      answer.merge(Answer::unknown(undecided.what()));
    }
  }
  // A chart may be part of several roots.
  std::set<Position> seen;
  std::erase_if(found, [&](const Evidence& evidence) { return !seen.insert(evidence.places.front().position).second; });
  std::ranges::stable_sort(found, {}, [](const Evidence& evidence) { return evidence.places.front().position; });
  return found.empty() ? answer : Answer{Verdict::fails, "", std::move(found)};
}

}  // namespace taut
