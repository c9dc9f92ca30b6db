// Paints a scene with time running down the page.
//
// Where rounds are left out, the axis is broken between two events that are shown. All parts of it have one scale.
#include <fmt/format.h>

#include <cmath>
#include <numeric>

#include "draw/chart_painter.h"

namespace taut::draw {
namespace {

// The break lies before an item, by its rank in time.
using Breaks = std::map<std::size_t, std::vector<Scene::Omission>>;

// Each omission goes between the two neighbours that have most of its time between them.
Breaks find_breaks(const Scene& scene, const std::vector<Int128>& times) {
  Breaks breaks;
  for (const Scene::Omission& omission : scene.omissions) {
    std::size_t best = 1;
    const auto overlap = [&](std::size_t rank) {
      return std::min(times[rank], omission.to) - std::max(times[rank - 1], omission.from);
    };
    for (std::size_t rank = 2; rank < times.size(); ++rank) {
      if (overlap(rank) > overlap(best)) best = rank;
    }
    breaks[best].push_back(omission);
  }
  return breaks;
}

class Axis {
 public:
  // The times ascend.
  Axis(const std::vector<Int128>& times, const Breaks& breaks) : events(times.size()), labels(times.size()) {
    Int128 length = times.back();
    for (const auto& [rank, omissions] : breaks) length -= times[rank] - times[rank - 1];
    const int height = std::max(360, static_cast<int>(times.size()) * (Canvas::kLineHeight + 4));
    // Only the place on the page is rounded.
    const auto pixels = [&](Int128 time) {
      return length > 0
                 ? static_cast<int>(std::lround(height * static_cast<double>(time) / static_cast<double>(length)))
                 : 0;
    };
    int top = Scene::kTop;
    for (std::size_t first = 0; first < times.size();) {
      const auto next = breaks.upper_bound(first);
      const std::size_t end = next == breaks.end() ? times.size() : next->first;
      for (std::size_t rank = first; rank < end; ++rank)
        events[rank] = top + pixels(times[rank] - (first == 0 ? 0 : times[first]));
      place_labels(first, end, top);
      bottom = std::max(events[end - 1], labels[end - 1]) + 24;
      if (next != breaks.end()) {
        gaps.push_back(bottom);
        top = bottom + height_of(next->second) + 24;
      }
      first = end;
    }
  }

  static int height_of(const std::vector<Scene::Omission>& omissions) {
    return ((1 + static_cast<int>(omissions.size())) * Canvas::kLineHeight) + 10;
  }

  std::vector<int> events;  // by rank
  std::vector<int> labels;
  std::vector<int> gaps;  // where each break begins
  int bottom = 0;

 private:
  // The labels keep their order and their distance, as near to their events as that allows.
  void place_labels(std::size_t first, std::size_t end, int top) {
    int y = top - Canvas::kLineHeight;
    for (std::size_t rank = first; rank < end; ++rank) {
      const int lowest = events[end - 1] - (static_cast<int>(end - 1 - rank) * Canvas::kLineHeight);
      labels[rank] = y = std::max(y + Canvas::kLineHeight, std::min(events[rank], lowest));
    }
  }
};

}  // namespace

Panel draw_to_scale(const Scene& scene, int places, const Marks& marks) {
  Canvas canvas;
  if (scene.items.empty()) return std::move(canvas).panel();
  std::vector<std::size_t> order(scene.items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t item) { return scene.items[item].time; });
  std::vector<Int128> times;
  for (const std::size_t item : order) times.push_back(scene.items[item].time);
  const Breaks breaks = find_breaks(scene, times);
  const Axis axis(times, breaks);
  std::vector<int> heights(order.size());
  for (std::size_t rank = 0; rank < order.size(); ++rank) heights[order[rank]] = axis.events[rank];
  const ChartPainter painter(scene, heights, false);

  paint_brackets(
      scene, [&](Scene::End end) { return painter.at(end.index); }, painter.right() + ChartPainter::kStub, canvas);
  int x = painter.right() + ChartPainter::kStub;
  for (const Scene::Bracket& bracket : scene.brackets)
    x += std::max(Canvas::width_of(bracket.label.text), widest_of(bracket.notes)) + 16;
  for (std::size_t rank = 0; rank < order.size(); ++rank) {
    const Scene::Item& item = scene.items[order[rank]];
    canvas.line({painter.at(order[rank]), {x, axis.events[rank]}, {x + 40, axis.labels[rank]}}, {Ink::faint, true});
    canvas.text({x + 46, axis.labels[rank] + 4},
                marks.time_text({item.time, places}) + " · " +
                    shortened(scene.columns[item.column] + ": " + item.event->name, 72),
                item.ink);
  }
  painter.paint(canvas, axis.bottom);
  for (std::size_t index = 0; const auto& [rank, omissions] : breaks) {
    int y = axis.gaps[index++];
    canvas.box({0, y}, {painter.right(), Axis::height_of(omissions)}, {Ink::path, true});
    canvas.text({painter.right() / 2, y + (Axis::height_of(omissions) / 2) + 4}, "…", Ink::path,
                Canvas::Anchor::middle);
    for (const auto& [rounds, from, to] : omissions) {
      canvas.text({x + 46, y += Canvas::kLineHeight},
                  fmt::format("{} left out, from {} to {}", rounds == 1 ? "1 round" : fmt::format("{} rounds", rounds),
                              marks.time_text({from, places}), marks.time_text({to, places})),
                  Ink::path);
    }
    canvas.text({x + 46, y + Canvas::kLineHeight}, "(not to scale here)", Ink::path);
  }
  return std::move(canvas).panel();
}

}  // namespace taut::draw
