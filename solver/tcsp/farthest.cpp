#include "tcsp/farthest.h"

namespace taut::tcsp {
namespace {

// Far above any sum of weights.
constexpr Int128 kHigh = Int128{1} << 110;

// A point is at most the greatest of some others, each with a weight added.
struct Ceiling {
  PointId point;
  std::vector<std::pair<PointId, Int128>> others;
};

class Descent {
 public:
  explicit Descent(const Network& network)
      : network_(network),
        weights_(dbm::Weights::dense(network.points())),
        times_(network.points(), kHigh),
        readers_(network.points()) {
    for (std::size_t index = 0; index < network.size(); ++index) add_ceilings(network.terms(ConstraintId(index)));
  }

  std::optional<Farthest> run(Pair pair, const Control& control) && {
    // A small share of the budget, and some hundred sweeps of a large network.
    const Work most_work = (kUsualBudget / 20 / cost::kChainStep) + (400 * Work{times_.size()});
    times_[pair.from] = 0;
    std::vector<bool> has_fallen(times_.size(), true);
    std::uint64_t work = 0;
    for (bool upward = true, is_done = false; !is_done; upward = !upward) {
      control.check();
      is_done = true;
      for (std::size_t index = 0; index < times_.size(); ++index) {
        const std::size_t point = upward ? index : times_.size() - 1 - index;
        if (!has_fallen[point]) continue;
        has_fallen[point] = false;
        for (const std::size_t reader : readers_[point]) {
          if (lower(ceilings_[reader])) has_fallen[ceilings_[reader].point] = true;
        }
        is_done = false;
        ++work;
      }
      // Any solution can be shifted until the first point is at 0.
      if (times_[pair.from] < 0) return Farthest{Cut::minus_infinity()};
      work += times_.size() / 16;
      if (work > most_work) return std::nullopt;
    }
    return Farthest{times_[pair.to] > kHigh / 2 ? Cut::infinity() : weights_.cut(times_[pair.to]), scenario()};
  }

 private:
  void add(Ceiling ceiling) {
    for (const auto& [other, weight] : ceiling.others) readers_[other].push_back(ceilings_.size());
    ceilings_.push_back(std::move(ceiling));
  }

  void add_ceilings(std::span<const Term> terms) {
    Ceiling upper{terms.front().pair.to, {}};
    for (const Term& term : terms) {
      if (term.count == 0) continue;
      const std::span<const Interval> pieces = network_.pieces(term);
      if (terms.size() == 1 && pieces.front().low.finite())
        add({term.pair.from, {{term.pair.to, weights_.of(pieces.front().low.mirror())}}});
      if (term.pair.to != upper.point || !pieces.back().high.finite()) return;
      upper.others.emplace_back(term.pair.from, weights_.of(pieces.back().high));
    }
    add(std::move(upper));
  }

  bool lower(const Ceiling& ceiling) {
    Int128 highest = -kHigh;
    for (const auto& [other, weight] : ceiling.others) highest = std::max(highest, times_[other] + weight);
    return highest < std::exchange(times_[ceiling.point], std::min(times_[ceiling.point], highest));
  }

  [[nodiscard]] std::optional<Choice> choice_met(ConstraintId constraint) const {
    for (const Term& term : network_.terms(constraint)) {
      const Int128 length = times_[term.pair.to] - times_[term.pair.from];
      for (const Interval piece : network_.pieces(term)) {
        if ((!piece.high.finite() || length <= weights_.of(piece.high)) &&
            (!piece.low.finite() || -length <= weights_.of(piece.low.mirror())))
          return Choice{term.pair, piece};
      }
    }
    return std::nullopt;
  }

  [[nodiscard]] std::optional<Scenario> scenario() const {
    Scenario scenario;
    for (std::size_t index = 0; index < network_.size(); ++index) {
      const std::optional<Choice> choice = choice_met(ConstraintId(index));
      if (!choice) return std::nullopt;
      scenario.push_back(*choice);
    }
    return scenario;
  }

  const Network& network_;
  dbm::Weights weights_;
  std::vector<Int128> times_;
  std::vector<Ceiling> ceilings_;
  std::vector<std::vector<std::size_t>> readers_;  // by point, the ceilings that depend on it
};

}  // namespace

std::optional<Farthest> find_farthest(const Network& network, Pair pair, const Control& control) {
  TAUT_ASSERT(network.extent() < kMaxTicks);
  return Descent(network).run(pair, control);
}

}  // namespace taut::tcsp
