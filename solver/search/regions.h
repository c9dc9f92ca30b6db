// The part of a large formula in which a search meets its conflicts, as a formula of its own.
//
// A region keeps the choices and atoms among its points, all clauses, and what the facts imply for its points. So it
// loses no solution of the whole: if it has none, neither has the whole.
#pragma once

#include "search/search.h"

namespace taut::search {

class Regions {
 public:
  // The facts must have a solution.
  Regions(const Formula& formula, dbm::Weights weights, Trace trace, const Control& control);

  // Looks at where the search is now. Returns the size asked of the last region around there, or 0.
  std::size_t heat_up(const Search& search);
  // Over the origin, and at most so many points in all. They are connected without the origin, and the hotter go first.
  Formula around_hottest(std::size_t size);
  // The points of that region.
  [[nodiscard]] std::span<const PointId> members() const { return members_; }

 private:
  [[nodiscard]] std::vector<PointId> grow(std::size_t size) const;
  void add_paths(PointId start, std::span<const PointId> places, Formula& part) const;

  const Formula& formula_;
  dbm::Weights weights_;
  Trace trace_;
  const Control& control_;
  PointId origin_;
  PointId hottest_;
  std::vector<Int128> times_;             // that meet the facts
  std::vector<std::vector<Edge>> facts_;  // by the point that they leave
  std::vector<std::vector<PointId>> neighbours_;
  std::vector<PointId> members_;
  std::vector<float> heat_;
  std::vector<std::size_t> sizes_;
};

}  // namespace taut::search
