// The two searches with which a network's ranges are witnessed, as all workers copy them.
//
// The lazy one repairs a central solution, and answers in microseconds where unions are few. The dense one propagates,
// and takes over where the repairs spread. A small network gets only the second, and a very large one only the first.
#pragma once

#include <mutex>

#include "search/search.h"
#include "tcsp/encoding.h"

namespace taut::tcsp {

class Searches {
 public:
  Searches(const Network& network, const Targets& targets, const Proving* proving, Control& control);

  // False if there is no solution.
  bool start(search::Representation representation);

  [[nodiscard]] const search::Formula& formula() const { return encoded_.formula; }
  [[nodiscard]] const std::optional<search::Search>& lazy() const { return lazy_; }
  [[nodiscard]] bool has_dense() const { return has_dense_; }
  // It is set up at the first call, from any thread. For huge numbers its theory is a lazy one too.
  const search::Search& dense();
  [[nodiscard]] dbm::Weights dense_weights() const { return dense_weights_; }

 private:
  void make_dense();

  const Network& network_;
  Control& control_;
  const Proving* proving_;
  Encoded encoded_;
  dbm::Weights dense_weights_;
  Ticks extent_ = 0;
  bool has_dense_ = false;
  std::mutex mutex_;
  search::ClauseExchange exchange_;
  std::optional<search::Search> lazy_;
  std::optional<search::Search> dense_;
};

}  // namespace taut::tcsp
