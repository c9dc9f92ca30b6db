#include "generators/sets.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>

namespace taut::generators {

std::string set_around(Random& random, std::int64_t value, Spread spread, const Recipe& recipe) {
  const auto [width, floor] = spread;
  if (random.percent(recipe.noise)) value = std::max(floor, value + random.between(-4 * width, 4 * width));
  const std::int64_t before = random.between(0, width);
  std::deque<std::pair<std::int64_t, std::int64_t>> pieces;
  pieces.emplace_back(std::max(floor, value - before), value + random.between(0, width));
  while (pieces.size() < recipe.pieces) {
    const std::int64_t gap = random.between(1, 2 * width);
    const std::int64_t length = random.between(0, 2 * width);
    if (const std::int64_t high = pieces.front().first - gap; random.percent(50) && high - length >= floor) {
      pieces.emplace_front(high - length, high);
    } else {
      const std::int64_t low = pieces.back().second + gap;
      pieces.emplace_back(low, low + length);
    }
  }
  std::string text;
  for (const auto& [low, high] : pieces) {
    const bool may_open = recipe.open_ends && low != high;
    const char left = may_open && low != value && random.percent(30) ? '(' : '[';
    const char right = may_open && high != value && random.percent(30) ? ')' : ']';
    text += fmt::format("{}{}{},{}{}", text.empty() ? "" : "+", left, low, high, right);
  }
  return text;
}

}  // namespace taut::generators
