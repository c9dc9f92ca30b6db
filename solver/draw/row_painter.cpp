// Paints a scene a row at a time, with its frames around what they hold and the lines of the file in the margin.
#include "draw/chart_painter.h"

namespace taut::draw {
namespace {

using Extent = ChartPainter::Extent;

constexpr int kSpacing = 10;
constexpr int kTabHeight = 20;

int tab_width(const Scene::Frame& frame) { return Canvas::width_of(frame.keyword) + 20; }

// What follows the guard of an operand, on its first line.
std::vector<Label> remarks_on(const Scene::Frame& frame, const Scene::Operand& operand) {
  std::vector<Label> remarks;
  if (&operand == frame.operands.data() && !frame.count.text.empty()) remarks.push_back(frame.count);
  if (!operand.passes.empty()) remarks.push_back({operand.passes, Ink::path});
  return remarks;
}

// From the left edge of its frame.
int guard_offset(const Scene::Frame& frame, const Scene::Operand& operand) {
  return kSpacing + (&operand == frame.operands.data() ? tab_width(frame) : 0);
}

int heading_width(const Scene::Frame& frame, const Scene::Operand& operand) {
  int width = guard_offset(frame, operand) + widest_of(operand.guard) + kSpacing;
  for (const Label& remark : remarks_on(frame, operand)) width += Canvas::width_of(remark.text) + kSpacing;
  return width;
}

std::vector<Extent> extents_of_frames(const Scene& scene, const ChartPainter& painter) {
  std::vector<Extent> extents(scene.frames.size(), {INT32_MAX, INT32_MIN});
  const auto widen = [&](std::size_t frame, Extent inner, int room) {
    if (frame == Scene::kNone) return;
    Extent& extent = extents[frame];
    extent = {std::min(extent.left, inner.left - room), std::max(extent.right, inner.right + room)};
  };
  for (std::size_t item = 0; item < scene.items.size(); ++item)
    widen(scene.items[item].frame, painter.extent_of(item), 16);
  // Inner frames come later.
  for (std::size_t index = scene.frames.size(); index-- > 0;) {
    const Scene::Frame& frame = scene.frames[index];
    Extent& extent = extents[index];
    for (const std::size_t column : frame.columns) widen(index, {painter.x_of(column), painter.x_of(column)}, 16);
    if (extent.left > extent.right)
      widen(index, {painter.x_of(0), painter.x_of(std::max<std::size_t>(scene.columns.size(), 1) - 1)}, 16);
    for (const Scene::Operand& operand : frame.operands)
      extent.right = std::max(extent.right, extent.left + heading_width(frame, operand));
    widen(frame.around, extent, kSpacing);
  }
  return extents;
}

void paint_operand(const Scene::Frame& frame, std::size_t index, Extent extent, Canvas& canvas) {
  const Scene::Operand& operand = frame.operands[index];
  const int bottom = index + 1 < frame.operands.size() ? frame.operands[index + 1].y : frame.bottom;
  if (index > 0) canvas.line({{extent.left, operand.y}, {extent.right, operand.y}}, {Ink::plain, true});
  if (!operand.passes.empty()) canvas.bar({extent.left - 2, operand.y}, {5, bottom - operand.y}, Ink::path);
  int x = extent.left + guard_offset(frame, operand);
  for (int y = operand.y - 1; const std::string& line : operand.guard)
    canvas.text({x, y += Canvas::kLineHeight}, line, operand.is_left_out ? Ink::muted : Ink::plain);
  if (!operand.guard.empty()) x += widest_of(operand.guard) + kSpacing;
  for (const Label& remark : remarks_on(frame, operand)) {
    canvas.text({x, operand.y + Canvas::kLineHeight - 1}, remark.text, remark.ink);
    canvas.explain(remark.ink);
    x += Canvas::width_of(remark.text) + kSpacing;
  }
}

void paint_frame(const Scene::Frame& frame, Extent extent, Canvas& canvas) {
  const auto [left, right] = extent;
  const int top = frame.operands.front().y;
  canvas.box({left, top}, {tab_width(frame), kTabHeight}, {frame.ink});
  canvas.line({{left, top}, {right, top}, {right, frame.bottom}, {left, frame.bottom}, {left, top}}, {frame.ink});
  canvas.text({left + 10, top + Canvas::kLineHeight - 1}, frame.keyword, frame.ink);
  canvas.explain(frame.ink);
  for (std::size_t index = 0; index < frame.operands.size(); ++index) paint_operand(frame, index, extent, canvas);
}

// Answers name events and sets by their lines. Returns where the margin begins.
int paint_line_numbers(const Scene& scene, int x, Canvas& canvas) {
  std::map<int, std::uint32_t> lines;  // by height
  for (const Scene::Item& item : scene.items) lines.try_emplace(item.y + 4, item.event->position.line);
  for (const Scene::Frame& frame : scene.frames)
    lines.try_emplace(frame.operands.front().y + Canvas::kLineHeight - 1, frame.position.line);
  int width = 0;
  for (std::uint32_t last = 0; const auto& [y, line] : lines) {
    if (line == 0 || std::exchange(last, line) == line) continue;
    canvas.text({x, y}, std::to_string(line), Ink::muted, Canvas::Anchor::end);
    canvas.explain(Sign::lines);
    width = std::max(width, Canvas::width_of(std::to_string(line)));
  }
  return x - width;
}

}  // namespace

Panel draw_in_rows(const Scene& scene) {
  Canvas canvas;
  canvas.text({0, -10}, scene.title);
  std::vector<int> heights;
  for (const Scene::Item& item : scene.items) heights.push_back(item.y);
  const ChartPainter painter(scene, std::move(heights), true);
  const std::vector<Extent> extents = extents_of_frames(scene, painter);
  Extent all{0, painter.right()};
  for (const auto [left, right] : extents) all = {std::min(all.left, left), std::max(all.right, right + 20)};
  const int margin = scene.shows_lines ? paint_line_numbers(scene, all.left - kSpacing, canvas) : all.left;
  for (const auto& [y, name] : scene.headings) {
    canvas.line({{margin - 8 - Canvas::width_of(name), y}, {all.left, y}}, {Ink::faint});
    canvas.text({margin - 8, y + 14}, name, Ink::plain, Canvas::Anchor::end);
  }
  const auto spot_of = [&](Scene::End end) -> Spot {
    if (end.kind == Scene::End::Kind::item) return painter.at(end.index);
    const Scene::Frame& frame = scene.frames[end.index];
    return {extents[end.index].right, end.kind == Scene::End::Kind::top ? frame.operands.front().y : frame.bottom};
  };
  paint_brackets(scene, spot_of, all.right, canvas);
  painter.paint(canvas, scene.bottom + 6);
  for (std::size_t index = 0; index < scene.frames.size(); ++index)
    paint_frame(scene.frames[index], extents[index], canvas);
  return std::move(canvas).panel();
}

}  // namespace taut::draw
