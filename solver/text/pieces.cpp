#include "text/pieces.h"

#include <utility>

namespace taut::text {
namespace {

std::uint32_t count_lines(std::string_view lines) {
  Cursor cursor(lines, {});
  cursor.advance(lines.size());
  return cursor.position().line;
}

}  // namespace

std::vector<Cursor> cut_into_pieces(const Cursor& text, std::size_t bytes, FindBorder find_border) {
  struct Window {
    std::string_view lines;
    std::size_t border = 0;
    std::uint32_t lines_before_border = 0;
    std::uint32_t line_count = 0;
  };
  const std::string_view all = text.text();
  std::vector<Window> windows;
  std::size_t end = 0;
  while (end < std::min(bytes, all.size())) {
    const std::size_t start = std::exchange(end, std::min(all.find('\n', end + kPieceBytes), all.size() - 1) + 1);
    windows.push_back({all.substr(start, end - start)});
  }
  Control* const control = text.input().control;
  control->workers().for_each(windows.size(), [&](std::size_t index) {
    control->check();
    Window& window = windows[index];
    window.border = index == 0 ? 0 : std::min(find_border(window.lines), window.lines.size());
    window.lines_before_border = count_lines(window.lines.substr(0, window.border));
    window.line_count = window.lines_before_border + count_lines(window.lines.substr(window.border));
  });
  std::vector<Cursor> pieces;
  const char* start = all.data();
  Position position = text.position();
  const auto end_piece = [&](const char* border) {
    pieces.emplace_back(Input(std::string_view(std::exchange(start, border), border), control), position);
  };
  for (std::uint32_t line = position.line; const Window& window : windows) {
    if (&window != windows.data() && window.border < window.lines.size()) {
      end_piece(window.lines.data() + window.border);
      position = {line + window.lines_before_border, 1};
    }
    line += window.line_count;
  }
  end_piece(all.data() + end);
  return pieces;
}

std::size_t find_line(std::string_view lines, bool (*test)(Cursor line)) {
  for (std::size_t start = 0, end = 0; start < lines.size(); start = end + 1) {
    end = std::min(lines.find('\n', start), lines.size());
    Cursor line(lines.substr(start, end - start), {});
    line.take(0);
    if (test(line)) return start;
  }
  return std::string_view::npos;
}

}  // namespace taut::text
