#include "requirements/terms.h"

#include <fmt/format.h>

namespace taut::requirements {
namespace {

struct Summand {
  Int128 length;
  std::string source;
  std::uint64_t times = 1;
};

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

std::string source_of(const msc::Step& step, const msc::Declarations& declarations) {
  if (step.written.valid()) return fmt::format("line {}", declarations.written[step.written].position.line);
  if (step.event == nullptr) return "unstated";
  return fmt::format("unstated {} line {}", step.kind == msc::Step::Kind::delay ? "delay on" : "wait before",
                     step.event->position.line);
}

// In a long sum, equal terms are counted where the first of them stands.
std::vector<Summand> folded(std::vector<Summand> terms) {
  constexpr std::size_t kMostSpelledOut = 12;
  if (terms.size() <= kMostSpelledOut) return terms;
  std::vector<Summand> kept;
  std::map<std::pair<Int128, std::string>, std::size_t> places;
  for (Summand& term : terms) {
    const auto [place, is_new] = places.try_emplace({term.length, term.source}, kept.size());
    if (is_new) {
      kept.push_back(std::move(term));
    } else {
      ++kept[place->second].times;
    }
  }
  return kept;
}

std::string sum_text(const std::vector<Summand>& terms, const Schedule& schedule, const Scale& scale) {
  constexpr std::size_t kMostShown = 40;
  const auto time = [&](Int128 length) { return scale.readable(schedule.text(length, scale)); };
  std::string text;
  Int128 total = 0;
  Int128 hidden = 0;
  for (std::size_t index = 0; const auto& [length, source, times] : terms) {
    total += length * times;
    if (index++ >= kMostShown) {
      hidden += length * times;
      continue;
    }
    if (index > 1) text += length < 0 ? " - " : " + ";
    text += fmt::format("{}{}{} ({})", index == 1 && length < 0 ? "-" : "",
                        times > 1 ? fmt::format("{} × ", times) : "", time(magnitude(length)), source);
  }
  if (terms.size() > kMostShown)
    text += fmt::format(" {} {} ({} more terms)", hidden < 0 ? '-' : '+', time(magnitude(hidden)),
                        terms.size() - kMostShown);
  return terms.empty() || (terms.size() == 1 && terms.front().times == 1) ? text : text + " = " + time(total);
}

// A run is only as long as its value needs, so each loop that it repeats takes part.
void add_loops(const Course& course, const msg::FlatGraph& graph, std::vector<Remark>& found) {
  std::set<explore::Digraph::Vertex> passed;
  for (const explore::Digraph::Vertex node : course.nodes) {
    const bool is_head =
        std::ranges::any_of(graph.shape().leaving(node, explore::Direction::backward),
                            [&](explore::Digraph::ArcIndex arc) { return graph.shape().is_back(arc); });
    if (!passed.insert(node).second && is_head)
      found.push_back({graph[node].position, "nothing limits the rounds of this loop"});
  }
}

}  // namespace

evidence::Evidence evidence_of(const Course& course, const msg::FlatGraph& graph) {
  const Scale& scale = course.timing.rules().bounds.scale;
  evidence::Evidence evidence{.schedule = explain::moments_of(course.schedule, course.timing.naming().points(), scale),
                              .sum = terms_of(course),
                              .figures = {{"shown", course.schedule.text(course.pair, scale)}}};
  msg::Route(course.nodes).show_in(evidence, graph);
  return evidence;
}

std::string terms_of(const Course& course) {
  const Schedule& schedule = course.schedule;
  const msc::Rules& rules = course.timing.rules();
  const msc::StepGraph graph(schedule.times.size(), course.timing.steps);
  CriticalSteps first(graph, schedule, course.pair.from);
  CriticalSteps second(graph, schedule, course.pair.to);
  while (first.next() != second.next()) (first.next() > second.next() ? first : second).advance();
  const std::uint32_t own = first.next().value_or(first.last());
  const std::uint32_t other = second.next().value_or(second.last());
  std::vector<Summand> terms;
  if (own != other) {
    const msc::Event* event = event_at(course.timing, graph.ranked(other));
    terms.push_back({schedule.length({graph.ranked(own), graph.ranked(other)}),
                     event == nullptr ? "unstated" : fmt::format("unstated start on line {}", event->position.line)});
  }
  for (const msc::Step* step : second.from(other))
    terms.push_back({schedule.length(step->pair), source_of(*step, rules.declarations)});
  for (const msc::Step* step : first.from(own))
    terms.push_back({-schedule.length(step->pair), source_of(*step, rules.declarations)});
  std::erase_if(terms, [](const Summand& term) { return term.length == 0; });
  return sum_text(folded(std::move(terms)), schedule, rules.bounds.scale);
}

std::vector<Remark> unbounded_steps(const Course& course, const msg::FlatGraph& graph) {
  const msc::Timing& timing = course.timing;
  const msc::Declarations& declarations = timing.rules().declarations;
  const msc::StepGraph steps(timing.problem.network.points(), timing.steps);
  std::vector<bool> seen(timing.problem.network.points());
  std::vector<Remark> found;
  const auto note = [&](const msc::Step& step) {
    if (step.hull().high.finite() || step.event == nullptr) return;
    const std::string event = msc::describe(*step.event, declarations);
    found.push_back({step.written.valid() ? declarations.written[step.written].position : step.event->position,
                     fmt::format("nothing bounds the {} {}",
                                 step.kind == msc::Step::Kind::delay ? "delay before" : "wait before", event)});
  };
  for (const PointId end : {course.pair.from, course.pair.to}) {
    found.clear();  // what delays the first point does not count
    for (std::vector<PointId> todo{end}; !todo.empty();) {
      const PointId point = todo.back();
      todo.pop_back();
      if (seen[point]) continue;
      seen[point] = true;
      if (const msc::Event* event = steps.into(point).empty() ? event_at(timing, point) : nullptr)
        found.push_back(
            {event->position, "nothing says when its participant begins with " + msc::describe(*event, declarations)});
      for (const std::uint32_t step : steps.into(point)) {
        note(steps[step]);
        todo.push_back(steps[step].pair.from);
      }
    }
  }
  add_loops(course, graph, found);
  const auto key = [](const Remark& remark) { return std::tie(remark.position, remark.text); };
  std::ranges::sort(found, {}, key);
  found.erase(std::ranges::unique(found, {}, key).begin(), found.end());
  return found;
}

}  // namespace taut::requirements
