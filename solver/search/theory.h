// The arithmetic side of the search: the difference bounds that the chosen literals demand.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "base/control.h"
#include "search/dictionary.h"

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
    Ticks rest;  // the distance then, from the head of the last of them to the tail of this edge
  };
  std::vector<Implication> implied;

  // Both append the negations of assumed literals: those that contradict the literal just refused, and those from
  // which an implied literal followed.
  virtual void explain_conflict(Marks marks, std::vector<Literal>& clause) = 0;
  virtual void explain(Implication /*implication*/, Marks /*marks*/, std::vector<Literal>& /*clause*/) {
    unsupported();
  }

  // For a proof. Each explanation then leaves the points of its negative cycle in `walk`.
  bool keeps_walks = false;
  std::vector<PointId> walk;
  // Does the same for a literal that followed at level 0, however long ago.
  virtual void walk_at_root(Implication /*implication*/) { unsupported(); }
  // The edges that `exclude` has added, each with a path along which its difference cannot pass the excluded range.
  std::vector<std::pair<Edge, std::vector<PointId>>> derived;

  // The one of a variable's two literals that leaves more freedom.
  [[nodiscard]] virtual Literal roomier(Variable variable) const = 0;
  // One weight per point, meeting every edge assumed.
  virtual void solution(std::vector<Int128>& /*times*/) { unsupported(); }

  // A lazy theory always has a solution at hand, so that only the choices which it breaks need a decision.
  [[nodiscard]] virtual bool is_lazy() const { return false; }
  [[nodiscard]] virtual bool is_met(Variable /*choice*/) const { unsupported(); }
  // Appends the choices that the solution has broken since the last call.
  virtual void find_broken(std::vector<Variable>& /*choices*/) { unsupported(); }
  // The values of the pair within these, while the solution's side of each choice holds, and the query need not.
  virtual Interval values_near(Pair /*pair*/, Interval /*within*/) { unsupported(); }
  // At level 0, goes back to the times that it was made with, which must be a solution of the whole formula.
  virtual void go_home() { unsupported(); }
  // The formula has got more points or atoms.
  virtual void grow() { unsupported(); }

  // These three may be called only at level 0.
  virtual void set_query(Pair /*pair*/, Interval /*range*/) { unsupported(); }
  // Of a matrix: for the query just set, a solution must stay one if this point is moved by up to `play` ticks.
  // `edges` are all that the formula has at the point.
  virtual void set_play(PointId /*point*/, bool /*is_later*/, Ticks /*play*/, std::span<const Edge> /*edges*/) {
    unsupported();
  }
  [[nodiscard]] virtual bool has_play() const { return false; }
  // The formula has solutions, and none has this difference in this range.
  virtual void exclude(Pair /*pair*/, Interval /*range*/) {}
  // Of a matrix: the values of each pair under the facts and these edges, which have a solution. Later solutions are
  // near the last one.
  virtual void project(std::span<const Edge> /*edges*/, std::span<const Pair> /*pairs*/,
                       std::span<Interval> /*values*/) {
    unsupported();
  }

  // For the witnesses of a proof, after `values_near` or `project`.
  using Moves = std::vector<std::pair<PointId, Int128>>;
  [[nodiscard]] virtual Int128 time_of(PointId /*point*/) const { unsupported(); }
  // Of a lazy theory: the points that may not be at home.
  [[nodiscard]] virtual std::span<const PointId> away() const { unsupported(); }
  // Appends the new times under which the difference is longer by `gain`, and every choice stays. A matrix lengthens
  // each difference from the pair's `from` by that, or by as much as it can.
  virtual void stretch(Pair /*pair*/, Int128 /*gain*/, Moves& /*moves*/) { unsupported(); }

 private:
  [[noreturn]] static void unsupported() { throw std::logic_error("this theory cannot do that"); }
};

// With `automatic`, each kind of question takes what suits it.
enum class Representation : std::uint8_t { automatic, dense, sparse };

// A matrix of more points costs more to keep closed than its propagation saves.
inline constexpr std::size_t kMostDensePoints = 2048;

struct TheoryOptions {
  dbm::Weights weights;
  // Set if queries will be made: no end of a queried range is larger, unless `project` gave it.
  std::optional<Ticks> query_extent = std::nullopt;
  Representation representation = Representation::automatic;
  Trace trace{};
};

// A closed matrix in the narrowest safe lanes or, for many points or huge numbers, a lazy sparse graph. Null if the
// facts alone have no solution. The formula must outlive the theory.
std::unique_ptr<Theory> make_theory(const Formula& formula, const TheoryOptions& options, Control& control);

}  // namespace taut::search
