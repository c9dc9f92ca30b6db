#include "smt/decision.h"

#include "search/solving.h"
#include "smt/large.h"

namespace taut::smt {

Valuation checked(const Terms& terms, std::span<const Truth> asserted, Valuation model) {
  if (std::ranges::count(terms.evaluate(asserted, model), false) > 0)
    throw std::logic_error("the checker rejected a model");
  return model;
}

std::optional<Valuation> decide(const Terms& terms, std::span<const Truth> asserted, Domain domain, Control& control) {
  const Encoding encoding(terms, asserted, domain);
  std::optional<Valuation> model;
  if (encoding.is_large()) {
    model = solve_large(terms, encoding, domain, control);
  } else if (const auto solution = search::solve_formula(encoding.formula(), {encoding.weights()}, control)) {
    model = encoding.valuation(*solution);
  }
  return model ? std::optional(checked(terms, asserted, std::move(*model))) : std::nullopt;
}

std::optional<bool> decide_within(const Terms& terms, std::span<const Truth> asserted, Domain domain, Meter& meter,
                                  Control& control) {
  const Encoding encoding(terms, asserted, domain);
  return encoding.is_large() ? solve_large_within(terms, encoding, domain, meter, control)
                             : search::solve_within(encoding.formula(), encoding.weights(), meter, control);
}

}  // namespace taut::smt
