#include "msg/untimed/timers.h"

#include <set>

#include "msg/building/route.h"

namespace taut::msg {
namespace {

// What one chart does with one timer, over all orders of its events.
struct TimerUse {
  std::vector<msc::EventId> needing;  // stops and timeouts that may come first
  std::vector<msc::EventId> stray;    // those that may directly follow another
  std::vector<msc::EventId> leaving;  // starts that may come last
  bool may_end_stopped = false;
};

// `events` follow the visual order.
TimerUse use_of(const msc::OrderedChart& ordered, std::span<const msc::EventId> events, const Control& control) {
  const auto event = [&](msc::EventId id) -> const msc::Event& { return ordered.chart().events[id]; };
  const auto is_start = [&](msc::EventId id) { return event(id).kind == msc::Event::Kind::start; };
  const auto same_step = [&](msc::EventId id) {
    return std::ranges::equal_range(events, event(id).step, {}, [&](msc::EventId other) { return event(other).step; });
  };
  TimerUse use;
  for (const msc::EventId id : events) {
    control.check();
    const auto peers = same_step(id);
    const std::span<const msc::EventId> near(
        peers.begin() == events.begin() ? peers.begin() : same_step(*(peers.begin() - 1)).begin(), peers.end());
    const auto precedes_it = [&](msc::EventId other) { return ordered.precedes(other, id); };
    const auto may_come_just_before = [&](const msc::EventId& other) {
      control.check();
      return other != id && !is_start(other) && !ordered.precedes(id, other) &&
             std::ranges::none_of(near.subspan(&other - near.data()), [&](msc::EventId between) {
               return ordered.precedes(other, between) && precedes_it(between);
             });
    };
    if (!is_start(id) && std::ranges::any_of(near, may_come_just_before)) use.stray.push_back(id);
    if (!is_start(id) && std::ranges::none_of(near, precedes_it)) use.needing.push_back(id);
    if (peers.end() != events.end() ||
        std::ranges::any_of(peers, [&](msc::EventId other) { return ordered.precedes(id, other); }))
      continue;
    if (is_start(id)) use.leaving.push_back(id);
    use.may_end_stopped = use.may_end_stopped || !is_start(id);
  }
  return use;
}

class TimerCheck {
 public:
  TimerCheck(const FlatGraph& graph, const Control& control) : graph_(graph), control_(control) {}

  void check(explore::Digraph::Vertex node) {
    for (const auto& [timer, use] : uses_at(node)) {
      for (const msc::EventId event : use.stray) report(node, event, {node});
      const auto before = use.needing.empty() ? std::nullopt : walk(node, timer, explore::Direction::backward);
      for (const msc::EventId event : before ? use.needing : std::vector<msc::EventId>()) report(node, event, *before);
      const auto after = use.leaving.empty() ? std::nullopt : walk(node, timer, explore::Direction::forward);
      for (const msc::EventId event : after ? use.leaving : std::vector<msc::EventId>()) report(node, event, *after);
    }
  }

  std::vector<evidence::Timed> found;

 private:
  using Uses = std::map<std::uint32_t, TimerUse>;

  const Uses& uses_at(explore::Digraph::Vertex node) {
    const msc::OrderedChart* chart = graph_[node].chart;
    const auto [known, is_new] = uses_.try_emplace(chart);
    if (!is_new || chart == nullptr) return known->second;
    std::map<std::uint32_t, std::vector<msc::EventId>> by_timer;
    for (const msc::Line& line : chart->lines()) {
      for (const auto step : line.steps) {
        for (const msc::EventId id : step) {
          if (const msc::TimerId timer = chart->chart().events[id].timer; timer.valid()) by_timer[timer].push_back(id);
        }
      }
    }
    for (const auto& [timer, events] : by_timer) known->second[timer] = use_of(*chart, events, control_);
    return known->second;
  }

  // Backward to where the timer is not running, or forward to an end that it survives.
  std::optional<Route::Nodes> walk(explore::Digraph::Vertex start, std::uint32_t timer, explore::Direction way) {
    return graph_.shape().seek(start, way, [&](explore::Digraph::Vertex node) {
      if (node == 0 || graph_[node].is_final) return explore::Digraph::Meeting::find;
      const Uses& uses = uses_at(node);
      const auto use = uses.find(timer);
      if (use == uses.end()) return explore::Digraph::Meeting::pass;
      return way == explore::Direction::backward && use->second.may_end_stopped ? explore::Digraph::Meeting::find
                                                                                : explore::Digraph::Meeting::stop;
    });
  }

  void report(explore::Digraph::Vertex node, msc::EventId id, const Route::Nodes& walked) {
    const msc::Event& event = graph_[node].chart->chart().events[id];
    if (!reported_.insert(event.position).second) return;
    Route::Nodes path = graph_.shape().path_to(walked.front());
    path.insert(path.end(), walked.begin() + 1, walked.end());
    found.emplace_back(evidence::ImproperTimer{event.key, Route(path).path(graph_)});
  }

  const FlatGraph& graph_;
  const Control& control_;
  std::unordered_map<const msc::OrderedChart*, Uses> uses_;
  std::set<Position> reported_;
};

}  // namespace

std::vector<evidence::Timed> improper_timers(const FlatGraph& graph, Control& control) {
  TimerCheck timers(graph, control);
  for (explore::Digraph::Vertex node = 0; node < graph.shape().size(); ++node) {
    control.check();
    if (graph.shape().reachable(node)) timers.check(node);
  }
  return std::move(timers.found);
}

}  // namespace taut::msg
