#include "requirements/terms.h"

namespace taut::requirements {
namespace {

const msc::Event* event_at(const msc::Timing& timing, PointId point) {
  const auto placed = std::ranges::upper_bound(timing.placements(), std::uint32_t{point}, {}, &msc::Placement::base);
  if (placed == timing.placements().begin() || point - placed[-1].base >= placed[-1].order->dag.size()) return nullptr;
  const std::vector<msc::Event>& events = placed[-1].ordered->chart().events;
  return placed[-1].vertex(point) < events.size() ? &events[placed[-1].vertex(point)] : nullptr;
}

// Walks back from one point along the steps that end just when their points happen.
class CriticalSteps {
 public:
  CriticalSteps(const msc::StepGraph& graph, const Schedule& schedule, PointId end)
      : graph_(graph), schedule_(schedule) {
    onward_[graph.rank(end)] = UINT32_MAX;
    todo_.insert(graph.rank(end));
  }

  // The rank of the latest point that is yet to be looked at.
  [[nodiscard]] std::optional<std::uint32_t> next() const {
    return todo_.empty() ? std::nullopt : std::optional(*todo_.rbegin());
  }
  void advance() {
    last_ = todo_.extract(std::prev(todo_.end())).value();
    for (const std::uint32_t number : graph_.into(graph_.ranked(last_))) {
      const msc::Step& step = graph_[number];
      const std::uint32_t rank = graph_.rank(step.pair.from);
      if (schedule_.is_in(schedule_.length(step.pair), step.lengths) && onward_.try_emplace(rank, number).second)
        todo_.insert(rank);
    }
  }
  [[nodiscard]] std::uint32_t last() const { return last_; }

  [[nodiscard]] std::vector<const msc::Step*> from(std::uint32_t rank) const {
    std::vector<const msc::Step*> steps;
    for (; onward_.at(rank) != UINT32_MAX; rank = graph_.rank(steps.back()->pair.to))
      steps.push_back(&graph_[onward_.at(rank)]);
    return steps;
  }

 private:
  const msc::StepGraph& graph_;
  const Schedule& schedule_;
  std::map<std::uint32_t, std::uint32_t> onward_;  // by rank, the step toward the end
  std::set<std::uint32_t> todo_;
  std::uint32_t last_ = 0;
};

evidence::EventKey key_of(const msc::Event* event) { return event != nullptr ? event->key : evidence::EventKey(); }

evidence::Source source_of(const msc::Step& step) {
  using Kind = evidence::Source::Kind;
  return {step.kind == msc::Step::Kind::delay ? Kind::delay : Kind::wait, step.written, key_of(step.event)};
}

// A run is only as long as its value needs, so each loop that it repeats takes part.
void add_loops(const Course& course, const msg::FlatGraph& graph, std::vector<Position>& found) {
  std::set<explore::Digraph::Vertex> passed;
  for (const explore::Digraph::Vertex node : course.nodes) {
    const bool is_head =
        std::ranges::any_of(graph.shape().leaving(node, explore::Direction::backward),
                            [&](explore::Digraph::ArcIndex arc) { return graph.closes_endless_loop(arc); });
    if (!passed.insert(node).second && is_head) found.push_back(graph[node].position);
  }
}

}  // namespace

evidence::Example example_of(const Course& course, const msg::FlatGraph& graph) {
  evidence::Path path = msg::Route(course.nodes).path(graph);
  path.is_cut_after = course.is_cut;
  return {{explain::timing_in(course.schedule, course.timing.source().points()), std::move(path)},
          {course.schedule.length(course.pair), course.schedule.places},
          terms_of(course)};
}

evidence::Terms terms_of(const Course& course) {
  const Schedule& schedule = course.schedule;
  const msc::StepGraph graph(schedule.times.size(), course.timing.steps);
  CriticalSteps first(graph, schedule, course.pair.from);
  CriticalSteps second(graph, schedule, course.pair.to);
  while (first.next() != second.next()) (first.next() > second.next() ? first : second).advance();
  const std::uint32_t own = first.next().value_or(first.last());
  const std::uint32_t other = second.next().value_or(second.last());
  std::vector<evidence::Terms::Term> terms;
  if (own != other) {
    terms.push_back({schedule.length({graph.ranked(own), graph.ranked(other)}),
                     {evidence::Source::Kind::start, {}, key_of(event_at(course.timing, graph.ranked(other)))}});
  }
  for (const msc::Step* step : second.from(other)) terms.push_back({schedule.length(step->pair), source_of(*step)});
  for (const msc::Step* step : first.from(own)) terms.push_back({-schedule.length(step->pair), source_of(*step)});
  std::erase_if(terms, [](const evidence::Terms::Term& term) { return term.length == 0; });
  return {std::move(terms), schedule.places};
}

evidence::Unbounded unbounded_steps(const Course& course, const msg::FlatGraph& graph) {
  const msc::Timing& timing = course.timing;
  const msc::StepGraph steps(timing.problem.network.points(), timing.steps);
  std::vector<bool> seen(timing.problem.network.points());
  evidence::Unbounded found;
  for (const PointId end : {course.pair.from, course.pair.to}) {
    found.steps.clear();  // what delays the first point does not count
    for (std::vector<PointId> todo{end}; !todo.empty();) {
      const PointId point = todo.back();
      todo.pop_back();
      if (seen[point]) continue;
      seen[point] = true;
      if (const msc::Event* event = steps.into(point).empty() ? event_at(timing, point) : nullptr)
        found.steps.push_back({evidence::Source::Kind::start, {}, event->key});
      for (const std::uint32_t step : steps.into(point)) {
        if (!steps[step].hull().high.finite() && steps[step].event != nullptr)
          found.steps.push_back(source_of(steps[step]));
        todo.push_back(steps[step].pair.from);
      }
    }
  }
  add_loops(course, graph, found.loops);
  return found;
}

}  // namespace taut::requirements
