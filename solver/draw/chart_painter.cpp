// Paints a scene in the manner of Z.120, either a row at a time or with time to scale.
#include <cmath>
#include <numeric>

#include "draw/scene.h"

namespace taut::draw {
namespace {

using Anchor = Canvas::Anchor;
using Item = Scene::Item;

constexpr int kRowHeight = 36;
constexpr int kLaneWidth = 18;
constexpr int kStub = 56;  // the length of a message that has one end
constexpr int kTop = 56;

int width_of(const Item& item) {
  return std::max(Canvas::width_of(item.label.text), Canvas::width_of(item.below.text));
}

class ChartPainter {
 public:
  // Without labels, the columns stand close together.
  ChartPainter(const Scene& scene, std::vector<int> heights, bool has_labels)
      : scene_(scene), heights_(std::move(heights)), has_labels_(has_labels) {
    place_columns();
  }

  [[nodiscard]] Spot at(std::size_t item) const { return {edges_[scene_.items[item].column], heights_[item]}; }
  [[nodiscard]] int right() const { return edges_.back(); }

  void paint(Canvas& canvas, int bottom) const {
    for (std::size_t column = 0; column < scene_.columns.size(); ++column) {
      const int width = Canvas::width_of(scene_.columns[column]) + 16;
      canvas.line({{edges_[column], 24}, {edges_[column], bottom}});
      canvas.box({edges_[column] - (width / 2), 0}, {width, 24});
      canvas.text({edges_[column], 16}, scene_.columns[column], Ink::plain, Anchor::middle);
      canvas.line({{edges_[column] - 12, bottom}, {edges_[column] + 12, bottom}});
    }
    for (const auto& [first, last] : has_labels_ ? scene_.coregions : std::vector<Scene::Stretch>())
      canvas.box({at(first).x - 5, at(first).y - 10}, {10, at(last).y - at(first).y + 20}, {Ink::plain, true});
    for (const auto& [first, last] : scene_.orderings) join(canvas, first, last, {Ink::faint, true}, -10);
    for (std::size_t index = 0; index < scene_.items.size(); ++index) paint_item(canvas, index);
    for (const auto& [first, last] : scene_.races) {
      join(canvas, first, last, {Ink::fault, true}, 7);
      for (const std::size_t item : {first, last}) canvas.dot(at(item), Ink::fault);
    }
  }

 private:
  void place_columns() {
    const std::vector<std::string>& names = scene_.columns;
    std::vector<int> gaps(names.size(), kStub + 40);
    std::vector<int> lanes(names.size() + 1);
    for (const Item& item : scene_.items) {
      if (item.event->timer.valid())
        lanes[item.column] = std::max(lanes[item.column], kLaneWidth * (item.timer_lane + 2));
    }
    for (std::size_t column = 0; column < names.size(); ++column) {
      const int next = column + 1 < names.size() ? Canvas::width_of(names[column + 1]) : 0;
      gaps[column] = std::max(gaps[column] + lanes[column + 1], ((Canvas::width_of(names[column]) + next) / 2) + 32);
    }
    gaps.back() = 24;
    for (const Item& item : has_labels_ ? scene_.items : std::vector<Item>()) {
      const Item& other = item.partner == Scene::kNone ? item : scene_.items[item.partner];
      const auto [left, right] = std::minmax(item.column, other.column);
      const int needed = std::max(width_of(item), kStub) + 28;
      if (left == right) gaps[left] = std::max(gaps[left], needed + lanes[left + 1]);
      const int missing =
          needed + (item.row == other.row ? 0 : kStub) + lanes[right] - std::accumulate(&gaps[left], &gaps[right], 0);
      for (std::size_t column = left; column < right && missing > 0; ++column)
        gaps[column] += (missing / static_cast<int>(right - left)) + 1;
    }
    edges_.assign(1, std::max(lanes.front(), Canvas::width_of(names.front()) / 2) + 12);
    for (const int gap : gaps) edges_.push_back(edges_.back() + gap);
    lanes_ = std::move(lanes);
  }

  void join(Canvas& canvas, std::size_t first, std::size_t last, Pen pen, int bulge) const {
    const Spot from = at(first);
    const Spot to = at(last);
    if (from.x != to.x) return canvas.arrow({from, to}, pen);
    canvas.line({from, {from.x + bulge, from.y + 6}, {to.x + bulge, to.y - 6}, to}, pen);
  }

