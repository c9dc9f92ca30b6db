// Which of some groups of clauses a refutation needs, from the assumptions that it fails on (Eén and Sörensson, 2003).
//
// Each group counts only while its selector is true. One search assumes all selectors, and its refutation names those
// that it used. Then these are left out in chunks, which halve where that leaves a solution. A trial without one names
// a smaller core again, and all trials share what was learned. Idle workers take over parts of a long trial.
#pragma once

#include "base/control.h"
#include "search/formula.h"

namespace taut::search {

struct Core {
  std::vector<std::uint32_t> members;  // places among the selectors, ascending
  bool is_irreducible = false;
};

// A search takes all its assumptions before it looks at any limit, so it must not be given more than this.
inline constexpr std::size_t kMostSelectors = 100'000;

// The selectors are distinct Booleans that occur only negated, and no solution makes them all true. The trials end
// after at most about so many conflicts, or at a limit of the run, and the core is sound wherever they end.
// They are not added to the run's statistics, by which the allowance of a later core is measured.
Core find_core(const Formula& formula, dbm::Weights weights, std::span<const Literal> selectors,
               std::uint64_t conflicts, Control& control);

// Keeps the items that stand for the members, and returns whether the core is irreducible.
template <class Item>
bool keep_core(std::vector<Item>& items, const Core& core) {
  std::vector<Item> kept;
  for (const std::uint32_t member : core.members) kept.push_back(items[member]);
  items = std::move(kept);
  return core.is_irreducible;
}

}  // namespace taut::search
