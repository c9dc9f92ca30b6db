// Paints the instances and events of a scene in the manner of Z.120, at whatever heights they are given.
#pragma once

#include "draw/scene.h"

namespace taut::draw {

class ChartPainter {
 public:
  static constexpr int kStub = 56;  // the length of a message that has one end

  // From left to right.
  struct Extent {
    int left;
    int right;
  };

  // Without labels, the columns stand close together.
  ChartPainter(const Scene& scene, std::vector<int> heights, bool has_labels);

  [[nodiscard]] Spot at(std::size_t item) const { return {edges_[scene_.items[item].column], heights_[item]}; }
  [[nodiscard]] int x_of(std::size_t column) const { return edges_[column]; }
  [[nodiscard]] int right() const { return edges_.back(); }
  // With its label, unless that lies between the ends of a message.
  [[nodiscard]] Extent extent_of(std::size_t index) const;

  void paint(Canvas& canvas, int bottom) const;

 private:
  void place_columns();
  void join(Canvas& canvas, std::size_t first, std::size_t last, Pen pen, int bulge) const;
  void write(Canvas& canvas, const Scene::Item& item, Spot spot, Canvas::Anchor anchor) const;
  void paint_item(Canvas& canvas, std::size_t index) const;
  void paint_message(Canvas& canvas, std::size_t index) const;
  void paint_timer(Canvas& canvas, std::size_t index) const;

  const Scene& scene_;
  std::vector<int> heights_;
  bool has_labels_;
  std::vector<int> edges_;  // of the columns, and then the right end
  std::vector<int> lanes_;  // the room of the timers, left of each column
};

int widest_of(const std::vector<std::string>& lines);

// Brackets stand in lanes from `x` to the right, the shortest first.
void paint_brackets(const Scene& scene, const std::function<Spot(Scene::End)>& spot_of, int x, Canvas& canvas);

}  // namespace taut::draw
