#include "draw/chart_painter.h"

#include <numeric>

namespace taut::draw {
namespace {

using Anchor = Canvas::Anchor;
using Item = Scene::Item;

constexpr int kLaneWidth = 18;

constexpr int kLabelSpacing = 12;

int width_below(const Item& item) {
  int width = 0;
  for (const Label& label : item.below) width += (width > 0 ? kLabelSpacing : 0) + Canvas::width_of(label.text);
  return width;
}

int width_of(const Item& item) { return std::max(widest_of(item.lines), width_below(item)); }

// Returns the width of its text.
int paint_bracket(const Scene::Bracket& bracket, const std::vector<Spot>& ends, int x, Canvas& canvas) {
  const Ink ink = bracket.label.ink;
  for (const Spot spot : ends) {
    canvas.line({spot, {x + 4, spot.y}}, {Ink::faint, true});
    canvas.dot(spot, ink);
    canvas.line({{x - 4, spot.y}, {x + 4, spot.y}}, {ink});
  }
  const int top = ends.front().y;
  const int bottom = ends.back().y;
  for (const int y : {top, bottom}) {
    if (bottom - top >= 18) canvas.arrow({{x, (top + bottom) / 2}, {x, y}}, {ink});
  }
  if (bottom - top < 18) canvas.line({{x, top}, {x, bottom}}, {ink});
  int y = top + Canvas::kLineHeight;
  canvas.text({x + 7, y}, bracket.label.text, ink);
  for (const std::string& note : bracket.notes)
    canvas.text({x + 7, y += Canvas::kLineHeight}, note, ink == Ink::fault ? ink : Ink::plain);
  canvas.explain(Sign::span);
  canvas.explain(ink);
  return std::max(Canvas::width_of(bracket.label.text), widest_of(bracket.notes));
}

}  // namespace

int widest_of(const std::vector<std::string>& lines) {
  int width = 0;
  for (const std::string& line : lines) width = std::max(width, Canvas::width_of(line));
  return width;
}

ChartPainter::ChartPainter(const Scene& scene, std::vector<int> heights, bool has_labels)
    : scene_(scene), heights_(std::move(heights)), has_labels_(has_labels), edges_{12} {
  if (!scene.columns.empty()) place_columns();
}

ChartPainter::Extent ChartPainter::extent_of(std::size_t index) const {
  const Item& item = scene_.items[index];
  const int x = edges_[item.column];
  const bool is_send = item.event->kind == msc::Event::Kind::send;
  if (is_send && item.partner != Scene::kNone && scene_.items[item.partner].column != item.column) return {x, x};
  const bool has_stub = is_send || (item.event->kind == msc::Event::Kind::receive && item.partner == Scene::kNone);
  return {x - (item.event->timer.valid() ? kLaneWidth * (item.timer_lane + 1) : 0),
          x + std::max(has_stub ? kStub : 0, width_of(item) > 0 ? width_of(item) + 8 : 0)};
}

void ChartPainter::paint(Canvas& canvas, int bottom) const {
  for (std::size_t column = 0; column < scene_.columns.size(); ++column) {
    const int width = Canvas::width_of(scene_.columns[column]) + 16;
    canvas.line({{edges_[column], 24}, {edges_[column], bottom}});
    canvas.box({edges_[column] - (width / 2), 0}, {width, 24});
    canvas.text({edges_[column], 16}, scene_.columns[column], Ink::plain, Anchor::middle);
    canvas.line({{edges_[column] - 12, bottom}, {edges_[column] + 12, bottom}});
  }
  for (const auto& [first, last] : has_labels_ ? scene_.coregions : std::vector<Scene::Stretch>())
    canvas.box({at(first).x - 5, at(first).y - 10}, {10, at(last).y - at(first).y + 20}, {Ink::plain, true});
  if (has_labels_ && !scene_.coregions.empty()) canvas.explain(Sign::coregion);
  if (!scene_.orderings.empty()) canvas.explain(Sign::ordering);
  if (!scene_.races.empty()) canvas.explain(Sign::race);
  for (const auto& [first, last] : scene_.orderings) join(canvas, first, last, {Ink::faint, true}, -10);
  for (std::size_t index = 0; index < scene_.items.size(); ++index) paint_item(canvas, index);
  for (const auto& [first, last] : scene_.races) {
    join(canvas, first, last, {Ink::fault, true}, 7);
    for (const std::size_t item : {first, last}) canvas.dot(at(item), Ink::fault);
  }
}

void ChartPainter::place_columns() {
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
        needed + (item.y == other.y ? 0 : kStub) + lanes[right] - std::accumulate(&gaps[left], &gaps[right], 0);
    for (std::size_t column = left; column < right && missing > 0; ++column)
      gaps[column] += (missing / static_cast<int>(right - left)) + 1;
  }
  edges_.assign(1, std::max(lanes.front(), Canvas::width_of(names.front()) / 2) + 12);
  for (const int gap : gaps) edges_.push_back(edges_.back() + gap);
  lanes_ = std::move(lanes);
}

void ChartPainter::join(Canvas& canvas, std::size_t first, std::size_t last, Pen pen, int bulge) const {
  const Spot from = at(first);
  const Spot to = at(last);
  if (from.x != to.x) return canvas.arrow({from, to}, pen);
  canvas.line({from, {from.x + bulge, from.y + 6}, {to.x + bulge, to.y - 6}, to}, pen);
}

