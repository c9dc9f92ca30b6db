#include "search/solving.h"

#include "search/presolve.h"
#include "search/regions.h"
#include "search/stealing.h"

namespace taut::search {
namespace {

constexpr std::size_t kFirstRegion = 256;

// A smaller formula is searched in microseconds.
bool is_worth_presolving(const Formula& formula) { return formula.variables() > 40; }

std::optional<Solution> finish_search(const Formula& formula, Search& search, Control& control) {
  std::optional<Solution> solution;
  ClauseExchange exchange;
  if (control.workers().size() > 1) search.connect(exchange);
  solve_by_stealing(search, control, [&](Search& finder) { solution = Solution::of(formula, finder); });
  control.count(search.take_statistics());
  return solution;
}

std::optional<Solution> solve_plainly(const Formula& formula, const TheoryOptions& options, Control& control) {
  Search search(formula, options, control);
  return finish_search(formula, search, control);
}

std::optional<Solution> solve_by_regions(const Formula& formula, dbm::Weights weights, Trace trace, Control& control) {
  const TheoryOptions dense{.weights = weights, .representation = Representation::dense, .trace = trace};
  Search lazy(formula, {.weights = weights, .representation = Representation::sparse, .trace = trace}, control);
  std::optional<Regions> regions;
  for (std::size_t size = std::min(formula.points(), 2 * kFirstRegion);;) {
    const std::uint64_t conflicts = (size * size / 1024) + ((formula.points() + formula.variables()) / 32);
    // The region's solution is held fast at first, since repairs around it would otherwise drag it apart.
    if (!lazy.assumptions().empty() && lazy.run_for(conflicts, control) == Outcome::satisfiable)
      return Solution::of(formula, lazy);
    lazy.assume({});
    const Outcome outcome = lazy.run_for(conflicts, control);
    if (outcome == Outcome::unsatisfiable) return std::nullopt;
    if (outcome == Outcome::satisfiable) return Solution::of(formula, lazy);
    if (!regions) regions.emplace(formula, weights, trace, control);
    size = std::max(kFirstRegion, 2 * regions->heat_up(lazy));
    if (formula.points() <= std::min(2 * size, kMostDensePoints)) return solve_plainly(formula, dense, control);
    if (size > kMostDensePoints) return finish_search(formula, lazy, control);
    const Formula part = regions->around_hottest(size);
    TheoryOptions inside = dense;
    inside.trace.members = regions->members();
    const std::optional<Solution> found = solve_plainly(part, inside, control);
    if (!found) return std::nullopt;
    std::vector<Literal> literals = found->literals(part, weights);
    std::erase_if(literals,
                  [&](Literal own) { return formula.has_edges(own.variable()) != part.has_edges(own.variable()); });
    lazy.steer(literals);
    lazy.assume(std::move(literals));
  }
}

}  // namespace

std::optional<Solution> solve_formula(const Formula& formula, const TheoryOptions& options, Control& control) {
  if (options.representation != Representation::automatic) return solve_plainly(formula, options, control);
  if (is_worth_presolving(formula)) {
    std::optional<Facts> facts = Facts::of(formula, options.weights, control);
    if (!facts && options.trace) options.trace.refute_facts(formula, options.weights);
    if (!facts || is_overloaded(formula, options.weights, *facts, control, options.trace)) return std::nullopt;
    auto times = formula.clauses() == 0 ? dispatch(formula, options.weights, std::move(*facts), control) : std::nullopt;
    if (times) return Solution{std::move(*times), std::vector<bool>(formula.variables())};
  }
  return formula.points() < kFirstRegion ? solve_plainly(formula, options, control)
                                         : solve_by_regions(formula, options.weights, options.trace, control);
}

std::optional<bool> solve_within(const Formula& formula, dbm::Weights weights, Meter& meter, Control& control) {
  if (meter.is_spent()) return std::nullopt;
  const std::uint64_t size = formula.facts().size() + formula.variables() +
                             (formula.points() * std::min<std::size_t>(formula.points(), 1024) / 8);
  meter.spend(cost::formula(size));
  if (is_worth_presolving(formula)) {
    std::optional<Facts> facts = Facts::of(formula, weights, control);
    if (!facts || is_overloaded(formula, weights, *facts, control)) return false;
  }
  Search search(formula, {.weights = weights}, control);
  return finish_within(search, cost::decision(size), meter, control);
}

std::optional<bool> finish_within(Search& search, Work step, Meter& meter, Control& control) {
  constexpr std::uint64_t kShortSlice = 64;
  for (;;) {
    control.check();
    const Outcome outcome = search.run(kShortSlice);
    const Statistics counted = search.take_statistics();
    control.count(counted);
    meter.spend((1 + counted.decisions + counted.conflicts) * step);
    if (outcome != Outcome::paused) return outcome == Outcome::satisfiable;
    if (meter.is_spent()) return std::nullopt;
  }
}

}  // namespace taut::search
