#include "tcsp/backtracking.h"

namespace taut::tcsp {
namespace {

// Returns whether to go on.
using Visitor = std::function<bool(const Scenario&, const dbm::Zone&)>;

class Enumeration {
 public:
  Enumeration(const Network& network, Control& control, Visitor visit)
      : network_(network), control_(control), visit_(std::move(visit)) {
    limit("backtracking").check(network.points());
    for (std::size_t index = 0; index < network.size(); ++index) {
      if (!network.is_simple(ConstraintId(index))) open_.emplace_back(index);
    }
  }

  void run() {
    const std::optional<dbm::Zone> hulls = close_hulls(network_, control_);
    if (!hulls) return;
    const Branch root{0, Choice(), *hulls};
    control_.workers().fork([&](const Workers::Spawn& spawn) { walk({root}, network_.hulls(), spawn); });
  }

 private:
  // `depth` constraints are decided, the last of them by `choice`.
  struct Branch {
    std::size_t depth;
    Choice choice;
    dbm::Zone zone;
  };

  void walk(std::vector<Branch> stack, Scenario scenario, const Workers::Spawn& spawn) {
    Statistics counted;
    while (!stack.empty() && !finished_) {
      control_.check();
      // The oldest branch shares its earlier choices with the present scenario.
      if (stack.size() > 1 && control_.workers().hungry()) {
        spawn([this, branch = std::move(stack.front()), scenario, &spawn] { walk({branch}, scenario, spawn); });
        stack.erase(stack.begin());
        ++counted.steals;
      }
      const Branch branch = std::move(stack.back());
      stack.pop_back();
      if (branch.depth > 0) scenario[open_[branch.depth - 1]] = branch.choice;
      if (branch.depth == open_.size()) {
        ++counted.scenarios;
        if (!visit_(scenario, branch.zone)) finished_ = true;
        continue;
      }
      for (const Term& term : network_.terms(open_[branch.depth])) {
        for (const Interval piece : network_.pieces(term)) {
          ++counted.decisions;
          dbm::Zone zone = branch.zone;
          if (zone.tighten(Edge::upper(term.pair, piece)) && zone.tighten(Edge::lower(term.pair, piece))) {
            stack.push_back({branch.depth + 1, {term.pair, piece}, std::move(zone)});
          }
        }
      }
    }
    control_.count(counted);
  }

  const Network& network_;
  Control& control_;
  Visitor visit_;
  std::vector<ConstraintId> open_;
  std::atomic<bool> finished_ = false;
};

}  // namespace

std::optional<Scenario> backtrack_to_scenario(const Network& network, Control& control) {
  std::optional<Scenario> found;
  std::once_flag first;
  Enumeration(network, control, [&](const Scenario& scenario, const dbm::Zone& /*zone*/) {
    std::call_once(first, [&] { found = scenario; });
    return false;
  }).run();
  return found;
}

bool tighten_by_backtracking(const Network& network, Targets& targets, Control& control) {
  std::vector<std::vector<IntervalSet>> seen(control.workers().size());
  std::atomic<bool> consistent = false;
  Enumeration(network, control, [&](const Scenario& /*scenario*/, const dbm::Zone& zone) {
    std::vector<IntervalSet>& own = seen[control.workers().slot()];
    if (own.empty()) consistent = true;
    own.resize(targets.size());
    for (std::size_t index = 0; index < targets.size(); ++index) own[index].add(zone.range(targets.pairs[index]));
    return true;
  }).run();
  for (std::size_t index = 0; index < targets.size(); ++index) {
    IntervalSet all;
    for (const std::vector<IntervalSet>& own : seen) {
      if (!own.empty()) all = all | own[index];
    }
    targets.values[index] = targets.values[index] & all;
  }
  return consistent;
}

}  // namespace taut::tcsp
