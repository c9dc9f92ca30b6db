// The chart of a path, arranged for drawing: a column for each instance, and a row for each message or other event.
//
// No two labels share a row, and the columns are as far apart as their labels need, so nothing overlaps.
#pragma once

#include "draw/marks.h"
#include "msg/building/flat.h"

namespace taut::draw {

struct Scene {
  static constexpr std::size_t kNone = SIZE_MAX;

  struct Item {
    const msc::Event* event;
    evidence::Point point;
    std::size_t column;
    int row;
    std::size_t partner = kNone;
    std::size_t timer_start = kNone;  // the start of the timer that this event ends
    int timer_lane = 0;
    Label label{};
    Label below{};  // a message's delay, or an absolute time
  };
  struct Bracket {
    std::size_t from;
    std::size_t to;
    Label label;
  };
  // Its first and last item.
  using Stretch = std::pair<std::size_t, std::size_t>;

  // Throws InputError if it is too large.
  Scene(const msg::FlatGraph& graph, const msc::Timing& timing, const Marks& marks);

  std::vector<std::string> columns;
  std::vector<Item> items;  // by row
  std::vector<Bracket> brackets;
  std::vector<Stretch> coregions;
  std::vector<Stretch> orderings;
  std::vector<Stretch> races;
  std::vector<std::pair<int, std::string>> headings;  // the row at which each node of the path begins
  int rows = 0;
};

Panel draw_in_rows(const Scene& scene);
Panel draw_to_scale(const Scene& scene, const evidence::Timing& timing, const Marks& marks);

}  // namespace taut::draw
