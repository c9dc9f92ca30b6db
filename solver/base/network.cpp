#include "base/network.h"

namespace taut::inline base {

bool Network::is_simple() const {
  return terms_.size() == size() && std::ranges::all_of(terms_, [](const Term& term) { return term.count == 1; });
}

Choice Network::hull(ConstraintId constraint) const {
  const Term& term = terms(constraint).front();
  if (terms(constraint).size() > 1 || term.count == 0) return {term.pair, Interval{}};
  return {term.pair, {pieces(term).front().low, pieces(term).back().high}};
}

Scenario Network::hulls() const {
  Scenario scenario;
  scenario.reserve(size());
  for (std::size_t index = 0; index < size(); ++index) scenario.push_back(hull(ConstraintId(index)));
  return scenario;
}

Int128 Network::extent() const {
  // A simple path is a tree, so each of its edges can be charged to an end of its own.
  std::vector<Ticks> longest(points_);
  Int128 by_terms = 0;
  for (const Term& term : terms_) {
    const Ticks largest = largest_end(pieces(term));
    by_terms += largest;
    for (const PointId point : {term.pair.from, term.pair.to}) longest[point] = std::max(longest[point], largest);
  }
  Int128 by_points = 0;
  for (const Ticks largest : longest) by_points += largest;
  return std::min(by_points, by_terms);
}

bool all_closed(std::span<const Interval> pieces) {
  return std::ranges::all_of(pieces, [](Interval piece) {
    return (!piece.low.finite() || !piece.low.is_above()) && (!piece.high.finite() || piece.high.is_above());
  });
}

Ticks largest_end(std::span<const Interval> pieces) {
  Ticks largest = 0;
  for (const Interval piece : pieces) {
    for (const Cut end : {piece.low, piece.high}) {
      if (end.finite()) largest = std::max(largest, magnitude(end.value()));
    }
  }
  return largest;
}

}  // namespace taut::inline base
