#include "base/source.h"

#include <fmt/format.h>
#include "base/limits.h"

namespace taut::inline base {

Bounds::Bounds(const std::vector<Written>& written) {
  for (const Written& item : written) scale.admit(item.given, item.in_seconds);
  // Without any number but 0, schedules count in ones.
  if (std::ranges::all_of(written, [&](const Written& item) { return scale.extent(item.given) == 0; }))
    scale.admit(TimeInterval::closed(power_of_ten(kTimeDigits), power_of_ten(kTimeDigits)));
  sets.reserve(written.size());
  for (const Written& item : written) {
    if (scale.extent(item.given) >= kMaxTicks) {
      throw InputError(item.position,
                       fmt::format("{}, which is {}", limit("number-size").message(), scale.readable(1)));
    }
    sets.push_back(scale.ticks(item.given));
  }
}

}  // namespace taut::inline base
