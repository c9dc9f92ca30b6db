#include "search/guide.h"

namespace taut::search {

Guide::Guide(const Formula& formula, dbm::Weights weights) {
  for (Variable variable(1); variable < formula.variables(); variable = Variable(variable + 1)) {
    const Literal below = Literal::positive(variable);
    const std::span<const Edge> edges = formula.meanings().subspan(first_place(below), 4);
    if (formula.is_choice(variable) && !edges[1].bound.finite() && !edges[3].bound.finite()) {
      gaps_.push_back({weights.of(edges[0].bound), -weights.of(edges[2].bound), {edges[0].from, edges[0].to}, below});
    } else {
      has_only_gaps_ = false;
    }
  }
}

void Guide::find_broken(std::span<const Int128> times, std::span<const std::int8_t> values,
                        std::vector<Literal>& sides) const {
  for (const auto& [low, high, pair, below] : gaps_) {
    const Int128 difference = times[pair.to] - times[pair.from];
    // One unsigned comparison for both ends, which is nearly always false.
    __extension__ using Unsigned = unsigned __int128;
    if (static_cast<Unsigned>(difference - low - 1) < static_cast<Unsigned>(high - low - 1) &&
        values[below.code()] == 0)
      sides.push_back(difference - low < high - difference ? below : ~below);
  }
}

}  // namespace taut::search
