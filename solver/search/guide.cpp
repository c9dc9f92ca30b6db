#include "search/guide.h"

#include <numeric>
#include <utility>

namespace taut::search {

Guide::Guide(const Formula& formula, dbm::Weights weights) {
  for (Variable variable(1); variable < formula.variables(); variable = Variable(variable + 1)) {
    const Literal below = Literal::positive(variable);
    const std::span<const Edge> edges = formula.meanings().subspan(first_place(below), 4);
    if (formula.is_choice(variable) && !edges[1].bound.finite() && !edges[3].bound.finite()) {
      gaps_.push_back(
          {weights.of<Ticks>(edges[0].bound), -weights.of<Ticks>(edges[2].bound), {edges[0].from, edges[0].to}, below});
    } else {
      has_only_gaps_ = false;
    }
  }
}

void Guide::find_broken(std::span<const Int128> times, std::span<const std::int8_t> values,
                        std::vector<Literal>& sides) {
  if (std::exchange(is_stale_, false)) {
    open_.resize(gaps_.size());
    std::iota(open_.begin(), open_.end(), 0);
  }
  std::size_t open = 0;
  for (const std::uint32_t gap : open_) {
    const auto& [low, high, pair, below] = gaps_[gap];
    open += values[below.code()] == 0 ? 1 : 0;
    const auto difference = static_cast<Ticks>(times[pair.to] - times[pair.from]);
    // One unsigned comparison for both ends, which is nearly always false.
    if (static_cast<std::uint64_t>(difference - low - 1) < static_cast<std::uint64_t>(high - low - 1) &&
        values[below.code()] == 0)
      sides.push_back(difference - low < high - difference ? below : ~below);
  }
  if (2 * open < open_.size())
    std::erase_if(open_, [&](std::uint32_t gap) { return values[gaps_[gap].below.code()] != 0; });
}

}  // namespace taut::search
