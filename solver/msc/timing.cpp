#include "msc/timing.h"

#include <fmt/format.h>

#include <array>

namespace taut {

std::vector<PointId> Placement::minimal() const {
  std::vector<bool> follows(order->dag.size());
  std::vector<PointId> points;
  for (const Dag::Vertex vertex : order->dag.sequence()) {
    if (!follows[vertex]) points.push_back(point(vertex));
    for (const Dag::Vertex next : order->dag.successors(vertex)) follows[next] = true;
  }
  return points;
}

std::vector<PointId> Placement::maximal() const {
  std::vector<PointId> points;
  for (const Dag::Vertex vertex : order->dag.sequence()) {
    if (order->dag.successors(vertex).empty() || !order->dag.acyclic()) points.push_back(point(vertex));
  }
  return points;
}

const Placement& Timing::add(const OrderedChart& ordered, const Order& order, std::string context) {
  if (ordered.chart().has_absolute_time()) frontier.try_emplace({Slot::Kind::origin}, add_point());
  const auto base = static_cast<std::uint32_t>(problem.network.points());
  const Placement& placed = placements_.emplace_back(Placement{&ordered, &order, base, std::move(context)});
  for (std::size_t count = 0; count < order.dag.size(); ++count) add_point();
  for (const Dag::Vertex vertex : order.dag.sequence()) {
    for (const Dag::Vertex next : order.dag.successors(vertex))
      problem.add_order(placed.point(vertex), placed.point(next));
  }
  // Ties are allowed, so a cycle in the order would not contradict itself.
  if (!order.dag.acyclic()) problem.add({}, {PointId(base), PointId(base)}, {});
  add_seams(placed);
  add_constraints(placed);
  add_timers(placed);
  add_links(placed);
  return placed;
}

void Timing::apply(WrittenId written, Pair pair) {
  if (!rules_->applies(written)) return;
  if (rules_->declarations.written[written].is_requirement()) {
    problem.required.push_back({written, pair});
    return;
  }
  problem.add(written, pair, rules_->bounds.sets[written]);
  problem.uses.push_back({written, pair});
}

void Timing::finish() {
  for (const auto& [slot, start] : frontier) {
    if (slot.kind != Slot::Kind::timer) break;
    const WrittenId duration(slot.detail);
    const WrittenId requirement = rules_->declarations.written[duration].requirement;
    if (!rules_->applies(requirement)) continue;
    const Pair running{start, add_point()};
    problem.add(duration, running, rules_->bounds.sets[duration]);
    apply(requirement, running);
  }
}

PointId Timing::extreme(std::span<const PointId> points, Interval others) {
  if (points.size() == 1) return points.front();
  const PointId result = add_point();
  for (const PointId point : points) problem.add({}, {result, point}, others);
  problem.add({}, {points.front(), result}, others);
  for (const PointId point : points.subspan(1)) problem.network.add_alternative({point, result}, others);
  return result;
}

void Timing::add_seams(const Placement& placed) {
  if (const auto origin = frontier.find({Slot::Kind::origin}); origin != frontier.end()) {
    for (const PointId point : placed.minimal()) problem.add_order(origin->second, point);
  }
  for (const Seam& seam : placed.order->seams) {
    PointId& held = frontier[Slot::of(seam)];
    if (held.valid()) {
      for (const Dag::Vertex event : seam.first) problem.add_order(held, placed.point(event));
    }
    if (seam.last.size() == 1 && !(held.valid() && seam.first.empty())) {
      held = placed.point(seam.last.front());
      continue;
    }
    const PointId after_all = add_point();
    if (held.valid() && seam.first.empty()) problem.add_order(held, after_all);
    for (const Dag::Vertex event : seam.last) problem.add_order(placed.point(event), after_all);
    held = after_all;
  }
}

void Timing::add_constraints(const Placement& placed) {
  const Chart& chart = placed.ordered->chart();
  const auto apply_to_length = [&](WrittenId written, std::span<const PointId> points) {
    const PointId first = earliest(points);
    apply(written, {first, latest(points)});
  };
  for (std::size_t index = 0; const auto& [written, event, other] : chart.constraints) {
    const OrderedChart::Direction direction = placed.ordered->direction(index++);
    if (!rules_->applies(written)) continue;
    if (!other.valid()) {
      apply(written, {frontier.at({Slot::Kind::origin}), placed.point(event)});
    } else if (direction == OrderedChart::Direction::unordered) {
      apply_to_length(written, std::array{placed.point(event), placed.point(other)});
    } else {
      const Pair pair{placed.point(event), placed.point(other)};
      apply(written, direction == OrderedChart::Direction::forward ? pair : pair.reversed());
    }
  }
  for (const auto& [written, coregion] : chart.lengths) {
    std::vector<PointId> points;
    for (const EventId event : coregion) points.push_back(placed.point(event));
    if (rules_->applies(written)) apply_to_length(written, points);
  }
}

void Timing::add_timers(const Placement& placed) {
  const std::vector<Event>& events = placed.ordered->chart().events;
  const Dag& visual = placed.ordered->visual().dag;
  std::map<std::uint32_t, EventId> previous;
  for (const Dag::Vertex id : visual.sequence()) {
    if (id >= events.size() || !events[id].timer.valid() || !visual.acyclic()) continue;
    const Event& event = events[id];
    const Declarations::Timer& timer = rules_->declarations.timers[event.timer];
    if (!timer.has_duration) continue;
    const EventId before = std::exchange(previous[event.timer], EventId(id));
    if (before.valid() && !placed.ordered->precedes(before, EventId(id))) {
      throw Undecided(event.position,
                      fmt::format("the events of timer {} are not ordered among themselves", timer.name));
    }
    const auto running = frontier.lower_bound({Slot::Kind::timer, event.timer});
    if (running != frontier.end() && running->first.kind == Slot::Kind::timer && running->first.id == event.timer) {
      const WrittenId duration(running->first.detail);
      IntervalSet allowed = rules_->bounds.sets[duration];
      if (event.kind != Event::Kind::timeout && !allowed.empty()) {
        const Cut longest = allowed.hull().high;
        allowed = Interval{Cut::below(0), longest.finite() ? Cut::above(longest.value()) : longest};
      }
      const Pair pair{running->second, placed.point(id)};
      const WrittenId requirement = rules_->declarations.written[duration].requirement;
      if (event.kind == Event::Kind::timeout || !requirement.valid()) problem.add(duration, pair, allowed);
      apply(requirement, pair);
      frontier.erase(running);
    }
    if (rules_->applies(event.duration)) frontier[{Slot::Kind::timer, event.timer, event.duration}] = placed.point(id);
  }
}

void Timing::add_links(const Placement& placed) {
  for (const auto& [link, event, opens, written] : placed.ordered->chart().links) {
    if (written.valid() && rules_->declarations.written[written].is_requirement() && !rules_->applies(written))
      continue;
    const Slot slot{Slot::Kind::link, link};
    if (opens) {
      frontier[slot] = placed.point(event);
    } else if (const auto start = frontier.extract(slot)) {
      if (written.valid()) {
        apply(written, {start.mapped(), placed.point(event)});
      } else {
        problem.add_order(start.mapped(), placed.point(event));
      }
    }
  }
}

Naming Timing::naming() const {
  const auto points = [this] {
    std::vector<NamedPoint> named;
    if (const auto origin = frontier.find({Slot::Kind::origin}); origin != frontier.end()) {
      named.push_back({origin->second, "time 0", {}});
    }
    for (const Placement& placed : placements_) {
      const std::vector<Event>& events = placed.ordered->chart().events;
      for (const Dag::Vertex id : placed.order->dag.sequence()) {
        if (id >= events.size()) continue;
        named.push_back(
            {placed.point(id), placed.context + describe(events[id], rules_->declarations), events[id].position});
      }
    }
    return named;
  };
  return {rules_->declarations.written, rules_->bounds, points};
}

}  // namespace taut
