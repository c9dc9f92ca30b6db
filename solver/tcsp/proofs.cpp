#include "tcsp/proofs.h"

#include "search/stealing.h"
#include "tcsp/encoding.h"
#include "tcsp/problem.h"
#include "tcsp/upper_bounds.h"
#include "tcsp/witnessing.h"

namespace taut::tcsp {
namespace {

// The network has a solution. The sweeps settle most ranges, and a search the others.
class Violations {
 public:
  Violations(const Network& network, const Targets& forbidden, proof::Log& log, Control& control)
      : network_(network),
        control_(control),
        proving_(network, log),
        weights_(dbm::Weights::dense(network.points())),
        bounds_(network, control) {
    for (const IntervalSet& set : forbidden.values) extent_ = std::max(extent_, largest_end(set.pieces()));
  }

  // Logs a refutation of the range, or else returns a solution within it.
  std::optional<std::vector<Int128>> find(Pair pair, Interval range) {
    const std::array ends{Edge::lower(pair, range), Edge::upper(pair, range)};
    for (const Edge end : ends) {
      if (end.bound.finite() && bounds_.prove(end.negated(), proving_.log)) return std::nullopt;
    }
    const Int128 cap = weights_.of(Cut::above(2)) * (network_.extent() + extent_ + network_.points());
    for (const PointId from : {pair.from, pair.to}) {
      std::vector<Int128> times = bounds_.latest(from, cap);
      if (holds_at(pair, range, weights_, times) && is_solution(times)) return times;
    }
    return search_for(pair, range);
  }

 private:
  [[nodiscard]] bool is_solution(std::span<const Int128> times) const {
    for (std::size_t index = 0; index < network_.size(); ++index) {
      const auto holds = [&](const Term& term) {
        return std::ranges::any_of(network_.pieces(term),
                                   [&](Interval piece) { return holds_at(term.pair, piece, weights_, times); });
      };
      if (std::ranges::none_of(network_.terms(ConstraintId(index)), holds)) return false;
    }
    return true;
  }

  std::optional<std::vector<Int128>> search_for(Pair pair, Interval range) {
    if (!search_) {
      encoded_.emplace(network_, &proving_);
      search_.emplace(encoded_->formula,
                      search::TheoryOptions{.weights = weights_, .query_extent = extent_, .trace = encoded_->trace()},
                      control_);
    }
    search_->ask(pair, range);
    std::optional<std::vector<Int128>> times;
    search::solve_by_stealing(*search_, control_,
                              [&](search::Search& finder) { finder.theory().solution(times.emplace()); });
    control_.count(search_->take_statistics());
    return times;
  }

  const Network& network_;
  Control& control_;
  Proving proving_;
  dbm::Weights weights_;
  Ticks extent_ = 0;
  UpperBounds bounds_;
  std::optional<Encoded> encoded_;
  std::optional<search::Search> search_;
};

bool find_violation(const Network& network, const Targets& forbidden, proof::Log& log, Control& control) {
  Violations violations(network, forbidden, log, control);
  for (std::uint32_t target = 0; target < forbidden.size(); ++target) {
    for (const Interval range : forbidden.values[target].pieces()) {
      const std::optional<std::vector<Int128>> times = violations.find(forbidden.pairs[target], range);
      if (!times) continue;
      log.add_times(*times, dbm::Weights::dense(network.points()).of(Cut::above(1)));
      log.add(proof::Step("witness (:").number(target).word(")"));
      return true;
    }
  }
  return false;
}

}  // namespace

std::optional<Schedule> decide_into(const Network& network, proof::Log& log, Control& control) {
  require_room(network);
  const std::optional<Scenario> scenario = prove_scenario(network, {network, log}, control);
  if (!scenario) return std::nullopt;
  Schedule schedule = checked_schedule(network, *scenario, control);
  log.clear();
  log.add_times(schedule.times, power_of_ten(schedule.places));
  return schedule;
}

std::optional<Schedule> prove_consistency(const Network& network, proof::Text& proof, Control& control) {
  proof::Log log(network.all_pieces().size());
  std::optional<Schedule> schedule = proof.or_leave_open([&] { return decide_into(network, log, control); });
  proof.add_section(schedule.has_value(), log);
  return schedule;
}

bool prove_values(const Network& network, Targets& targets, proof::Text& proof, Control& control) {
  if (targets.size() == 0) return prove_consistency(network, proof, control).has_value();
  proof::Log log(network.all_pieces().size());
  const bool is_solved = proof.or_leave_open([&] {
    require_room(network);
    const Proving proving(network, log);
    return witness_ranges(network, targets, control, search::Representation::automatic, &proving);
  });
  proof.add_section(is_solved, log);
  for (std::size_t target = 0; is_solved && target < targets.size(); ++target) proof.add_values(targets.values[target]);
  return is_solved;
}

bool prove_violation(const Network& network, const Targets& forbidden, proof::Text& proof, Control& control) {
  proof::Log log(network.all_pieces().size());
  bool is_solved = false;
  const bool is_violated = proof.or_leave_open([&] {
    is_solved = decide_into(network, log, control).has_value();
    return is_solved && find_violation(network, forbidden, log, control);
  });
  proof.add_section(is_solved, log);
  return is_violated;
}

}  // namespace taut::tcsp
