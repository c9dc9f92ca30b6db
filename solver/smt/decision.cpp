#include "smt/decision.h"

#include "search/solving.h"
#include "smt/large.h"

namespace taut::smt {

Valuation checked(const Terms& terms, std::span<const Truth> asserted, Valuation model) {
  if (std::ranges::count(terms.evaluate(asserted, model), false) > 0)
    throw std::logic_error("the checker rejected a model");
  return model;
}

std::optional<Valuation> decide(const Terms& terms, std::span<const Truth> asserted, Domain domain, Control& control,
                                proof::Log* log) {
  std::optional<Proving> proving;
  if (log != nullptr) proving.emplace(terms, asserted, *log);
  const Encoding encoding(terms, asserted, domain, 0, {}, proving ? &*proving : nullptr);
  std::optional<search::Dictionary> dictionary;
  if (proving) {
    // The theory of large numbers has the terms' own points.
    if (encoding.is_large()) proving->origins.points.clear();
    dictionary.emplace(encoding.formula(), std::move(proving->origins), *log);
  }
  const search::Trace trace{dictionary ? &*dictionary : nullptr};
  std::optional<Valuation> model;
  if (encoding.is_large()) {
    model = solve_large(terms, encoding, domain, control, trace);
  } else if (const auto solution =
                 search::solve_formula(encoding.formula(), {.weights = encoding.weights(), .trace = trace}, control)) {
    model = encoding.valuation(*solution);
  }
  if (!model) return std::nullopt;
  if (log != nullptr) {
    log->clear();
    add_model(terms, asserted, *model, domain, *log);
  }
  return checked(terms, asserted, std::move(*model));
}

std::optional<Valuation> decide(const Terms& terms, std::span<const Truth> asserted, Domain domain, proof::Text* proof,
                                Control& control) {
  if (proof == nullptr) return decide(terms, asserted, domain, control);
  proof::Log log(terms.size());
  std::optional<Valuation> model = proof->or_leave_open([&] { return decide(terms, asserted, domain, control, &log); });
  proof->add_section(model.has_value(), log);
  return model;
}

std::optional<bool> decide_within(const Terms& terms, std::span<const Truth> asserted, Domain domain, Meter& meter,
                                  Control& control) {
  const Encoding encoding(terms, asserted, domain);
  return encoding.is_large() ? solve_large_within(terms, encoding, domain, meter, control)
                             : search::solve_within(encoding.formula(), encoding.weights(), meter, control);
}

}  // namespace taut::smt
