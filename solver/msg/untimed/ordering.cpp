// Whether the order of each chart has no cycle, and keeps each channel first in, first out.
#include <ranges>
#include <set>

#include "msc/basic.h"
#include "msg/building/route.h"
#include "msg/untimed/untimed.h"

namespace taut::msg {
namespace {

// Two receives of one channel that are in order, although their sends are not. Neighbouring steps suffice.
std::optional<msc::Precedence> overtaking(const msc::OrderedChart& ordered, std::span<const msc::EventId> receives,
                                          Control& control) {
  const std::vector<msc::Event>& events = ordered.chart().events;
  const auto step_of = [&](msc::EventId id) { return events[id].step; };
  for (const msc::EventId later : receives) {
    control.check();
    const auto peers = std::ranges::equal_range(receives, step_of(later), {}, step_of);
    const auto first = peers.begin() == receives.begin()
                           ? peers.begin()
                           : std::ranges::lower_bound(receives, step_of(*(peers.begin() - 1)), {}, step_of);
    for (const msc::EventId earlier : std::span(first, peers.end())) {
      if (ordered.precedes(earlier, later) && !ordered.precedes(events[earlier].partner, events[later].partner))
        return msc::Precedence{earlier, later};
    }
  }
  return std::nullopt;
}

void add_fault(evidence::TimedAnswer& answer, auto fault, const FlatGraph& graph, explore::Digraph::Vertex node) {
  fault.path = Route(graph.shape().path_to(node)).path(graph);
  answer.merge(evidence::TimedAnswer::with(Verdict::fails, std::move(fault)));
}

}  // namespace

std::vector<explore::Digraph::Vertex> first_uses_of_charts(const FlatGraph& graph) {
  std::set<const msc::OrderedChart*> seen{nullptr};
  std::vector<explore::Digraph::Vertex> nodes;
  for (explore::Digraph::Vertex node = 0; node < graph.shape().size(); ++node) {
    if (graph.shape().reachable(node) && seen.insert(graph[node].chart).second) nodes.push_back(node);
  }
  return nodes;
}

void require_whole_messages(const FlatGraph& graph) {
  for (const explore::Digraph::Vertex node : first_uses_of_charts(graph))
    graph[node].chart->chart().require_whole_messages(graph.specification().declarations());
}

evidence::TimedAnswer check_acyclic(const FlatGraph& graph, Control& /*control*/) {
  evidence::TimedAnswer answer;
  for (const explore::Digraph::Vertex node : first_uses_of_charts(graph)) {
    if (!graph[node].chart->visual().dag.acyclic()) add_fault(answer, msc::show_cycle(*graph[node].chart), graph, node);
  }
  return answer;
}

evidence::TimedAnswer check_fifo(const FlatGraph& graph, Control& control) {
  require_whole_messages(graph);
  evidence::TimedAnswer answer;
  for (const explore::Digraph::Vertex node : first_uses_of_charts(graph)) {
    const msc::OrderedChart& ordered = *graph[node].chart;
    const std::vector<msc::Event>& events = ordered.chart().events;
    if (!ordered.visual().dag.acyclic()) {
      answer.merge(evidence::TimedAnswer::unknown({Doubt::cyclic_order, events.front().position}));
      continue;
    }
    std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<msc::EventId>> channels;
    for (const msc::Line& line : ordered.lines()) {
      for (const msc::EventId id : line.steps | std::views::join) {
        if (events[id].kind == msc::Event::Kind::receive && events[id].partner.valid())
          channels[{events[events[id].partner].instance, line.instance}].push_back(id);
      }
    }
    for (const auto& [channel, receives] : channels) {
      const std::optional<msc::Precedence> found = overtaking(ordered, receives, control);
      if (!found) continue;
      const msc::Event& earlier = events[found->earlier];
      const msc::Event& later = events[found->later];
      add_fault(answer,
                evidence::Overtaking{{earlier.key, later.key, events[earlier.partner].key, events[later.partner].key}},
                graph, node);
    }
  }
  return answer;
}

}  // namespace taut::msg
