// One run with one timing, in which a watched difference has a chosen value.
#pragma once

#include "msg/building/route.h"
#include "requirements/separation.h"

namespace taut::requirements {

struct Course {
  msg::Route::Nodes nodes;
  msc::Timing timing;
  Pair pair{};
  Schedule schedule{};
  bool is_cut = false;  // after the pair
};

// Turns chains into runs.
class Courses {
 public:
  // Both must outlive this.
  Courses(const Separations& separations, const msc::Rules& rules);

  // Whether a path from the chain's site comes to an end.
  [[nodiscard]] bool ends(const Chain& chain) const;
  // Whether its folded loops leave the chain's run short enough to be listed. `path_of` needs that.
  [[nodiscard]] bool fits(const Chain& chain, std::uint64_t rounds = 1) const {
    return path_for(chain, rounds).has_value();
  }
  // The chain's path with so many rounds of each of its loops, and then on to the nearest end. It has no schedule yet.
  [[nodiscard]] Course path_of(const Chain& chain, std::uint64_t rounds = 1) const {
    return lay_out(chain, rounds).course;
  }
  // A timing with one of these values, which lie at the chain's extreme or, if that is endless, go on for ever. It has
  // the fewest rounds that will do. It need not meet what is assumed. Nothing if it is too long, or the chain gives
  // only a bound.
  [[nodiscard]] std::optional<Course> follow(const Chain& chain, Interval values, const Control& control) const;

 private:
  struct Layout {
    Course course;
    std::vector<std::uint32_t> steps{};  // of the chain, earliest first
  };

  // Each arc from the start to the end, with its leg if it has one.
  struct Path {
    std::vector<std::pair<explore::Digraph::ArcIndex, const Chain::Leg*>> arcs;
    bool is_cut = false;
  };

  [[nodiscard]] std::optional<Path> path_for(const Chain& chain, std::uint64_t rounds) const;
  [[nodiscard]] Layout lay_out(const Chain& chain, std::uint64_t rounds) const;
  [[nodiscard]] std::optional<Course> play(const Chain& chain, std::uint64_t rounds, Interval values) const;

  const Separations& separations_;
  const msg::Automaton& automaton_;
  const msc::Rules& rules_;
  std::vector<std::optional<explore::Digraph::ArcIndex>> onward_;  // by location, toward the nearest end
};

}  // namespace taut::requirements
