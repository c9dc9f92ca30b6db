#include "draw/canvas.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include <boost/algorithm/string/replace.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include "draw/key.h"
#include "write/json_writer.h"
#include "write/report.h"

namespace taut::draw {
namespace {

constexpr int kMargin = 12;

std::string stroke_of(Pen pen) {
  return fmt::format(R"(stroke="{}"{}{})", colour_of(pen.ink), pen.is_dashed ? R"( stroke-dasharray="4 3")" : "",
                     pen.ink == Ink::fault ? R"( stroke-width="2")" : "");
}

// How many bytes the first so many characters take.
std::size_t bytes_of(std::string_view text, std::size_t characters) {
  for (std::size_t index = 0, count = 0; index < text.size(); ++index) {
    if ((text[index] & 0xC0) != 0x80 && ++count > characters) return index;
  }
  return text.size();
}

}  // namespace

std::string_view colour_of(Ink ink) {
  constexpr std::array<std::string_view, 7> kColours{"#222222", "#b4b4b4", "#808080", "#1f5fbf",
                                                     "#1b7a3d", "#8a2fc2", "#d11f1f"};
  return kColours[static_cast<std::size_t>(ink)];
}

std::optional<Sign> sign_of(Ink ink) {
  if (ink == Ink::timing) return Sign::given;
  if (ink == Ink::changed) return Sign::tightened;
  if (ink == Ink::path) return Sign::path;
  return ink == Ink::fault ? std::optional(Sign::fault) : std::nullopt;
}

std::string shortened(std::string_view text, std::size_t most) {
  const std::size_t end = bytes_of(text, most);
  return std::string(text.substr(0, end)) + (end < text.size() ? "…" : "");
}

std::vector<std::string> wrapped(std::string_view text, std::size_t columns, std::size_t lines) {
  std::vector<std::string> all;
  while (all.size() + 1 < lines) {
    const std::size_t end = bytes_of(text, columns);
    if (end == text.size()) break;
    const auto is_good = [&](std::size_t at) { return at != std::string_view::npos && at >= end / 2; };
    const std::size_t space = text.rfind(' ', end);
    const std::size_t joint = text.find_last_of("(,+_/", end - 1);
    const std::size_t length = is_good(joint) ? joint + 1 : end;
    all.emplace_back(text.substr(0, is_good(space) ? space : length));
    text.remove_prefix(is_good(space) ? space + 1 : length);
  }
  if (!text.empty()) all.push_back(shortened(text, columns));
  return all;
}

// XML has no place for control characters, nor for the last two characters of the plane.
std::string drawable(std::string_view text) {
  std::string safe = write::printable(write::as_utf8(text));
  for (const char* last : {"\xEF\xBF\xBE", "\xEF\xBF\xBF"}) boost::replace_all(safe, last, "\uFFFD");
  return safe;
}

// From U+3000 on, characters are mostly twice as wide.
int Canvas::width_of(std::string_view text) {
  int cells = 0;
  for (const unsigned char byte : text) cells += ((byte & 0xC0) != 0x80 ? 1 : 0) + (byte >= 0xE3 ? 1 : 0);
  return ((cells * 29) + 3) / 4;
}

void Canvas::include(Spot spot) {
  least_ = {std::min(least_.x, spot.x), std::min(least_.y, spot.y)};
  most_ = {std::max(most_.x, spot.x), std::max(most_.y, spot.y)};
}

void Canvas::line(const std::vector<Spot>& spots, Pen pen) {
  std::string points;
  for (const Spot spot : spots) {
    include(spot);
    points += fmt::format("{}{},{}", points.empty() ? "" : " ", spot.x, spot.y);
  }
  shapes_ += fmt::format("<polyline points=\"{}\" fill=\"none\" {}/>\n", points, stroke_of(pen));
}

void Canvas::arrow(const std::vector<Spot>& spots, Pen pen) {
  line(spots, pen);
  const Spot tip = spots.back();
  const Spot tail = spots[spots.size() - 2];
  const long degrees = std::lround(std::atan2(tip.y - tail.y, tip.x - tail.x) * 180 / M_PI);
  shapes_ += fmt::format("<path d=\"M0,0 -9,-3.5 -9,3.5Z\" transform=\"translate({},{}) rotate({})\" fill=\"{}\"/>\n",
                         tip.x, tip.y, degrees, colour_of(pen.ink));
}

void Canvas::box(Spot corner, Spot size, Pen pen) {
  include(corner);
  include({corner.x + size.x, corner.y + size.y});
  shapes_ += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"white\" {}/>\n", corner.x, corner.y,
                         size.x, size.y, stroke_of(pen));
}

