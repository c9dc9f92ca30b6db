// How the written sets of a file are to be read for one question.
#pragma once

#include "msc/chart.h"

namespace taut::msc {

enum class Semantics : std::uint8_t {
  // Every set is a constraint, and only timings in the drawn order count.
  as_drawn,
  // The world picks each stated time. What comes early waits, and a step without a stated time takes any.
  waiting,
  // The same, with each step that has no stated time as short as it can be.
  least,
};

struct Rules {
  const Declarations& declarations;
  const Bounds& bounds;
  // By WrittenId, or empty.
  std::vector<bool> ignored{};
  std::vector<bool> watched{};
  Semantics semantics = Semantics::as_drawn;

  [[nodiscard]] bool waits() const { return semantics != Semantics::as_drawn; }
  [[nodiscard]] bool enforces(WrittenId id) const {
    return id.valid() && (ignored.empty() || !ignored[id]) && !declarations.written[id].is_requirement();
  }
  [[nodiscard]] bool watches(WrittenId id) const { return id.valid() && !watched.empty() && watched[id]; }
  // Whether its lower end may keep a step without a stated time from being shorter.
  [[nodiscard]] bool holds_back(WrittenId id) const {
    if (semantics != Semantics::least || !id.valid()) return false;
    const Written& item = declarations.written[id];
    return item.kind == Written::Kind::relative && item.role != Written::Role::stated && !bounds.sets[id].empty() &&
           bounds.sets[id].hull().low >= Cut::below(1);
  }
  [[nodiscard]] bool applies(WrittenId id) const { return enforces(id) || watches(id) || holds_back(id); }
};

// How long a timer with this duration can run before it is stopped.
inline IntervalSet until_expiry(const IntervalSet& duration) {
  if (duration.empty()) return {};
  const Cut longest = duration.hull().high;
  return Interval{Cut::below(0), longest.finite() ? Cut::above(longest.value()) : longest};
}

}  // namespace taut::msc
