#include "search/optimising.h"

#include "search/presolve.h"
#include "search/solving.h"
#include "search/stealing.h"

namespace taut::search {
namespace {

class Ascent {
 public:
  Ascent(const Formula& formula, dbm::Weights weights, Pair pair, Optimum& best, const std::function<void()>& improved,
         Control& control)
      : formula_(formula),
        weights_(weights),
        pair_(pair),
        best_(best),
        improved_(improved),
        control_(control),
        extent_(static_cast<Ticks>(formula.longest_path(dbm::Weights::integral()))) {}

  bool run() && {
    std::optional<Facts> facts = Facts::of(formula_, weights_, control_);
    if (!facts) return false;
    if (const auto distance = facts->forward.distance(pair_.from, pair_.to)) best_.bound = weights_.cut(*distance);
    std::optional<Solution> first = solve_formula(formula_, {weights_}, control_);
    if (!first) return false;
    take(std::move(*first));
    if (is_done()) return true;
    bisect([&](Cut least) { return refute_by_load(*facts, least); });
    start_search(Representation::automatic);
    gallop();
    if (!is_done() && search_->theory().is_lazy()) start_search(Representation::dense);
    bisect([&](Cut least) { return probe(least) != Outcome::paused; });
    while (!is_done()) {
      ask(best_.reached);
      std::optional<Solution> found;
      solve_by_stealing(*search_, control_, [&](Search& finder) { found = Solution::of(formula_, finder); });
      control_.count(search_->take_statistics());
      if (found) take(std::move(*found));
      if (!found) refute(best_.reached);
    }
    return true;
  }

 private:
  static constexpr std::uint64_t kProbeConflicts = 1000;

  [[nodiscard]] bool is_done() const { return best_.reached >= best_.bound; }
  // Only a scenario without an end goes beyond the extent.
  [[nodiscard]] Ticks highest() const { return std::min(best_.bound.value(), extent_); }

  void take(Solution solution) {
    const std::vector<Edge> edges = solution.scenario(formula_, weights_);
    dbm::Potential graph = dbm::Potential::of(formula_.points(), edges, weights_, control_).value();
    const std::optional<Int128> distance = graph.distance(pair_.from, pair_.to);
    if (distance && !graph.add(pair_.to, pair_.from, -*distance, 0)) throw std::logic_error("a distance is not met");
    const Cut reached = distance ? weights_.cut(*distance) : Cut::infinity();
    TAUT_ASSERT(best_.reached < reached && reached <= best_.bound);
    best_.reached = reached;
    best_.solution = {graph.times(), std::move(solution.truths)};
    improved_();
  }

  // No value lies beyond this cut.
  void refute(Cut least) { best_.bound = std::min(best_.bound, weights_.cut(weights_.of(least))); }

  bool refute_by_load(Facts facts, Cut least) {
    const Int128 weight = weights_.of(least.mirror());
    if (facts.forward.add(pair_.to, pair_.from, weight, 0) && facts.mirrored.add(pair_.from, pair_.to, weight, 0) &&
        !is_overloaded(formula_, weights_, facts, control_))
      return false;
    refute(least);
    return true;
  }

  // Lowers the bound as far as `decide` can, which tells whether it found out about the values from a cut on.
  void bisect(const std::function<bool(Cut)>& decide) {
    for (Ticks open = best_.reached.value();
         !is_done() && (open = std::max(open, best_.reached.value())) < highest();) {
      const Ticks middle = highest() - ((highest() - open) / 2);
      if (Cut::below(middle) >= best_.bound) return;
      if (!decide(Cut::below(middle))) open = middle;
    }
  }

  // Ends where even the least gain is not cheap.
  void gallop() {
    for (Ticks gain = 0; !is_done();) {
      gain = std::min(gain, (highest() - best_.reached.value()) / 2);
      const Outcome outcome = probe(gain > 0 ? Cut::below(best_.reached.value() + gain) : best_.reached);
      if (outcome == Outcome::paused && gain == 0) return;
      gain = outcome == Outcome::satisfiable ? (2 * gain) + 2 : gain / 4;
    }
  }

  void start_search(Representation representation) {
    if (is_done()) return;
    search_.emplace(formula_, TheoryOptions{weights_, extent_, representation}, control_);
    asked_ = Cut::infinity();
  }

  // Each search sets out from the best solution.
  void ask(Cut least) {
    search_->steer(best_.solution.literals(formula_, weights_));
    const Interval range{least, Cut::infinity()};
    std::exchange(asked_, least) <= least ? search_->narrow(pair_, range) : search_->ask(pair_, range);
  }

  Outcome probe(Cut least) {
    ask(least);
    const Outcome outcome = search_->run_for(kProbeConflicts, control_);
    if (outcome == Outcome::satisfiable) take(Solution::of(formula_, *search_));
    if (outcome == Outcome::unsatisfiable) refute(least);
    return outcome;
  }

  const Formula& formula_;
  dbm::Weights weights_;
  Pair pair_;
  Optimum& best_;
  const std::function<void()>& improved_;
  Control& control_;
  Ticks extent_;
  std::optional<Search> search_;
  Cut asked_;
};

}  // namespace

bool maximise(const Formula& formula, dbm::Weights weights, Pair pair, Optimum& best,
              const std::function<void()>& improved, Control& control) {
  return Ascent(formula, weights, pair, best, improved, control).run();
}

}  // namespace taut::search
