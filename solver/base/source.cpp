#include "base/source.h"

#include <fmt/format.h>

namespace taut::inline base {

Bounds::Bounds(const std::vector<Written>& written) {
  for (const Written& item : written) scale.admit(item.given, item.in_seconds);
  sets.reserve(written.size());
  for (const Written& item : written) {
    if (scale.extent(item.given) >= kMaxTicks) {
      throw InputError(
          item.position,
          fmt::format("this number is 2^60 or more times the file's finest decimal place, {}", scale.readable(1)));
    }
    sets.push_back(scale.ticks(item.given));
  }
}

}  // namespace taut::inline base
