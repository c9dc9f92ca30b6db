// A chart arranged for drawing: a column for each instance, and a row for each message, other event or edge of a frame.
//
// No two labels share a row, and the columns are as far apart as their labels need, so nothing overlaps.
#pragma once

#include "draw/marks.h"
#include "msg/building/document.h"

namespace taut::draw {

struct Scene {
  using Operator = msg::Graph::Frame::Operator;

  static constexpr std::size_t kNone = SIZE_MAX;
  static constexpr int kTop = 56;  // where the first event lies
  static constexpr int kRowHeight = 36;

  struct Item {
    const msc::Event* event;
    std::size_t column;
    int y;
    std::size_t frame;  // the innermost around it
    std::size_t partner = kNone;
    std::size_t twin = kNone;         // the item before, if both are one local event of several instances
    std::size_t timer_start = kNone;  // the topmost start of the timer that this event can end
    int timer_lane = 0;
    std::vector<std::string> lines{};  // of its label
    Ink ink = Ink::plain;
    std::vector<Label> below{};  // side by side: a wait, a message's delay, an absolute time
    Int128 time = 0;             // only to scale
  };
  struct Operand {
    int y;
    std::vector<std::string> guard{};  // in lines
    std::string passes{};              // how often the path takes it, if that is known to happen
    bool is_left_out = false;          // by the path
  };
  struct Frame {
    Operator op;
    std::string keyword;
    msg::Repetition repetition{};
    Label count{};
    Position position{};
    Ink ink = Ink::plain;
    std::vector<std::size_t> columns{};  // that it covers although they have no event in it
    std::size_t around = kNone;
    std::vector<Operand> operands{};
    int bottom = 0;
  };
  struct End {
    enum class Kind : std::uint8_t { item, top, bottom };  // the last two of a frame

    std::size_t index;
    Kind kind = Kind::item;
  };
  // A set between events. Where it has more than two ends, a path decides between which of them it counts.
  struct Bracket {
    std::vector<End> ends;
    Label label;
    std::vector<std::string> notes{};
  };
  // Rounds that a picture to scale leaves out, and the times of their first and last events.
  struct Omission {
    std::size_t rounds;
    Int128 from;
    Int128 to;
  };
  // Its first and last item.
  using Stretch = std::pair<std::size_t, std::size_t>;

  std::string title;
  std::vector<std::string> columns;
  std::vector<Item> items;    // from the top
  std::vector<Frame> frames;  // by their upper edges
  std::vector<Bracket> brackets;
  std::vector<Stretch> coregions;
  std::vector<Stretch> orderings;
  std::vector<Stretch> races;
  std::vector<std::pair<int, std::string>> headings;  // where each node of a path begins
  std::vector<Omission> omissions;
  bool shows_lines = true;  // of the file
  int bottom = kTop - (kRowHeight / 2);
};

Panel draw_in_rows(const Scene& scene);
// The times of the items have so many places, as in evidence::Decimal.
Panel draw_to_scale(const Scene& scene, int places, const Marks& marks);

}  // namespace taut::draw
