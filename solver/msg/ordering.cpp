// Whether the order of each chart has no cycle, and keeps each channel first in, first out.
#include <ranges>
#include <set>

#include "msc/basic.h"
#include "msg/route.h"
#include "msg/untimed.h"

namespace taut {
namespace {

// Two receives of one channel that are in order, although their sends are not. Neighbouring steps suffice.
std::optional<Precedence> overtaking(const OrderedChart& ordered, std::span<const EventId> receives, Control& control) {
  const std::vector<Event>& events = ordered.chart().events;
  const auto step_of = [&](EventId id) { return events[id].step; };
  for (const EventId later : receives) {
    control.check();
    const auto peers = std::ranges::equal_range(receives, step_of(later), {}, step_of);
    const auto first = peers.begin() == receives.begin()
                           ? peers.begin()
                           : std::ranges::lower_bound(receives, step_of(*(peers.begin() - 1)), {}, step_of);
    for (const EventId earlier : std::span(first, peers.end())) {
      if (ordered.precedes(earlier, later) && !ordered.precedes(events[earlier].partner, events[later].partner))
        return Precedence{earlier, later};
    }
  }
  return std::nullopt;
}

void add_fault(Answer& answer, Evidence evidence, const FlatGraph& graph, Digraph::Vertex node) {
  Route(graph.shape().path_to(node)).show_in(evidence, graph);
  answer.merge(Answer::with(Verdict::fails, std::move(evidence)));
}

}  // namespace

std::vector<Digraph::Vertex> first_uses_of_charts(const FlatGraph& graph) {
  std::set<const OrderedChart*> seen{nullptr};
  std::vector<Digraph::Vertex> nodes;
  for (Digraph::Vertex node = 0; node < graph.shape().size(); ++node) {
    if (graph.shape().reachable(node) && seen.insert(graph[node].chart).second) nodes.push_back(node);
  }
  return nodes;
}

void require_whole_messages(const FlatGraph& graph) {
  for (const Digraph::Vertex node : first_uses_of_charts(graph))
    graph[node].chart->chart().require_whole_messages(graph.specification().declarations());
}

Answer check_acyclic(const FlatGraph& graph, Control& /*control*/) {
  Answer answer;
  for (const Digraph::Vertex node : first_uses_of_charts(graph)) {
    if (!graph[node].chart->visual().dag.acyclic())
      add_fault(answer, show_cycle(*graph[node].chart, graph.specification().declarations()), graph, node);
  }
  return answer;
}

Answer check_fifo(const FlatGraph& graph, Control& control) {
  require_whole_messages(graph);
  Answer answer;
  for (const Digraph::Vertex node : first_uses_of_charts(graph)) {
    const OrderedChart& ordered = *graph[node].chart;
    const std::vector<Event>& events = ordered.chart().events;
    if (!ordered.visual().dag.acyclic()) {
      answer.merge(Answer::unknown(Undecided(events.front().position, "the order of this chart has a cycle").what()));
      continue;
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<EventId>> channels;
    for (const Line& line : ordered.lines()) {
      for (const EventId id : line.steps | std::views::join) {
        if (events[id].kind == Event::Kind::receive && events[id].partner.valid())
          channels[{events[events[id].partner].instance, line.instance}].push_back(id);
      }
    }
    for (const auto& [channel, receives] : channels) {
      const std::optional<Precedence> found = overtaking(ordered, receives, control);
      if (!found) continue;
      Evidence evidence{.kind = "overtaking", .message = "these two receives are in order, but their sends are not"};
      for (const EventId id :
           {found->earlier, found->later, events[found->earlier].partner, events[found->later].partner})
        evidence.places.push_back({events[id].position, describe(events[id], graph.specification().declarations())});
      add_fault(answer, std::move(evidence), graph, node);
    }
  }
  return answer;
}

}  // namespace taut
