// The reachable states of a system at one capacity, with what was seen in them. It goes only as far as it is asked to.
#pragma once

#include "explore/breadth_first.h"
#include "machines/space.h"

namespace taut::machines {

class Reachability {
 public:
  struct Seen {
    std::uint64_t transitions = 0;
    std::array<explore::StateId, kFlaws> flaws{};  // a nearest state with each
    std::vector<char> steps;
    std::vector<std::uint32_t> lengths;  // the longest of each queue
  };
  struct Arc {
    Step step;
    explore::StateId to;  // not valid if the search has not got there
  };

  // Unless `is_bounded`, the capacity only shortens the search, and a state in which it blocks a send is not stuck.
  Reachability(const System& system, std::uint32_t capacity, bool is_bounded, Control& control);

  // Until `is_enough`, or the end. Once a limit has stopped it, it throws that again.
  void search(const std::function<bool()>& is_enough);

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] const explore::BreadthFirst& states() const { return states_; }
  [[nodiscard]] const Seen& seen() const { return seen_; }
  [[nodiscard]] std::vector<Arc> arcs_from(explore::StateId id) const;
  // Along a path from the initial state. From the state at index `loop` on, it takes no step that makes progress.
  [[nodiscard]] evidence::MachineTrace trace_along(std::span<const explore::StateId> path,
                                                   std::optional<std::size_t> loop = {}) const;

 private:
  struct alignas(64) Tally {
    Seen seen;
    std::vector<explore::StateWord> next;
  };

  void advance();

  Space space_;
  bool is_bounded_;
  explore::BreadthFirst states_;
  Seen seen_;
  std::vector<Tally> tallies_;
  std::exception_ptr stop_;
};

}  // namespace taut::machines
