#include "tcsp/chordal.h"

#include "dbm/closure.h"
#include "tcsp/encoding.h"

namespace taut::tcsp {
namespace {

// Of a sum of two simple paths.
Int128 range_of(const Network& network) {
  return 2 * (network.extent() + network.points()) * weights_to_decide(network).of(Cut::above(1));
}

// A missing edge is one that weighs kNoPath. Paths over it may be lighter, but stay above half of that.
template <class Lane>
class Sweeps {
 public:
  Sweeps(const Network& network, const Elimination& order, Control& control)
      : network_(network), order_(order), control_(control), weights_(weights_to_decide(network)) {
    const std::size_t rest = network.points() - order.sparse;
    control.check_room(sizeof(Lane) * ((2 * order.later.size()) + (rest * rest)));
    out_.assign(order.later.size(), kNoPath);
    in_ = out_;
    rest_ = dbm::Matrix<Lane>(rest);
  }

  bool run(Targets& targets) && {
    if (!enter_bounds()) return false;
    for (std::uint32_t rank = 0; rank < order_.sparse; ++rank) {
      if (!pass_on(rank)) return false;
    }
    if (!close_rest()) return false;
    for (std::uint32_t rank = order_.sparse; rank-- > 0;) take_back(rank);
    const auto bound = [&](Pair pair) {
      const Ticks weight = pair.from == pair.to ? 0 : cell(pair);
      return weight > kNoPath / 2 ? Cut::infinity() : weights_.cut(weight);
    };
    for (std::size_t index = 0; index < targets.size(); ++index) {
      const Pair pair = targets.pairs[index];
      targets.values[index] = targets.values[index] & Interval{bound(pair.reversed()).mirror(), bound(pair)};
    }
    return true;
  }

 private:
  static constexpr Lane kNoPath = dbm::Matrix<Lane>::kNoPath;

  static void lower(Lane& weight, Lane other) { weight = std::min(weight, other); }

  Lane& cell(Pair pair) {
    const std::uint32_t from = order_.ranks[pair.from];
    const std::uint32_t to = order_.ranks[pair.to];
    const auto [first, second] = std::minmax(from, to);
    if (first >= order_.sparse) return rest_.row(from - order_.sparse)[to - order_.sparse];
    const std::span<const std::uint32_t> later = order_.later_than(first);
    return (from < to ? out_ : in_)[order_.starts[first] + (std::ranges::lower_bound(later, second) - later.begin())];
  }

  bool enter_bounds() {
    for (std::size_t index = 0; index < network_.size(); ++index) {
      const auto [pair, values] = network_.hull(ConstraintId(index));
      for (const Edge edge : {Edge::upper(pair, values), Edge::lower(pair, values)}) {
        if (pair.from == pair.to && edge.bound < kZero) return false;
        if (pair.from != pair.to && edge.bound.finite())
          lower(cell({edge.from, edge.to}), static_cast<Lane>(weights_.of<Ticks>(edge.bound)));
      }
    }
    return true;
  }

  // Calls `visit(near, far, forth, back)` for each two later neighbours, by their places, with the weights between
  // them.
  template <class Visit>
  void for_each_triangle(std::uint32_t rank, Visit visit) {
    control_.check();
    const std::uint32_t* const later = order_.later.data();
    const std::size_t end = order_.starts[rank + 1];
    for (std::size_t near = order_.starts[rank]; near < end; ++near) {
      const std::uint32_t middle = later[near];
      if (middle >= order_.sparse) {
        const std::size_t row = middle - order_.sparse;
        for (std::size_t far = near + 1; far < end; ++far)
          visit(near, far, rest_.row(row)[later[far] - order_.sparse], rest_.row(later[far] - order_.sparse)[row]);
        continue;
      }
      std::size_t place = order_.starts[middle];
      for (std::size_t far = near + 1; far < end; ++far, ++place) {
        while (later[place] != later[far]) ++place;
        visit(near, far, out_[place], in_[place]);
      }
    }
  }

  // A negative cycle shows as one of two edges, when all but two of its points are gone.
  bool pass_on(std::uint32_t rank) {
    for (std::size_t near = order_.starts[rank]; near < order_.starts[rank + 1]; ++near) {
      if (out_[near] + in_[near] < 0) return false;
    }
    for_each_triangle(rank, [&](std::size_t near, std::size_t far, Lane& forth, Lane& back) {
      lower(forth, in_[near] + out_[far]);
      lower(back, in_[far] + out_[near]);
    });
    return true;
  }

  bool close_rest() {
    for (std::size_t from = 0; from < rest_.size(); ++from) {
      for (Lane& weight : std::span(rest_.row(from), rest_.size())) weight = weight > kNoPath / 2 ? kNoPath : weight;
    }
    control_.count({.closures = 1});
    return rest_.size() == 0 || dbm::close(rest_, control_);
  }

  void take_back(std::uint32_t rank) {
    for_each_triangle(rank, [&](std::size_t near, std::size_t far, Lane forth, Lane back) {
      lower(out_[far], out_[near] + forth);
      lower(in_[far], back + in_[near]);
      lower(out_[near], out_[far] + back);
      lower(in_[near], forth + in_[far]);
    });
  }

  const Network& network_;
  const Elimination& order_;
  Control& control_;
  dbm::Weights weights_;
  std::vector<Lane> out_;  // as Elimination::later: the weight from the earlier point to the later, and back
  std::vector<Lane> in_;
  dbm::Matrix<Lane> rest_;
};

}  // namespace

ChordalSweeps::ChordalSweeps(const Network& network, std::span<const Pair> targets, const Control& control)
    : network_(network) {
  TAUT_ASSERT(network.is_simple());
  std::vector<Pair> edges(targets.begin(), targets.end());
  for (std::size_t index = 0; index < network.size(); ++index) edges.push_back(network.hull(ConstraintId(index)).pair);
  order_ = eliminate(network.points(), edges, control);
}

Work ChordalSweeps::cost() const {
  if (!dbm::Matrix<Ticks>::fits(range_of(network_))) return kEndlessBudget;
  Work work = cost_of_closure(network_.points() - order_.sparse);
  for (std::uint32_t rank = 0; rank < order_.sparse; ++rank)
    work += order_.later_than(rank).size() * order_.later_than(rank).size() / 4;
  return work;
}

bool ChordalSweeps::tighten(Targets& targets, Control& control) const {
  TAUT_ASSERT(cost() != kEndlessBudget);
  if (dbm::Matrix<std::int32_t>::fits(range_of(network_)))
    return Sweeps<std::int32_t>(network_, order_, control).run(targets);
  return Sweeps<Ticks>(network_, order_, control).run(targets);
}

}  // namespace taut::tcsp
