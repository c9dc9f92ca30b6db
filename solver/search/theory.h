// The arithmetic side of the search: the difference bounds that the chosen literals demand.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/control.h"
#include "search/formula.h"

namespace taut::search {

class Theory {
 public:
  // Nonzero for the variables that an explanation may use at no cost, because the learned clause has them already.
  using Marks = std::span<const std::uint8_t>;

  Theory() = default;
  Theory(const Theory&) = default;
  Theory& operator=(const Theory&) = delete;
  virtual ~Theory() = default;
  [[nodiscard]] virtual std::unique_ptr<Theory> clone() const = 0;

  virtual void push_level() = 0;
  virtual void pop_to_level(std::size_t level) = 0;

  // Adds the literal's edges, and appends literals that now follow to `implied`. False on a negative cycle.
  [[nodiscard]] virtual bool assume(Literal literal) = 0;
  // The edge in this place cannot hold beside the first `edges` edges, so the negation of its literal follows.
  struct Implication {
    std::uint32_t place;
    std::uint32_t edges;
  };
  std::vector<Implication> implied;

  // Both append the negations of assumed literals: those that contradict the literal just refused, and those from
  // which an implied literal followed.
  virtual void explain_conflict(Marks marks, std::vector<Literal>& clause) = 0;
  virtual void explain(Implication implication, Marks marks, std::vector<Literal>& clause) = 0;

  // The one of a variable's two literals that leaves more freedom.
  [[nodiscard]] virtual Literal roomier(Variable variable) const = 0;
  // One weight per point, meeting every edge assumed, and near the last scenario that was projected.
  virtual void solution(std::vector<Int128>& times) = 0;

  // The rest serves minimal networks. The first two may be called only at level 0.
  virtual void set_query(Pair pair, Interval range) = 0;
  // The formula has solutions, and none has this difference in this range.
  virtual void exclude(Pair pair, Interval range) = 0;
  // The values of each pair under the facts and these edges, which have a solution. Entries other than `needed` may be
  // left empty where they would cost much.
  virtual void project(std::span<const Edge> edges, std::span<const Pair> pairs, std::size_t needed,
                       std::span<Interval> values) = 0;
};

enum class Representation : std::uint8_t { automatic, sparse };

struct TheoryOptions {
  dbm::Weights weights;
  // Set if queries will be made: no end of a queried range is larger, unless `project` gave it.
  std::optional<Ticks> query_extent = std::nullopt;
  Representation representation = Representation::automatic;
};

// A closed matrix in the narrowest safe lanes or, for many points or huge numbers, a sparse graph. Null if the facts
// alone have no solution.
std::unique_ptr<Theory> make_theory(const Formula& formula, const TheoryOptions& options, Control& control);

}  // namespace taut::search
