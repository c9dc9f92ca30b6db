#include "tcsp/upper_bounds.h"

namespace taut::tcsp {

UpperBounds::UpperBounds(const Network& network, const Control& control)
    : network_(network), control_(control), bounding_(network.points()), newest_(network.points(), kNone) {
  for (std::size_t index = 0; index < network.size(); ++index) {
    const std::span<const Term> terms = network.terms(ConstraintId(index));
    for (const PointId point : {terms.front().pair.from, terms.front().pair.to}) {
      const auto bounds_it = [&](const Term& term) {
        return term.count > 0 && (term.pair.from == point) != (term.pair.to == point) &&
               edge_to(point, term).bound.finite();
      };
      if (std::ranges::all_of(terms, bounds_it)) bounding_[point].emplace_back(index);
    }
  }
}

Edge UpperBounds::edge_to(PointId point, const Term& term) const {
  return term.pair.to == point ? Edge::upper(term.pair, network_.pieces(term).back())
                               : Edge::lower(term.pair, network_.pieces(term).front());
}

template <class Lower>
void UpperBounds::sweep(std::size_t first, std::size_t last, Lower lower) {
  constexpr int kMostSweeps = 8;
  bool has_changed = true;
  for (int round = 0; round < kMostSweeps && std::exchange(has_changed, false); ++round) {
    control_.check();
    for (std::size_t step = 0; step < 2 * (last - first); ++step) {
      const PointId point(step < last - first ? last - 1 - step : (2 * first) + step - last);
      for (const ConstraintId constraint : bounding_[point]) has_changed = lower(point, constraint) || has_changed;
    }
  }
}

bool UpperBounds::derive(PointId point, ConstraintId constraint) {
  Cut bound = Cut::minus_infinity();
  for (const Term& term : network_.terms(constraint)) {
    const Edge edge = edge_to(point, term);
    if (newest_[edge.from] == kNone) return false;
    bound = std::max(bound, derivations_[newest_[edge.from]].bound + edge.bound);
  }
  if (newest_[point] != kNone && derivations_[newest_[point]].bound <= bound) return false;
  derivations_.push_back({point, constraint, bound, static_cast<std::uint32_t>(premises_.size())});
  for (const Term& term : network_.terms(constraint)) premises_.push_back(newest_[edge_to(point, term).from]);
  newest_[point] = derivations_.size() - 1;
  return true;
}

// Most bounds depend only on what lies near, so the sweeps start with a window around the edge.
bool UpperBounds::prove(Edge edge, proof::Log& log) {
  const auto [least, greatest] = std::minmax<std::size_t>({edge.from, edge.to});
  for (std::size_t margin = 8;; margin *= 4) {
    for (const Derivation& old : derivations_) newest_[old.point] = kNone;
    premises_.clear();
    derivations_.assign(1, {edge.from, ConstraintId(), kZero, 0});
    newest_[edge.from] = 0;
    const std::size_t first = least - std::min(least, margin);
    const std::size_t last = std::min(network_.points(), greatest + margin);
    sweep(first, last, [&](PointId point, ConstraintId constraint) { return derive(point, constraint); });
    if (newest_[edge.to] != kNone && derivations_[newest_[edge.to]].bound <= edge.bound) break;
    if (last - first == network_.points()) return false;
  }
  log_derivations(edge.from, edge.to, log);
  return true;
}

// Were the point any later, each interval of the constraint would close a negative cycle.
void UpperBounds::log_derivations(PointId from, PointId to, proof::Log& log) const {
  std::vector<bool> is_needed(newest_[to] + 1);
  is_needed.back() = true;
  for (std::size_t index = is_needed.size(); index-- > 1;) {
    const Derivation& own = derivations_[index];
    for (std::size_t term = 0; is_needed[index] && term < network_.terms(own.constraint).size(); ++term)
      is_needed[premises_[own.first_premise + term]] = true;
  }
  proof::Step step;
  for (std::size_t index = 1; index < is_needed.size(); ++index) {
    if (!is_needed[index]) continue;
    const auto& [point, constraint, bound, first_premise] = derivations_[index];
    step.begin("bound 0").bound({from, point, bound}).word(" :");
    for (const Term& term : network_.terms(constraint)) {
      for (std::uint32_t piece = 0; piece < term.count; ++piece)
        step.cycle(-static_cast<proof::Literal>(term.first + piece + 1),
                   std::array{from, edge_to(point, term).from, point});
    }
    log.add(step.number(constraint + 1));
  }
}

std::vector<Int128> UpperBounds::latest(PointId from, Int128 cap) {
  const dbm::Weights weights = dbm::Weights::dense(network_.points());
  std::vector<Int128> times(network_.points(), cap);
  times[from] = 0;
  sweep(0, times.size(), [&](PointId point, ConstraintId constraint) {
    std::optional<Int128> bound;
    for (const Term& term : network_.terms(constraint)) {
      const Edge edge = edge_to(point, term);
      bound = std::max<std::optional<Int128>>(bound, times[edge.from] + weights.of(edge.bound));
    }
    return *bound < std::exchange(times[point], std::min(times[point], *bound));
  });
  return times;
}

}  // namespace taut::tcsp