void ChartPainter::write(Canvas& canvas, const Item& item, Spot spot, Anchor anchor) const {
  if (!has_labels_) return;
  int y = spot.y - 6 - (static_cast<int>(item.lines.size()) * Canvas::kLineHeight);
  for (const std::string& line : item.lines) canvas.text({spot.x, y += Canvas::kLineHeight}, line, item.ink, anchor);
  int x = spot.x - (anchor == Anchor::middle ? width_below(item) / 2 : 0);
  for (const auto& [text, ink] : item.below) {
    canvas.text({x, spot.y + 13}, text, ink);
    canvas.explain(ink);
    x += Canvas::width_of(text) + kLabelSpacing;
  }
}

void ChartPainter::paint_item(Canvas& canvas, std::size_t index) const {
  const Item& item = scene_.items[index];
  const Spot spot = at(index);
  const Pen pen{item.ink};
  canvas.explain(item.ink);
  if (item.ink == Ink::muted) canvas.explain(Sign::off_path);
  const bool is_send = item.event->kind == msc::Event::Kind::send;
  if (item.partner != Scene::kNone && is_send) return paint_message(canvas, index);
  if (item.partner != Scene::kNone) return write(canvas, item, {spot.x + 12, spot.y}, Anchor::start);
  if (is_send || item.event->kind == msc::Event::Kind::receive) {
    const Spot outside{spot.x + kStub, spot.y};
    canvas.arrow(is_send ? std::vector<Spot>{spot, {outside.x - 3, outside.y}} : std::vector{outside, spot}, pen);
    canvas.dot(outside, pen.ink);
    canvas.explain(Sign::loose_end);
  } else if (item.event->timer.valid()) {
    paint_timer(canvas, index);
  } else {
    canvas.box({spot.x - 4, spot.y - 4}, {8, 8}, pen);
    canvas.explain(Sign::local);
    if (has_labels_ && item.twin != Scene::kNone) canvas.line({at(item.twin), spot}, {pen.ink, true});
  }
  write(canvas, item, {spot.x + 12, spot.y}, Anchor::start);
}

void ChartPainter::paint_message(Canvas& canvas, std::size_t index) const {
  const Item& item = scene_.items[index];
  const Spot from = at(index);
  const Spot to = at(item.partner);
  const Pen pen{std::ranges::count(item.below, Ink::fault, &Label::ink) > 0 ? Ink::fault : item.ink};
  if (from.x == to.x) {
    canvas.arrow({from, {from.x + kStub, from.y}, {to.x + kStub, to.y + (from.y == to.y ? 6 : 0)}, to}, pen);
    return write(canvas, item, {from.x + 12, from.y}, Anchor::start);
  }
  // A message that arrives further down runs level under its label first.
  const bool bends = has_labels_ && from.y != to.y;
  const int lanes = lanes_[std::max(item.column, scene_.items[item.partner].column)];
  const Spot bend{!bends ? to.x : to.x + (to.x > from.x ? -kStub : kStub), from.y};
  canvas.arrow(bends ? std::vector{from, bend, to} : std::vector{from, to}, pen);
  write(canvas, item, {(from.x + bend.x - lanes) / 2, from.y}, Anchor::middle);
}

void ChartPainter::paint_timer(Canvas& canvas, std::size_t index) const {
  const Item& item = scene_.items[index];
  const Spot spot = at(index);
  const auto [x, y] = Spot{spot.x - (kLaneWidth * (item.timer_lane + 1)) - 4, spot.y};
  const Pen pen{item.ink == Ink::plain ? Ink::timing : item.ink};
  if (item.timer_start != Scene::kNone) canvas.line({{x, at(item.timer_start).y}, {x, y}}, {Ink::timing});
  if (item.event->kind == msc::Event::Kind::timeout) {
    canvas.arrow({{x, y}, spot}, pen);
  } else {
    canvas.line({spot, {x, y}}, pen);
  }
  if (item.event->kind == msc::Event::Kind::stop) {
    canvas.cross({x, y}, pen);
    canvas.explain(Sign::stop);
  } else if (item.event->kind == msc::Event::Kind::start || item.timer_start == Scene::kNone) {
    canvas.hourglass({x, y}, pen);
    canvas.explain(Sign::start);
  }
}

void paint_brackets(const Scene& scene, const std::function<Spot(Scene::End)>& spot_of, int x, Canvas& canvas) {
  std::vector<std::pair<const Scene::Bracket*, std::vector<Spot>>> left;
  for (const Scene::Bracket& bracket : scene.brackets) {
    std::vector<Spot> ends;
    std::ranges::transform(bracket.ends, std::back_inserter(ends), spot_of);
    std::ranges::stable_sort(ends, {}, &Spot::y);
    left.emplace_back(&bracket, std::move(ends));
  }
  std::ranges::stable_sort(left, {}, [](const auto& own) { return own.second.back().y - own.second.front().y; });
  for (int width = 0; !left.empty(); x += std::exchange(width, 0) + 22) {
    std::map<int, int> taken;  // from the lower end to the upper
    std::erase_if(left, [&](const auto& own) {
      const auto& [bracket, ends] = own;
      const int top = ends.front().y;
      const int lines = 1 + static_cast<int>(bracket->notes.size());
      const int bottom = std::max(top + (lines * Canvas::kLineHeight) + 8, ends.back().y);
      if (const auto next = taken.upper_bound(top); next != taken.end() && next->second < bottom) return false;
      taken[bottom] = top;
      width = std::max(width, paint_bracket(*bracket, ends, x, canvas));
      return true;
    });
  }
}

}  // namespace taut::draw
