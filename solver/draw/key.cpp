#include "draw/key.h"

namespace taut::draw {
namespace {

// Paints a sample around the spot, and says what it means.
std::string_view paint_sample(Canvas& canvas, Sign sign, Spot spot) {
  const auto stroke = [&](Pen pen) { canvas.line({{spot.x - 9, spot.y}, {spot.x + 9, spot.y}}, pen); };
  const auto patch = [&](Ink ink) { canvas.bar({spot.x - 9, spot.y - 3}, {18, 6}, ink); };
  switch (sign) {
    case Sign::given:
      patch(Ink::timing);
      return "given time or count";
    case Sign::tightened:
      patch(Ink::changed);
      return "given → tightened";
    case Sign::fault:
      patch(Ink::fault);
      return "part of a failure";
    case Sign::path:
      patch(Ink::path);
      return "the finding's path";
    case Sign::off_path:
      stroke({Ink::muted});
      return "not on the finding's path";
    case Sign::span:
      stroke({Ink::faint, true});
      canvas.dot({spot.x - 7, spot.y}, Ink::timing);
      return "end of a deadline or span";
    case Sign::race:
      stroke({Ink::fault, true});
      return "race";
    case Sign::start:
      canvas.hourglass(spot, {Ink::timing});
      return "timer";
    case Sign::stop:
      canvas.cross(spot, {Ink::timing});
      return "timer stopped";
    case Sign::local:
      canvas.box({spot.x - 4, spot.y - 4}, {8, 8});
      return "local event";
    case Sign::loose_end:
      stroke({});
      canvas.dot({spot.x + 7, spot.y}, Ink::plain);
      return "lost, found or outside";
    case Sign::coregion:
      canvas.box({spot.x - 5, spot.y - 7}, {10, 14}, {Ink::plain, true});
      return "in any order";
    case Sign::ordering:
      stroke({Ink::faint, true});
      return "comes before";
    case Sign::lines:
      canvas.text({spot.x, spot.y + 4}, "12", Ink::muted, Canvas::Anchor::middle);
      return "line of the file";
    case Sign::decoration:
      canvas.text({spot.x, spot.y + 4}, "–", Ink::muted, Canvas::Anchor::middle);
      return "notes and plain groups are not drawn";
  }
  return {};
}

}  // namespace

Panel key_to(const std::set<Sign>& signs) {
  constexpr int kFirst = 52;
  constexpr int kLast = 620;
  Canvas canvas;
  canvas.text({0, 12}, "Key:");
  Spot spot{kFirst, 8};
  for (const Sign sign : signs) {
    if (spot.x > kLast) spot = {kFirst, spot.y + Canvas::kLineHeight + 2};
    const std::string_view meaning = paint_sample(canvas, sign, spot);
    canvas.text({spot.x + 15, spot.y + 4}, meaning);
    spot.x += Canvas::width_of(meaning) + 44;
  }
  return std::move(canvas).panel();
}

}  // namespace taut::draw
