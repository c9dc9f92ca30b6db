#include "tcsp/searches.h"

#include "dbm/central.h"
#include "search/solving.h"
#include "search/sparse_theory.h"
#include "search/stealing.h"
#include "tcsp/showing.h"

namespace taut::tcsp {
namespace {

// With fewer, one closure shows the values of all targets in about the time that a few repairs take.
constexpr std::size_t kFewestLazyPoints = 80;

// With closed input, the values of every difference form closed intervals with whole ends. Such an interval meets an
// open range exactly when it does so at a half.
dbm::Weights weights_to_tighten(const Network& network, const Targets& targets) {
  const bool closed = all_closed(network.all_pieces()) &&
                      std::ranges::all_of(targets.values, [](const auto& set) { return all_closed(set.pieces()); });
  return closed ? dbm::Weights::halves() : dbm::Weights::dense(network.points());
}

}  // namespace

Searches::Searches(const Network& network, const Targets& targets, const Proving* proving, Control& control)
    : network_(network),
      control_(control),
      proving_(proving),
      encoded_(network, proving),
      dense_weights_(weights_to_tighten(network, targets)) {
  for (const IntervalSet& set : targets.values) extent_ = std::max(extent_, largest_end(set.pieces()));
}

bool Searches::start(search::Representation representation) {
  const std::size_t points = network_.points();
  has_dense_ = representation != search::Representation::sparse && points <= search::kMostDensePoints;
  if (has_dense_ && (representation == search::Representation::dense || points < kFewestLazyPoints)) {
    make_dense();
    const bool consistent = search::solve_by_stealing(*dense_, control_, [&](search::Search& finder) {
      if (proving_ != nullptr)
        Showing::add_base(*proving_, search::Solution::of(formula(), finder).times, dense_weights_);
    });
    control_.count(dense_->take_statistics());
    if (consistent) dense_->assume({});
    return consistent;
  }
  const dbm::Weights fine = dbm::Weights::dense(points);
  const auto central = [&](const Scenario& scenario) {
    return dbm::central_times(points, edges_of(scenario), fine, control_);
  };
  // Choices that lie near the middle of the hulls leave the most slack.
  std::optional<std::vector<Int128>> middle = central(network_.hulls());
  if (!middle) {
    TAUT_ASSERT(proving_ == nullptr || proving_->refute_hulls(network_));
    return false;
  }
  search::Search first(formula(), search::make_sparse_theory(formula(), fine, std::move(*middle)), encoded_.trace());
  const search::Outcome outcome = first.run_for(100 + (formula().variables() / 4), control_);
  if (outcome == search::Outcome::unsatisfiable) return false;
  // What holds only in whole ticks has no place in a proof about all values.
  const dbm::Weights coarse = proving_ != nullptr ? dense_weights_ : weights_to_decide(network_);
  std::optional<Scenario> scenario;
  if (outcome == search::Outcome::satisfiable) {
    scenario = scenario_at(network_, fine, search::Solution::of(formula(), first).times);
  } else if (const auto found =
                 search::solve_formula(formula(), {.weights = coarse, .trace = encoded_.trace()}, control_)) {
    scenario = scenario_at(network_, coarse, found->times);
  }
  if (!scenario) return false;
  std::vector<Int128> home = central(*scenario).value();
  if (proving_ != nullptr) Showing::add_base(*proving_, home, fine);
  lazy_.emplace(formula(), search::make_sparse_theory(formula(), fine, std::move(home)), encoded_.trace());
  return true;
}

// Setting up may wait for nested tasks, but those never come here.
const search::Search& Searches::dense() {
  const std::scoped_lock lock(mutex_);
  if (!dense_) make_dense();
  return *dense_;
}

void Searches::make_dense() {
  dense_.emplace(formula(),
                 search::TheoryOptions{dense_weights_, extent_, search::Representation::dense, encoded_.trace()},
                 control_);
  if (control_.workers().size() > 1) dense_->connect(exchange_);
}

}  // namespace taut::tcsp
