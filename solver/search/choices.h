// For each point, the sides of the choices whose demands have one of their ends there.
#pragma once

#include <numeric>

#include "search/formula.h"

namespace taut::search {

class ChoicesByPoint {
 public:
  ChoicesByPoint(const Formula& formula, PointId Edge::* end) : starts_(formula.points() + 1) {
    const auto for_each_side = [&](auto visit) {
      for (std::uint32_t code = 2; code < 2 * formula.variables(); ++code) {
        if (const Literal side = Literal::from_code(code); formula.is_choice(side.variable()))
          visit(side, formula.demand_of(side).*end);
      }
    };
    for_each_side([&](Literal /*side*/, PointId point) { ++starts_[point]; });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sides_.resize(starts_.back());
    for_each_side([&](Literal side, PointId point) { sides_[--starts_[point]] = side; });
  }

  // A point that the formula got later has none.
  [[nodiscard]] std::span<const Literal> operator[](PointId point) const {
    if (point + 1 >= starts_.size()) return {};
    return {sides_.data() + starts_[point], sides_.data() + starts_[point + 1]};
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<Literal> sides_;
};

}  // namespace taut::search
