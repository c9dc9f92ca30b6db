#include "msg/building/segments.h"

#include <map>
#include <tuple>
#include <utility>

namespace taut::msg {
namespace {

// Vertices are the frames, and then the steps of events. A level counts the frames of the scope that come before.
class Leveller {
 public:
  explicit Leveller(const Sketch& sketch) : sketch_(sketch), next_(sketch.frames.size()) {
    std::map<std::tuple<std::uint32_t, std::uint32_t, std::uint32_t>, std::uint32_t> places;  // scope, instance, step
    for (std::uint32_t id = 0; id < sketch.frames.size(); ++id) {
      for (const auto [instance, step] : sketch.frames[id].entries)
        places[{sketch.frames[id].scope, instance, step}] = id;
    }
    for (std::size_t id = 0; const msc::Event& event : sketch.chart.events) {
      const auto [place, is_new] = places.try_emplace({sketch.scopes[id++], event.instance, event.step}, next_.size());
      if (is_new) next_.emplace_back();
      vertex_.push_back(place->second);
    }
    for (auto place = places.begin(); place != places.end();) {
      const auto& [before, vertex] = *place++;
      if (place != places.end() && std::get<0>(before) == std::get<0>(place->first) &&
          std::get<1>(before) == std::get<1>(place->first)) {
        next_[vertex].push_back(place->second);
      }
    }
    find_ties();
    levels_.resize(next_.size());
  }

  std::optional<Segments> run() {
    Segments segments{std::vector<std::vector<FrameId>>(sketch_.owners.size()), {}};
    for (const FrameId frame : frames_in_order()) {
      std::vector<FrameId>& siblings = segments.frames[sketch_.frames[frame].scope];
      levels_[frame] = siblings.size();
      siblings.push_back(frame);
    }
    for (std::uint32_t frame = 0; frame < sketch_.frames.size(); ++frame) {
      for (const std::uint32_t next : next_[frame]) {
        if (!raise(next, levels_[frame] + 1)) return std::nullopt;
      }
    }
    for (bool moved = true; moved;) {
      moved = false;
      for (const auto& [a, b] : ties_) {
        if (levels_[a] != levels_[b] && raise(levels_[a] < levels_[b] ? a : b, std::max(levels_[a], levels_[b])))
          moved = true;
      }
    }
    for (const std::uint32_t vertex : vertex_) segments.of_event.push_back(levels_[vertex]);
    return segments;
  }

 private:
  // The event's step, or the frame of this scope that holds it.
  [[nodiscard]] std::uint32_t vertex_in(ScopeId scope, msc::EventId event) const {
    return sketch_.scopes[event] == scope ? vertex_[event] : sketch_.frame_in(scope, sketch_.scopes[event]);
  }

  void find_ties() {
    const msc::Chart& chart = sketch_.chart;
    const auto tie = [&](msc::EventId a, msc::EventId b, bool ordered) {
      if (!b.valid()) return;
      if (sketch_.scopes[a] != sketch_.scopes[b]) {
        const ScopeId common = sketch_.common(sketch_.scopes[a], sketch_.scopes[b]);
        if (ordered && vertex_in(common, a) != vertex_in(common, b))
          next_[vertex_in(common, a)].push_back(vertex_in(common, b));
        return;
      }
      ties_.emplace_back(vertex_[a], vertex_[b]);
      if (ordered) next_[vertex_[a]].push_back(vertex_[b]);
    };
    for (std::size_t id = 0; id < chart.events.size(); ++id) {
      if (chart.events[id].kind == msc::Event::Kind::send) tie(msc::EventId(id), chart.events[id].partner, true);
    }
    for (const auto* list : {&chart.connections, &chart.creations}) {
      for (const auto [earlier, later] : *list) tie(earlier, later, true);
    }
    for (const msc::Chart::Constraint& constraint : chart.constraints) tie(constraint.event, constraint.other, false);
  }

  // By a depth-first postorder, which coregions that answer each other do not disturb. Ties go by the text.
  [[nodiscard]] std::vector<FrameId> frames_in_order() const {
    std::vector<FrameId> order;
    std::vector<bool> seen(next_.size());
    for (std::uint32_t root = sketch_.frames.size(); root-- > 0;) {
      if (seen[root]) continue;
      seen[root] = true;
      for (std::vector<std::pair<std::uint32_t, std::size_t>> stack{{root, 0}}; !stack.empty();) {
        auto& [vertex, done] = stack.back();
        if (done == next_[vertex].size()) {
          if (vertex < sketch_.frames.size()) order.emplace_back(vertex);
          stack.pop_back();
        } else if (const std::uint32_t next = next_[vertex][done++]; !seen[next]) {
          seen[next] = true;
          stack.emplace_back(next, 0);
        }
      }
    }
    std::ranges::reverse(order);
    return order;
  }

  // Moves a vertex, and all that follows it, up to this level. False, with nothing moved, if a frame is in the way.
  bool raise(std::uint32_t start, std::uint32_t level) {
    std::vector<std::pair<std::uint32_t, std::uint32_t>> moved;
    for (std::vector<std::uint32_t> todo{start}; !todo.empty();) {
      const std::uint32_t vertex = todo.back();
      todo.pop_back();
      if (levels_[vertex] >= level) continue;
      if (vertex < sketch_.frames.size()) {
        for (const auto& [undone, old] : moved) levels_[undone] = old;
        return false;
      }
      moved.emplace_back(vertex, std::exchange(levels_[vertex], level));
      todo.insert(todo.end(), next_[vertex].begin(), next_[vertex].end());
    }
    return true;
  }

  const Sketch& sketch_;
  std::vector<std::uint32_t> vertex_;  // by event
  std::vector<std::vector<std::uint32_t>> next_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> ties_;
  std::vector<std::uint32_t> levels_;
};

}  // namespace

std::optional<Segments> find_segments(const Sketch& sketch) { return Leveller(sketch).run(); }

}  // namespace taut::msg
