// The reachable states of a system at one capacity, with what was seen in them. It goes only as far as it is asked to.
#pragma once

#include "evidence/untyped.h"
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
    Space::Step step;
    explore::StateId to;  // not valid if the search has not got there
  };

  // Unless `is_bounded`, the capacity only cuts the search short, and a state in which it blocks a send is not stuck.
  Reachability(const System& system, std::uint32_t capacity, bool is_bounded, Control& control);

  // Until `is_enough`, or the end. Once a limit has stopped it, it throws that again.
  void search(const std::function<bool()>& is_enough);

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] const explore::BreadthFirst& states() const { return states_; }
  [[nodiscard]] const Seen& seen() const { return seen_; }
  [[nodiscard]] std::vector<Arc> arcs_from(explore::StateId id) const;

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

// A finding with its steps, as text and as a chart. From the state at index `loop` on, no step makes progress.
evidence::Evidence show_trace(const Reachability& reachability, std::span<const explore::StateId> path,
                              std::string kind, std::string message, std::size_t loop = SIZE_MAX);

}  // namespace taut::machines