void Canvas::dot(Spot centre, Ink ink) {
  include(centre);
  shapes_ += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"{}\" fill=\"{}\"/>\n", centre.x, centre.y,
                         ink == Ink::fault ? 4 : 3, colour_of(ink));
}

void Canvas::bar(Spot corner, Spot size, Ink ink) {
  include(corner);
  include({corner.x + size.x, corner.y + size.y});
  shapes_ += fmt::format("<rect x=\"{}\" y=\"{}\" width=\"{}\" height=\"{}\" fill=\"{}\"/>\n", corner.x, corner.y,
                         size.x, size.y, colour_of(ink));
}

void Canvas::hourglass(Spot centre, Pen pen) {
  const auto [x, y] = centre;
  line({{x - 5, y - 7}, {x + 5, y - 7}, {x - 5, y + 7}, {x + 5, y + 7}, {x - 5, y - 7}}, pen);
}

void Canvas::cross(Spot centre, Pen pen) {
  for (const int side : {-5, 5}) line({{centre.x - side, centre.y - 5}, {centre.x + side, centre.y + 5}}, pen);
}

void Canvas::explain(Ink ink) {
  if (const std::optional<Sign> sign = sign_of(ink)) explain(*sign);
}

void Canvas::text(Spot baseline, std::string_view text, Ink ink, Anchor anchor) {
  if (text.empty()) return;
  const int width = width_of(text);
  const Spot corner{baseline.x - (width * static_cast<int>(anchor) / 2), baseline.y - 10};
  include(corner);
  include({corner.x + width, baseline.y + 3});
  texts_ += fmt::format(
      "<rect x=\"{0}\" y=\"{1}\" width=\"{2}\" height=\"13\" fill=\"white\"/>"
      "<text x=\"{0}\" y=\"{3}\" fill=\"{4}\">{5}</text>\n",
      corner.x, corner.y, width, baseline.y, colour_of(ink),
      boost::property_tree::xml_parser::encode_char_entities(drawable(text)));
}

Panel Canvas::panel() && {
  return {fmt::format("<g transform=\"translate({},{})\">\n{}{}</g>\n", -least_.x, -least_.y, shapes_, texts_),
          {most_.x - least_.x, most_.y - least_.y},
          std::move(signs_)};
}

std::string stacked_svg(std::vector<Panel> panels) {
  std::set<Sign> signs;
  for (Panel& panel : panels) signs.merge(panel.signs);
  if (!signs.empty()) panels.insert(panels.begin() + 1, key_to(signs));
  std::string body;
  Spot size{0, kMargin};
  for (const Panel& panel : panels) {
    body += fmt::format("<g transform=\"translate({},{})\">\n{}</g>\n", kMargin, size.y, panel.body);
    size = {std::max(size.x, panel.size.x + (2 * kMargin)), size.y + panel.size.y + (2 * kMargin)};
  }
  return fmt::format(
      "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{0}\" height=\"{1}\" viewBox=\"0 0 {0} {1}\" "
      "font-family=\"DejaVu Sans Mono,Menlo,monospace\" font-size=\"12\">\n"
      "<rect width=\"{0}\" height=\"{1}\" fill=\"white\"/>\n{2}</svg>\n",
      size.x, size.y - kMargin, body);
}

}  // namespace taut::draw
