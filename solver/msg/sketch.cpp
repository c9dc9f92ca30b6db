#include "msg/sketch.h"

#include <fmt/format.h>

#include <array>

#include "msc/order.h"
#include "msg/segments.h"

namespace taut {
namespace {

using Operator = Sketch::Operator;

class Cutter {
 public:
  Cutter(Document& document, const Sketch& sketch, Segments segments)
      : document_(document), sketch_(sketch), whole_(sketch.chart), segments_(std::move(segments)) {
    for (const auto& frames : segments_.frames) charts_.emplace_back(frames.size() + 1);
    graphs_.resize(charts_.size());
    nodes_.resize(sketch.frames.size());
    for (std::size_t id = 0; id < sketch.chart.events.size(); ++id) {
      Chart& chart = chart_of(EventId(id));
      local_.emplace_back(chart.events.size());
      chart.events.push_back(sketch.chart.events[id]);
    }
  }

  // What stands in the way, if anything does.
  std::optional<Remark> distribute() {
    const Chart& whole = sketch_.chart;
    for (std::size_t id = 0; id < whole.events.size(); ++id) distribute_message(EventId(id));
    for (const auto list : {&Chart::connections, &Chart::creations}) {
      for (const auto [earlier, later] : whole.*list) {
        if (together(earlier, later)) {
          (chart_of(earlier).*list).push_back({local_[earlier], local_[later]});
        } else {
          link(earlier, later, {});
        }
      }
    }
    for (const Chart::Constraint& constraint : whole.constraints) distribute_constraint(constraint);
    for (Chart::LinkEnd end : whole.links) {
      Chart& chart = chart_of(std::exchange(end.event, local_[end.event]));
      chart.links.push_back(end);
    }
    for (Chart::Length length : whole.lengths) {
      Chart& chart = chart_of(length.coregion.front());
      for (EventId& event : length.coregion) event = local_[event];
      chart.lengths.push_back(std::move(length));
    }
    for (const Sketch::Frame& frame : sketch_.frames) {
      if (frame.op == Operator::exc && frame.scope != Sketch::kWhole)
        block(frame.position, "`exc` stands inside another frame");
    }
    for (const Sketch::Clause& clause : sketch_.clauses) {
      if (sketch_.frames[clause.frame].scope != sketch_.frames[clause.other].scope) {
        block(document_.declarations.written[clause.written].position, "a span crosses the border of a frame");
      }
    }
    return obstacle_;
  }

  Graph build(ScopeId scope) {
    Graph& graph = graphs_[scope];
    const NodeId end = graph.add({.is_final = true});
    NodeId last = Graph::kInitial;
    for (std::size_t index = 0; Chart & chart : charts_[scope]) {
      if (!chart.events.empty()) {
        const Position position = chart.events.front().position;
        const DiagramId target = document_.add({"", position, std::move(chart)});
        last = graph.add_after(last, {fmt::format("line{}", position.line), position, target});
      }
      if (index == segments_.frames[scope].size()) break;
      const FrameId id = segments_.frames[scope][index++];
      nodes_[id] = graph.add_after(last, node_of(sketch_.frames[id]));
      if (sketch_.frames[id].op == Operator::exc) {
        graph.nodes[nodes_[id]].next.push_back(end);
      } else if (sketch_.frames[id].op != Operator::leave) {
        last = nodes_[id];
      }
    }
    graph.nodes[last].next.push_back(end);
    for (const auto& [written, frame, frame_end, other, other_end] : sketch_.clauses) {
      if (sketch_.frames[frame].scope == scope)
        graph.clauses.push_back({written, nodes_[frame], frame_end, nodes_[other], other_end});
    }
    return std::move(graph);
  }

 private:
  Chart& chart_of(EventId event) { return charts_[sketch_.scopes[event]][segments_.of_event[event]]; }
  bool together(EventId a, EventId b) { return &chart_of(a) == &chart_of(b); }
  void block(Position position, const char* cause) {
    if (!obstacle_) obstacle_ = {position, cause};
  }

  // From the event's own scope outward.
  [[nodiscard]] std::vector<ScopeId> scopes_around(EventId event) const {
    std::vector<ScopeId> scopes{sketch_.scopes[event]};
    while (scopes.back() != Sketch::kWhole) scopes.push_back(sketch_.frames[sketch_.owners[scopes.back()]].scope);
    return scopes;
  }

  void distribute_message(EventId id) {
    const Event& event = sketch_.chart.events[id];
    if (!event.partner.valid()) return;
    const bool within = together(id, event.partner);
    chart_of(id).events[local_[id]].partner = within ? local_[event.partner] : EventId();
    if (!within && event.kind == Event::Kind::send) link(id, event.partner, {});
  }

  void distribute_constraint(Chart::Constraint constraint) {
    const auto [written, event, other] = constraint;
    if (!other.valid() || together(event, other)) {
      chart_of(event).constraints.push_back({written, local_[event], other.valid() ? local_[other] : other});
    } else if (always_precedes(event, other)) {
      link(event, other, written);
    } else if (always_precedes(other, event)) {
      link(other, event, written);
      document_.declarations.written[written].name =
          sketch_.chart.events[other].name + " to " + sketch_.chart.events[event].name;
    } else {
      block(document_.declarations.written[written].position,
            "a constraint across a frame joins events that are not always ordered");
    }
  }

