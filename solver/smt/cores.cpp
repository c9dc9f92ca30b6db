#include "smt/cores.h"

#include "smt/encoding.h"

namespace taut::smt {

std::optional<search::Core> find_core(const Terms& terms, std::span<const Truth> given, std::span<const Truth> suspects,
                                      Domain domain, std::uint64_t conflicts, Control& control) {
  if (suspects.size() > search::kMostSelectors) return std::nullopt;
  Encoding encoding(terms, given, domain, terms.points(), suspects);
  if (encoding.is_large()) return std::nullopt;
  std::vector<search::Literal> literals;
  for (const Truth suspect : suspects) {
    const std::optional<search::Literal> literal = encoding.add(suspect);
    if (!literal) return std::nullopt;
    literals.push_back(*literal);
  }
  // A term's own literal is no selector: others may share it, and when it is false, it denies the term.
  search::Formula formula = encoding.formula();
  std::vector<search::Literal> selectors;
  for (const search::Literal literal : literals)
    formula.add_clause({~selectors.emplace_back(formula.boolean()), literal});
  return search::find_core(formula, encoding.weights(), selectors, conflicts, control);
}

}  // namespace taut::smt
