// The random sets of times that the generators share.
#pragma once

#include "base/random.h"
#include "generators/generators.h"

namespace taut::generators {

struct Spread {
  std::int64_t width;
  std::int64_t floor = INT64_MIN / 4;
};

// The text of a union of intervals. One of them holds `value`, unless the recipe's noise moves it.
std::string set_around(Random& random, std::int64_t value, Spread spread, const Recipe& recipe);

}  // namespace taut::generators
