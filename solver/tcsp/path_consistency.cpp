#include "tcsp/path_consistency.h"

namespace taut::tcsp {
namespace {

// Sets can fragment without end, and bounds can creep for very long.
constexpr std::size_t kMostPieces = 2048;
constexpr std::size_t kMostRounds = 1000;

class Propagation {
 public:
  Propagation(const Network& network, Control& control) : size_(network.points()), control_(control) {
    limit("path-consistency").check(size_);
    // The hulls close in one pass, however large their numbers.
    const std::optional<dbm::Zone> hulls = close_hulls(network, control);
    consistent_ = hulls.has_value();
    if (!hulls) return;
    for (std::size_t cell = 0; cell < size_ * size_; ++cell) {
      sets_.emplace_back(hulls->range({PointId(cell / size_), PointId(cell % size_)}));
    }
    for (std::size_t index = 0; index < network.size(); ++index) {
      const std::span<const Term> terms = network.terms(ConstraintId(index));
      complete_ = complete_ && terms.size() == 1;
      if (terms.size() == 1) restrict(terms.front().pair, IntervalSet(network.pieces(terms.front())));
    }
    extent_ = network.extent();
    std::size_t rounds = 0;
    while (consistent_ && round()) {
      if (++rounds < kMostRounds) continue;
      complete_ = false;
      break;
    }
  }

  [[nodiscard]] bool consistent() const { return consistent_; }
  [[nodiscard]] const IntervalSet& at(Pair pair) const { return sets_[(pair.from * size_) + pair.to]; }

  void require_exact() const {
    if (complete_ && std::ranges::all_of(sets_, [](const IntervalSet& set) { return set.pieces().size() == 1; }))
      return;
    throw Undecided(Doubt::unions_remain);
  }

 private:
  bool restrict(Pair pair, const IntervalSet& allowed) {
    IntervalSet both = at(pair) & allowed;
    if (both == at(pair)) return false;
    consistent_ = consistent_ && !both.empty();
    sets_[(pair.to * size_) + pair.from] = both.negated();
    sets_[(pair.from * size_) + pair.to] = std::move(both);
    return true;
  }

  bool round() {
    bool changed = false;
    for (std::size_t via = 0; via < size_; ++via) {
      for (std::size_t cell = 0; cell < size_ * size_ && consistent_; ++cell) {
        const Pair pair{PointId(cell / size_), PointId(cell % size_)};
        if (pair.from >= pair.to) continue;
        control_.check();
        const IntervalSet& first = at({pair.from, PointId(via)});
        const IntervalSet& second = at({PointId(via), pair.to});
        if (std::max(first.pieces().size(), second.pieces().size()) > kMostPieces ||
            std::max(largest_end(first.pieces()), largest_end(second.pieces())) > extent_) {
          complete_ = false;
        } else if (restrict(pair, first + second)) {
          changed = true;
        }
      }
    }
    return changed;
  }

  std::size_t size_;
  Control& control_;
  std::vector<IntervalSet> sets_;
  Int128 extent_ = 0;
  bool consistent_ = true;
  bool complete_ = true;
};

}  // namespace

std::optional<Scenario> scenario_by_path_consistency(const Network& network, Control& control) {
  const Propagation result(network, control);
  if (!result.consistent()) return std::nullopt;
  result.require_exact();
  Scenario scenario = network.hulls();
  for (auto& [pair, values] : scenario) values = result.at(pair).hull();
  return scenario;
}

bool tighten_by_path_consistency(const Network& network, Targets& targets, Control& control) {
  const Propagation result(network, control);
  if (!result.consistent()) return false;
  for (std::size_t index = 0; index < targets.size(); ++index) {
    targets.values[index] = targets.values[index] & result.at(targets.pairs[index]);
  }
  result.require_exact();
  return true;
}

}  // namespace taut::tcsp
