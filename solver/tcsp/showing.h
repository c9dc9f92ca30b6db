// The half of a minimal network's proof that shows the values which stay.
//
// The search has a solution, and knows how far a target can go under its scenario. A witness is that solution, and for
// each end of those values the few points that have to move to get there.
#pragma once

#include "search/theory.h"
#include "tcsp/proving.h"

namespace taut::tcsp {

// One for each thread.
class Showing {
 public:
  struct Shown {
    std::uint32_t target;
    Interval values;
  };

  Showing(const Proving& proving, const Targets& targets);

  // The times that witnesses start from. They come before any of those, and have these weights.
  static void add_base(const Proving& proving, std::span<const Int128> times, dbm::Weights weights);

  // The theory has just found these values, and has these weights. One that `is_home` began with the base.
  void add(search::Theory& theory, dbm::Weights weights, bool is_home, std::span<const Shown> shown);

 private:
  struct Stretch {
    Pair pair;
    Int128 gain;
    std::uint32_t target;
  };

  void list_stretches(const search::Theory& theory, dbm::Weights weights, const Shown& shown);

  const Proving& proving_;
  const Targets& targets_;
  Int128 horizon_;  // in ticks: a difference that gets this far has no bound
  proof::Step step_;
  std::vector<Stretch> stretches_;
  search::Theory::Moves moves_;
};

}  // namespace taut::tcsp
