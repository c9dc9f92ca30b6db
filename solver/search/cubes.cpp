#include "search/cubes.h"

#include <cmath>
#include <queue>

#include "search/search.h"

namespace taut::search {
namespace {

// The first choice is in every cube, so it is worth the longest search.
constexpr std::uint64_t kConflictsAtRoot = 2000;
constexpr std::uint64_t kConflictsPerCube = 40;
constexpr std::size_t kLookedAt = 30;

class Cuber {
 public:
  Cuber(const Formula& formula, dbm::Weights weights, std::span<const Variable> candidates, Control& control)
      : search_(formula, {.weights = weights}, control), candidates_(candidates), control_(control) {}

  std::vector<Cube> run(CubeCount count) && {
    const bool is_easy = add_leaf({}, kConflictsAtRoot) != Outcome::paused;
    control_.plan(is_easy ? count.least : count.most);
    while (leaves_.top().next.valid() &&
           leaves_.size() < (is_easy || leaves_.top().cube.open == 0 ? count.least : count.most)) {
      Leaf halved = leaves_.top();
      leaves_.pop();
      for (const Literal side : {Literal::positive(halved.next), ~Literal::positive(halved.next)}) {
        halved.cube.literals.push_back(side);
        add_leaf(halved.cube.literals, kConflictsPerCube);
        halved.cube.literals.pop_back();
      }
      control_.advance(1);
    }
    std::vector<Cube> cubes;
    for (; !leaves_.empty(); leaves_.pop()) cubes.push_back(leaves_.top().cube);
    return cubes;
  }

 private:
  struct Leaf {
    Cube cube;
    Variable next{};  // on which to halve it; not valid if it has all candidates

    // The literals make the order total, so it does not depend on the library's heap.
    friend bool operator<(const Leaf& a, const Leaf& b) {
      const auto head = [](const Leaf& leaf) {
        return std::tuple(leaf.next.valid(), leaf.cube.open, ~leaf.cube.literals.size());
      };
      return head(a) != head(b) ? head(a) < head(b) : a.cube.literals < b.cube.literals;
    }
  };

  Outcome add_leaf(const std::vector<Literal>& literals, std::uint64_t conflicts) {
    search_.assume(literals);
    const Outcome outcome = search_.run_for(conflicts, control_);
    std::vector<Variable> open;
    if (outcome != Outcome::unsatisfiable) {
      search_.keep_decisions(0);
      std::ranges::copy_if(candidates_, std::back_inserter(open), [&](Variable own) {
        return !search_.is_true(Literal::positive(own)) && !search_.is_true(~Literal::positive(own));
      });
    }
    const std::size_t size = open.size();
    leaves_.push({{literals, size}, open.empty() ? any_outside(literals) : best_of(std::move(open))});
    return outcome;
  }

  [[nodiscard]] Variable any_outside(std::span<const Literal> literals) const {
    const auto found = std::ranges::find_if(
        candidates_, [&](Variable own) { return std::ranges::count(literals, own, &Literal::variable) == 0; });
    return found == candidates_.end() ? Variable() : *found;
  }

  Variable best_of(std::vector<Variable> open) {
    const std::size_t kept = std::min(open.size(), kLookedAt);
    std::ranges::partial_sort(open, open.begin() + static_cast<std::ptrdiff_t>(kept), {}, [&](Variable own) {
      return std::pair<float, std::uint32_t>(-search_.activity(own), own);
    });
    std::vector<double> scores;
    for (const Variable own : std::span(open).first(kept)) {
      const double reach = reach_of(Literal::positive(own)) * reach_of(~Literal::positive(own));
      // Before the first conflict, no variable is active.
      scores.push_back(std::sqrt(reach) * (1 + search_.activity(own)));
    }
    return open[std::ranges::max_element(scores) - scores.begin()];
  }

  // How many variables get a value. A side that fails at once counts for nothing, since the other keeps all the work.
  double reach_of(Literal literal) {
    const std::size_t before = search_.assigned();
    const std::size_t reach = search_.try_out(literal) ? search_.assigned() - before : 0;
    search_.keep_decisions(0);
    return static_cast<double>(reach);
  }

  Search search_;
  std::span<const Variable> candidates_;
  Control& control_;
  std::priority_queue<Leaf> leaves_;
};

}  // namespace

std::vector<Cube> choose_cubes(const Formula& formula, dbm::Weights weights, std::span<const Variable> candidates,
                               CubeCount count, Control& control) {
  return Cuber(formula, weights, candidates, control).run(count);
}

bool has_solutions_all_over(const Formula& formula, dbm::Weights weights, std::span<const Variable> candidates,
                            Control& control) {
  constexpr std::uint64_t kConflictsForFirst = 10'000;
  constexpr std::uint64_t kConflictsPerTrial = 1000;
  constexpr std::size_t kTrials = 64;
  // A cube that fails at a glance takes no work away from the others, so it does not count.
  constexpr std::uint64_t kGlance = 2;
  Search search(formula, {.weights = weights}, control);
  // A large formula meets conflicts everywhere, without being hard anywhere.
  if (search.run_for(kConflictsForFirst + formula.variables(), control) != Outcome::satisfiable) return false;
  std::size_t barren = 0;
  for (const Cube& cube : choose_cubes(formula, weights, candidates, {kTrials, kTrials}, control)) {
    const std::uint64_t before = control.statistics().conflicts;
    search.assume(cube.literals);
    if (search.run_for(kConflictsPerTrial, control) != Outcome::satisfiable &&
        control.statistics().conflicts > before + kGlance && ++barren == kTrials / 8)
      return false;
  }
  return true;
}

}  // namespace taut::search
