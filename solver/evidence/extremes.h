// What is known of the least or the greatest value of one difference.
#pragma once

#include <optional>
#include <vector>

#include "base/cut.h"
#include "base/rational.h"

namespace taut::evidence {

struct Extreme {
  // Where values end, in the direction of the search.
  struct End {
    std::optional<Rational> value{};  // nothing if they do not
    bool is_attained = false;

    friend bool operator==(const End&, const End&) = default;

    // Of an upper end of `ticks`, each of which counts `tick`, on top of `offset`.
    static End of(Cut ticks, const Rational& tick, const Rational& offset = {}) {
      return ticks.finite() ? End{(Whole(ticks.value()) * tick) + offset, ticks.is_above()} : End();
    }
  };

  bool is_maximum = false;
  std::vector<End> improvements{};  // of each solution that was better than those before
  End bound{};                      // that no solution passes

  [[nodiscard]] bool is_exact() const { return !improvements.empty() && improvements.back() == bound; }
};

}  // namespace taut::evidence