  void write(Canvas& canvas, const Item& item, Spot spot, Anchor anchor) const {
    if (!has_labels_) return;
    canvas.text({spot.x, spot.y - 6}, item.label.text, item.label.ink, anchor);
    canvas.text({spot.x, spot.y + 13}, item.below.text, item.below.ink, anchor);
  }

  void paint_item(Canvas& canvas, std::size_t index) const {
    const Item& item = scene_.items[index];
    const Spot spot = at(index);
    const Pen pen{item.label.ink};
    const bool is_send = item.event->kind == msc::Event::Kind::send;
    if (item.partner != Scene::kNone && is_send) return paint_message(canvas, index);
    if (item.partner != Scene::kNone) {
      if (has_labels_) canvas.text({spot.x + 12, spot.y + 13}, item.below.text, item.below.ink);
      return;
    }
    if (is_send || item.event->kind == msc::Event::Kind::receive) {
      const Spot outside{spot.x + kStub, spot.y};
      canvas.arrow(is_send ? std::vector<Spot>{spot, {outside.x - 3, outside.y}} : std::vector{outside, spot}, pen);
      canvas.dot(outside, pen.ink);
    } else if (item.event->timer.valid()) {
      paint_timer(canvas, index);
    } else {
      canvas.box({spot.x - 4, spot.y - 4}, {8, 8}, pen);
    }
    write(canvas, item, {spot.x + 12, spot.y}, Anchor::start);
  }

  void paint_message(Canvas& canvas, std::size_t index) const {
    const Item& item = scene_.items[index];
    const Spot from = at(index);
    const Spot to = at(item.partner);
    const Pen pen{item.below.ink == Ink::fault ? Ink::fault : item.label.ink};
    if (from.x == to.x) {
      canvas.arrow({from, {from.x + kStub, from.y}, {to.x + kStub, to.y + (from.y == to.y ? 6 : 0)}, to}, pen);
      if (has_labels_) canvas.text({from.x + 12, from.y - 6}, item.label.text, item.label.ink);
      if (has_labels_) canvas.text({from.x + 12, from.y + 16}, item.below.text, item.below.ink);
      return;
    }
    // A message that arrives further down runs level under its label first.
    const bool bends = has_labels_ && from.y != to.y;
    const int lanes = lanes_[std::max(item.column, scene_.items[item.partner].column)];
    const Spot bend{!bends ? to.x : to.x + (to.x > from.x ? -kStub : kStub), from.y};
    canvas.arrow(bends ? std::vector{from, bend, to} : std::vector{from, to}, pen);
    write(canvas, item, {(from.x + bend.x - lanes) / 2, from.y}, Anchor::middle);
  }

  void paint_timer(Canvas& canvas, std::size_t index) const {
    const Item& item = scene_.items[index];
    const Spot spot = at(index);
    const auto [x, y] = Spot{spot.x - (kLaneWidth * (item.timer_lane + 1)) - 4, spot.y};
    const Pen pen{item.label.ink == Ink::fault ? Ink::fault : Ink::timing};
    if (item.timer_start != Scene::kNone) canvas.line({{x, at(item.timer_start).y}, {x, y}}, {Ink::timing});
    if (item.event->kind == msc::Event::Kind::timeout) {
      canvas.arrow({{x, y}, spot}, pen);
    } else {
      canvas.line({spot, {x, y}}, pen);
    }
    if (item.event->kind == msc::Event::Kind::stop) {
      for (const int side : {-5, 5}) canvas.line({{x - side, y - 5}, {x + side, y + 5}}, pen);
    } else if (item.event->kind == msc::Event::Kind::start || item.timer_start == Scene::kNone) {
      canvas.line({{x - 5, y - 7}, {x + 5, y - 7}, {x - 5, y + 7}, {x + 5, y + 7}, {x - 5, y - 7}}, pen);
    }
  }