  // Uses only the messages that happen whenever both events do.
  [[nodiscard]] bool always_precedes(EventId a, EventId b) const {
    std::vector<bool> certain(sketch_.owners.size());
    for (const EventId event : {a, b}) {
      for (const ScopeId scope : scopes_around(event)) certain[scope] = true;
    }
    const std::vector<Event>& events = sketch_.chart.events;
    const auto usable = [&](Dag::Vertex from, Dag::Vertex to) {
      return from >= events.size() || to >= events.size() || events[from].instance == events[to].instance ||
             (certain[sketch_.scopes[from]] && certain[sketch_.scopes[to]]);
    };
    const Dag& dag = whole_.visual().dag;
    std::vector<bool> seen(dag.size());
    for (std::vector<Dag::Vertex> todo{a}; !todo.empty() && !seen[b];) {
      const Dag::Vertex vertex = todo.back();
      todo.pop_back();
      for (const Dag::Vertex next : dag.successors(vertex)) {
        if (seen[next] || !usable(vertex, next)) continue;
        seen[next] = true;
        todo.push_back(next);
      }
    }
    return seen[b];
  }

  // The link lives as long as the innermost scope that holds both events.
  void link(EventId earlier, EventId later, WrittenId written) {
    const Position position =
        written.valid() ? document_.declarations.written[written].position : sketch_.chart.events[earlier].position;
    std::array<std::vector<ScopeId>, 2> scopes{scopes_around(earlier), scopes_around(later)};
    ScopeId common;
    while (!scopes[0].empty() && !scopes[1].empty() && scopes[0].back() == scopes[1].back()) {
      common = scopes[0].back();
      for (auto& side : scopes) side.pop_back();
    }
    for (const auto& side : scopes) {
      for (const ScopeId scope : side) {
        const Operator op = sketch_.frames[sketch_.owners[scope]].op;
        if (!written.valid()) block(position, "an ordering crosses the border of a frame");
        if (op == Operator::loop || op == Operator::par)
          block(position, "a constraint crosses the border of `loop` or `par`");
      }
    }
    const LinkId id(document_.links++);
    graphs_[common].links.push_back(id);
    chart_of(earlier).links.push_back({id, local_[earlier], true, written});
    chart_of(later).links.push_back({id, local_[later], false, written});
  }

  Graph::Node node_of(const Sketch::Frame& frame) {
    Graph::Node node{frame.name, frame.position, frame.target, frame.repetition};
    if (frame.op == Operator::reference) return node;
    node.is_loop = frame.op == Operator::loop;
    node.breaks = frame.op == Operator::leave;
    std::vector<DiagramId> operands;
    for (const ScopeId scope : frame.operands) {
      Graph graph = build(scope);
      operands.push_back(document_.add({"", frame.position, std::move(graph)}));
    }
    if (frame.op == Operator::alt) {
      node.target = document_.add_choice(operands, frame.position);
    } else if (frame.op == Operator::seq) {
      node.target = document_.add_sequence(operands, frame.position);
    } else if (frame.op == Operator::par) {
      node.target = document_.add({"", frame.position, Parallel{operands}});
    } else {
      node.target = operands.front();
    }
    return node;
  }

  Document& document_;
  const Sketch& sketch_;
  OrderedChart whole_;
  Segments segments_;
  std::vector<std::vector<Chart>> charts_;  // by scope and segment
  std::vector<Graph> graphs_;               // by scope
  std::vector<EventId> local_;
  std::vector<NodeId> nodes_;  // by frame
  std::optional<Remark> obstacle_;
};

// What the sketch refers to must not become a root.
DiagramId add_obstacle(Document& document, const Sketch& sketch, const Remark& obstacle, std::string name) {
  std::vector<DiagramId> parts{document.add({"", obstacle.position, Obstacle{obstacle.text}})};
  for (const Sketch::Frame& frame : sketch.frames) {
    if (frame.target.valid()) parts.push_back(frame.target);
  }
  const DiagramId id = document.add_sequence(parts, obstacle.position);
  document.diagrams[id].name = std::move(name);
  return id;
}

}  // namespace

DiagramId add_sketch(Document& document, Sketch sketch, std::string name, Position position) {
  if (sketch.obstacle) return add_obstacle(document, sketch, *sketch.obstacle, std::move(name));
  if (sketch.frames.empty()) return document.add({std::move(name), position, std::move(sketch.chart)});
  std::optional<Segments> segments = find_segments(sketch);
  if (!segments)
    return add_obstacle(document, sketch, {position, "the instances meet the frames in contradictory orders"},
                        std::move(name));
  Cutter cutter(document, sketch, std::move(*segments));
  if (const std::optional<Remark> obstacle = cutter.distribute())
    return add_obstacle(document, sketch, *obstacle, std::move(name));
  Graph graph = cutter.build(Sketch::kWhole);
  return document.add({std::move(name), position, std::move(graph)});
}

}  // namespace taut
