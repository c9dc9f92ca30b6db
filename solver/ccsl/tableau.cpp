#include "ccsl/tableau.h"

#include <bit>

namespace taut::ccsl {
namespace {

using Ways = std::vector<Tableau::Way>;

// A way that demands no less than another is of no use.
Ways any_of(Ways ways, const Ways& more) {
  ways.insert(ways.end(), more.begin(), more.end());
  std::ranges::sort(ways);
  Ways kept;
  for (const Tableau::Way way : ways) {
    if (std::ranges::none_of(kept, [&](Tableau::Way other) {
          return (other.next & ~way.next) == 0 && (other.put_off & ~way.put_off) == 0;
        }))
      kept.push_back(way);
  }
  return kept;
}

Ways both_of(const Ways& a, const Ways& b) {
  Ways ways;
  for (const Tableau::Way first : a) {
    for (const Tableau::Way second : b) ways.push_back({first.next | second.next, first.put_off | second.put_off});
  }
  return any_of(std::move(ways), {});
}

}  // namespace

Tableau::Tableau(const explore::TemporalFormula& formula) : formula_(formula) {
  for (std::uint32_t index = 0; const explore::TemporalFormula::Node& node : formula.nodes) {
    if (node.op >= explore::TemporalFormula::Op::next) temporal_.push_back(index);
    ++index;
  }
  if (temporal_.size() > 31) throw InputError({}, "a formula has at most 31 temporal operators");
}

std::vector<Tableau::Way> Tableau::ways(Obligations obligations, const Step& step) const {
  if (obligations == kStart) return ways_to(formula_.root, false, step);
  Ways all(1);
  for (; obligations != 0; obligations &= obligations - 1) {
    const int bit = std::countr_zero(obligations);
    const std::uint32_t node = temporal_[bit / 2];
    all = both_of(
        all, ways_to(formula_.nodes[node].op == explore::TemporalFormula::Op::next ? formula_.nodes[node].left : node,
                     bit % 2 == 0, step));
  }
  return all;
}

std::vector<Tableau::Way> Tableau::ways_to(std::uint32_t node, bool holds, const Step& step) const {
  using Op = explore::TemporalFormula::Op;
  const explore::TemporalFormula::Node& own = formula_.nodes[node];
  if (own.op == Op::truth || own.op == Op::atom) return Ways((own.op == Op::truth || step[own.left]) == holds ? 1 : 0);
  if (own.op == Op::negation) return ways_to(own.left, !holds, step);
  const auto again = [&] {
    return Obligations{holds ? 1U : 2U} << (2 * (std::ranges::find(temporal_, node) - temporal_.begin()));
  };
  if (own.op == Op::next) return {{again(), 0}};
  const Ways left = ways_to(own.left, holds, step);
  const Ways right = ways_to(own.right, holds, step);
  if (own.op == Op::both) return holds ? both_of(left, right) : any_of(left, right);
  return holds ? any_of(right, both_of(left, {{again(), again()}})) : both_of(right, any_of(left, {{again(), 0}}));
}

}  // namespace taut::ccsl
