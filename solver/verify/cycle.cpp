#include "verify/cycle.h"

#include "base/reason.h"

namespace taut::verify {
namespace {

[[noreturn]] void reject_cycle(const char* fault) {
  throw Undecided(Reason{Doubt::rejected, {}, std::string("a negative cycle ") + fault});
}

// `to - from >= v` reads as `from - to <= -v`. A lower end is closed if it lies below its number, and an upper if
// above.
bool is_end_of(Edge edge, Pair pair, Cut low, Cut high) {
  if (!edge.bound.finite()) return false;
  if (edge.from == pair.from && edge.to == pair.to && edge.bound == high) return true;
  return edge.from == pair.to && edge.to == pair.from && low.finite() && edge.bound.value() == -low.value() &&
         edge.bound.is_above() != low.is_above();
}

bool is_bound_of_constraint(const Network& network, CitedEdge cited, Ends ends) {
  if (cited.constraint >= network.size()) return false;
  const std::span<const Term> terms = network.terms(cited.constraint);
  if (ends == Ends::outermost) {
    if (terms.size() != 1 || terms.front().count == 0) return false;
    const std::span<const Interval> pieces = network.pieces(terms.front());
    return is_end_of(cited.edge, terms.front().pair, pieces.front().low, pieces.back().high);
  }
  for (const Term& term : terms) {
    for (const Interval piece : network.pieces(term)) {
      if (is_end_of(cited.edge, term.pair, piece.low, piece.high)) return true;
    }
  }
  return false;
}

void add_cycle_up(std::span<const CitedEdge> cycle) {
  std::vector<std::uint32_t> left;
  std::vector<std::uint32_t> entered;
  Int128 total = 0;
  bool is_strict = false;
  for (const auto& [constraint, edge] : cycle) {
    left.push_back(edge.from);
    entered.push_back(edge.to);
    total += edge.bound.value();
    is_strict = is_strict || !edge.bound.is_above();
  }
  std::ranges::sort(left);
  std::ranges::sort(entered);
  if (left != entered) reject_cycle("is not closed");
  if (total > 0 || (total == 0 && !is_strict)) reject_cycle("does not add up to less than zero");
}

constexpr const char* kForeignBound = "has a bound that its constraint does not have";

}  // namespace

void confirm_cycle(const Scenario& scenario, std::span<const CitedEdge> cycle) {
  for (const auto& [constraint, edge] : cycle) {
    if (constraint >= scenario.size()) reject_cycle(kForeignBound);
    const auto& [pair, values] = scenario[constraint];
    if (!is_end_of(edge, pair, values.low, values.high)) reject_cycle(kForeignBound);
  }
  add_cycle_up(cycle);
}

void confirm_cycle(const Network& network, std::span<const CitedEdge> cycle, Ends ends) {
  for (const CitedEdge cited : cycle) {
    if (!is_bound_of_constraint(network, cited, ends)) reject_cycle(kForeignBound);
  }
  add_cycle_up(cycle);
}

}  // namespace taut::verify
