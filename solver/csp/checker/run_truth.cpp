// Each part of the formula gets two truths at each time: whether it surely holds, and whether it may. A run without a
// loop gets one, of an added instant at which each atom may hold and none surely does.
#include "csp/checker/run_truth.h"

namespace taut::csp::checker {
namespace {

using Formula = explore::TemporalFormula;
using Truths = std::vector<bool>;

struct Estimate {
  Truths surely;
  Truths maybe;
};

class Lasso {
 public:
  Lasso(std::size_t length, std::size_t loop) : length_(length), loop_(loop) {}

  // On this run, the first time from the lower bound on at which the goal holds is the best one.
  [[nodiscard]] Truths until(const Truths& meanwhile, const Truths& goal, const Formula::Node& bounds) const {
    const std::vector<std::uint64_t> to_goal = distances_to(true, goal);
    const std::vector<std::uint64_t> to_lapse = distances_to(false, meanwhile);
    Truths truths;
    for (std::size_t at = 0; at < length_; ++at) {
      const std::uint64_t wait = bounds.low + to_goal[place_of(at + bounds.low)];
      truths.push_back(wait < kNever && wait <= to_lapse[at] &&
                       (bounds.high == Formula::kUnbounded || wait <= bounds.high));
    }
    return truths;
  }

 private:
  static constexpr std::uint64_t kNever = UINT64_MAX / 2;

  [[nodiscard]] std::size_t place_of(std::size_t time) const {
    return time < length_ ? time : loop_ + ((time - loop_) % (length_ - loop_));
  }

  // The second pass hands the distance from the start of the loop round to its end.
  [[nodiscard]] std::vector<std::uint64_t> distances_to(bool wanted, const Truths& truths) const {
    std::vector<std::uint64_t> distances(length_, kNever);
    for (std::size_t count = 2 * length_; count-- > 0;) {
      const std::size_t at = count % length_;
      distances[at] = truths[at] == wanted ? 0 : std::min(kNever, distances[place_of(at + 1)] + 1);
    }
    return distances;
  }

  std::size_t length_;
  std::size_t loop_;
};

}  // namespace

std::optional<bool> truth_by_run(const Formula& formula, const std::vector<Truths>& instants,
                                 std::optional<std::size_t> loop) {
  const std::size_t length = instants.size() + (loop ? 0 : 1);
  const Lasso lasso(length, loop.value_or(instants.size()));
  std::vector<Estimate> parts;
  for (const Formula::Node& node : formula.nodes) {
    Estimate own{Truths(length, node.op == Formula::Op::truth), Truths(length, true)};
    if (node.op == Formula::Op::atom) {
      for (std::size_t at = 0; at < instants.size(); ++at) own.surely[at] = own.maybe[at] = instants[at][node.left];
    } else if (node.op == Formula::Op::negation) {
      own = {parts[node.left].maybe, parts[node.left].surely};
      own.surely.flip();
      own.maybe.flip();
    } else if (node.op == Formula::Op::both) {
      for (std::size_t at = 0; at < length; ++at) {
        own.surely[at] = parts[node.left].surely[at] && parts[node.right].surely[at];
        own.maybe[at] = parts[node.left].maybe[at] && parts[node.right].maybe[at];
      }
    } else if (node.op == Formula::Op::until && node.on_all_runs) {
      own.maybe = lasso.until(parts[node.left].maybe, parts[node.right].maybe, node);
    } else if (node.op == Formula::Op::until) {
      own.surely = lasso.until(parts[node.left].surely, parts[node.right].surely, node);
    }
    parts.push_back(std::move(own));
  }
  const Estimate& whole = parts[formula.root];
  return whole.surely[0] == whole.maybe[0] ? std::optional<bool>(whole.surely[0]) : std::nullopt;
}

}  // namespace taut::csp::checker
