#include "search/stealing.h"

#include <atomic>
#include <map>

namespace taut::search {
namespace {

// Steps between two looks at the limits and at the other workers. A search that ends sooner is never split.
constexpr std::uint64_t kSlice = 256;

Outcome run_slice(Search& search, Control& control) {
  control.check();
  const Outcome outcome = search.run(kSlice);
  if (outcome == Outcome::paused) control.count(search.take_statistics());
  return outcome;
}

class Team {
 public:
  Team(Control& control, const std::function<void(Search&)>& found) : control_(control), found_(found) {}

  [[nodiscard]] bool solved() const { return solved_; }

  void work(Search& search, const Workers::Spawn& spawn) {
    Outcome outcome = Outcome::paused;
    while (!solved_ && (outcome = run_slice(search, control_)) == Outcome::paused) {
      if (control_.workers().hungry()) give_away(search, spawn);
    }
    control_.count(search.take_statistics());
    if (outcome == Outcome::satisfiable && !solved_.exchange(true)) found_(search);
    if (outcome != Outcome::unsatisfiable || !search.is_tracing()) return;
    const ProofTag lemma = search.trace_failure();
    const std::scoped_lock lock(mutex_);
    refuted_[search.assumptions()] = lemma;
  }

  // All cubes are refuted. They are the leaves of a tree, and in their order each comes right before its sibling's.
  void join_refutations(Search& search) {
    std::vector<std::pair<std::vector<Literal>, ProofTag>> stack;
    for (const auto& leaf : refuted_) {
      for (stack.emplace_back(leaf); stack.size() > 1 && stack.back().first.size() == stack.end()[-2].first.size();) {
        const ProofTag second = stack.back().second;
        stack.pop_back();
        auto& [cube, first] = stack.back();
        cube.pop_back();
        first = search.trace_both_sides(cube, first, second);
      }
    }
  }

 private:
  void give_away(Search& search, const Workers::Spawn& spawn) {
    std::vector<Literal> cube = search.assumptions();
    cube.push_back(search.oldest_decision());
    search.assume(cube);
    const auto thief = std::make_shared<Search>(search);
    cube.back() = ~cube.back();
    thief->assume(cube);
    control_.count({.steals = 1});
    spawn([this, thief, &spawn] { work(*thief, spawn); });
  }

  Control& control_;
  const std::function<void(Search&)>& found_;
  std::atomic<bool> solved_ = false;
  std::mutex mutex_;
  std::map<std::vector<Literal>, ProofTag> refuted_;  // only for a proof
};

}  // namespace

bool solve_by_stealing(Search& search, Control& control, const std::function<void(Search&)>& found) {
  Outcome outcome = run_slice(search, control);
  while (outcome == Outcome::paused && !control.workers().hungry()) outcome = run_slice(search, control);
  if (outcome == Outcome::satisfiable) found(search);
  if (outcome == Outcome::unsatisfiable) search.trace_failure();
  if (outcome != Outcome::paused) return outcome == Outcome::satisfiable;
  search.prepare_copies();
  Team team(control, found);
  control.workers().fork([&](const Workers::Spawn& spawn) { team.work(search, spawn); });
  if (!team.solved()) team.join_refutations(search);
  return team.solved();
}

}  // namespace taut::search
