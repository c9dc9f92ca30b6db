#include "base/source.h"

#include <fmt/format.h>

#include "base/items.h"

namespace taut::inline base {

Bounds::Bounds(const std::vector<Written>& written, Control* control) : sets(written.size()) {
  std::vector<Scale> scales(1 + (written.size() / kItemsInBatch));
  for_each_item(control, written.size(),
                [&](std::size_t id) { scales[id / kItemsInBatch].admit(written[id].given, written[id].in_seconds); });
  for (const Scale& own : scales) scale.admit(own);
  // Without any number but 0, schedules count in ones.
  if (std::ranges::all_of(written, [&](const Written& item) { return scale.extent(item.given) == 0; }))
    scale.admit(TimeInterval::closed(power_of_ten(kTimeDigits), power_of_ten(kTimeDigits)));
  for_each_item(control, written.size(), [&](std::size_t id) {
    const Written& item = written[id];
    if (scale.extent(item.given) >= kMaxTicks) {
      throw InputError(item.position,
                       fmt::format("{}, which is {}", limit("number-size").message(), scale.readable(1)));
    }
    sets[id] = scale.ticks(item.given);
  });
}

}  // namespace taut::inline base
