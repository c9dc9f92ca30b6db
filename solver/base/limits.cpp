#include "base/limits.h"

#include <fmt/format.h>

#include <bit>

namespace taut::inline base {

void Limit::exceed(Position where) const {
  if (beyond == Beyond::refused) throw InputError(where, message());
  throw Undecided({.doubt = Doubt::size_limit, .position = where, .limit = this});
}

std::string Limit::message() const {
  const bool is_power = std::has_single_bit(most) && most >= (1U << 30);
  return fmt::format(fmt::runtime(rule), is_power ? fmt::format("2^{}", std::countr_zero(most)) : std::to_string(most));
}

}  // namespace taut::inline base