  const Scene& scene_;
  std::vector<int> heights_;
  bool has_labels_;
  std::vector<int> edges_;  // of the columns, and then the right end
  std::vector<int> lanes_;  // the room of the timers, left of each column
};

// Brackets stand in lanes to the right, the shortest first.
void paint_brackets(const Scene& scene, const ChartPainter& painter, Canvas& canvas) {
  std::vector<Scene::Bracket> left = scene.brackets;
  std::ranges::stable_sort(left, {},
                           [&](const auto& bracket) { return painter.at(bracket.to).y - painter.at(bracket.from).y; });
  for (int x = painter.right(), width = 0; !left.empty(); x += std::exchange(width, 0) + 22) {
    std::map<int, int> taken;  // from the lower end to the upper
    std::erase_if(left, [&](const Scene::Bracket& bracket) {
      const int top = painter.at(bracket.from).y;
      const int bottom = std::max(top + 1, painter.at(bracket.to).y);
      if (const auto next = taken.upper_bound(top); next != taken.end() && next->second < bottom) return false;
      taken[bottom] = top;
      for (const std::size_t end : {bracket.from, bracket.to}) {
        const Spot spot = painter.at(end);
        canvas.line({spot, {x + 4, spot.y}}, {Ink::faint, true});
        canvas.dot(spot, bracket.label.ink);
      }
      for (const int y : {top, bottom}) canvas.arrow({{x, (top + bottom) / 2}, {x, y}}, {bracket.label.ink});
      canvas.text({x + 7, top + (kRowHeight / 2) + 4}, bracket.label.text, bracket.label.ink);
      width = std::max(width, Canvas::width_of(bracket.label.text));
      return true;
    });
  }
}

}  // namespace

Panel draw_in_rows(const Scene& scene) {
  Canvas canvas;
  if (scene.items.empty()) return std::move(canvas).panel();
  std::vector<int> heights;
  for (const Item& item : scene.items) heights.push_back(kTop + (item.row * kRowHeight));
  const ChartPainter painter(scene, std::move(heights), true);
  for (const auto& [row, name] : scene.headings) {
    const int y = kTop + (row * kRowHeight) - (kRowHeight / 2);
    canvas.line({{-8 - Canvas::width_of(name), y}, {0, y}}, {Ink::faint});
    canvas.text({-8, y + 14}, name, Ink::plain, Anchor::end);
  }
  paint_brackets(scene, painter, canvas);
  painter.paint(canvas, kTop + (scene.rows * kRowHeight) - 12);
  return std::move(canvas).panel();
}

Panel draw_to_scale(const Scene& scene, const evidence::Timing& timing, const Marks& marks) {
  Canvas canvas;
  if (scene.items.empty()) return std::move(canvas).panel();
  std::map<std::pair<evidence::Visit, std::uint32_t>, Int128> times;
  for (const auto& [point, time] : timing.moments) {
    if (point.event.valid()) times[{point.visit, point.index}] = time;
  }
  const auto time_of = [&](std::size_t item) {
    return times.at({scene.items[item].point.visit, scene.items[item].point.index});
  };
  // Only the place on the page is rounded.
  const auto last = static_cast<double>(std::ranges::max(timing.moments, {}, &evidence::Timing::Moment::time).time);
  const int height = std::max(360, static_cast<int>(scene.items.size()) * (Canvas::kLineHeight + 4));
  std::vector<int> heights;
  for (std::size_t item = 0; item < scene.items.size(); ++item)
    heights.push_back(
        kTop + (last > 0 ? static_cast<int>(std::lround(height * static_cast<double>(time_of(item)) / last)) : 0));
  const ChartPainter painter(scene, heights, false);

  // The labels keep their order and their distance, as near to their events as that allows.
  std::vector<std::size_t> order(scene.items.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, time_of);
  const int x = painter.right() + kStub;
  for (int y = kTop - Canvas::kLineHeight, remaining = static_cast<int>(order.size()); const std::size_t item : order) {
    y = std::max(y + Canvas::kLineHeight, std::min(heights[item], kTop + height - (--remaining * Canvas::kLineHeight)));
    canvas.line({painter.at(item), {x, heights[item]}, {x + 40, y}}, {Ink::faint, true});
    const Item& shown = scene.items[item];
    canvas.text({x + 46, y + 4},
                marks.time_text({time_of(item), timing.places}) + " · " +
                    shortened(scene.columns[shown.column] + ": " + shown.event->name, 72),
                shown.label.ink);
  }
  painter.paint(canvas, kTop + height + 24);
  return std::move(canvas).panel();
}

}  // namespace taut::draw
