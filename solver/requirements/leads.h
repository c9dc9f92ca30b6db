// How far a chain of steps is ahead of the earlier event, if that event is reached by way of one slot or another.
#pragma once

#include <functional>

#include "base/source.h"

namespace taut::requirements {

// Sorted by slot. A slot that is not listed does not lead to the earlier event, so the lead over it is endless.
struct Lead {
  std::uint32_t slot;
  Cut lead;
};
using Leads = std::vector<Lead>;

// The sum of two upper ends. Throws Undecided if it grows too large.
Cut checked_sum(Cut a, Cut b);

// Whether `a` has at least the lead of `b` over every slot.
bool outdoes(const Leads& a, const Leads& b);

// One round of a loop maps leads to leads, linearly in the (min, +) algebra, and has raised `before` to `after`. So
// each further round raises them too. A lead stays bounded exactly if a cycle without gain leads to its slot, and
// this drops the others from `after`. Dropping is exact for a supremum, since enough rounds pass any bound (Hulgaard et
// al., as separation.h cites them). `round` need not add the chain's own `gain`.
void drop_unbounded(Leads& after, const Leads& before, Int128 gain, const std::function<Leads(Leads)>& round);

}  // namespace taut::requirements
