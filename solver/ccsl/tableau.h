// LTL by obligations: what must hold from the next step on, given the present one.
//
// A sequence meets the formula exactly if it has a sequence of obligations in which no `until` is put off for ever
// (Couvreur, 1999).
#pragma once

#include "ccsl/specification.h"
#include "explore/temporal.h"

namespace taut::ccsl {

class Tableau {
 public:
  // Two bits for each temporal operator: that it must hold, and that it must not.
  using Obligations = std::uint64_t;
  struct Way {
    Obligations next = 0;
    Obligations put_off = 0;
    friend auto operator<=>(Way, Way) = default;
  };
  // Before the first step, the formula must fail.
  static constexpr Obligations kStart = Obligations{1} << 63;

  // Throws InputError beyond 31 temporal operators.
  explicit Tableau(const explore::TemporalFormula& formula);

  [[nodiscard]] std::vector<Way> ways(Obligations obligations, const Step& step) const;

 private:
  [[nodiscard]] std::vector<Way> ways_to(std::uint32_t node, bool holds, const Step& step) const;

  const explore::TemporalFormula& formula_;
  std::vector<std::uint32_t> temporal_;  // the nodes, by their bits
};

}  // namespace taut::ccsl
