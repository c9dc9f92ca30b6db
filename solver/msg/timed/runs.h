// The timings of a graph's runs, location by location: what the past can reach, and what some future can complete.
//
// Each of the two is enclosed between zones that are certain and zones that are possible; they coincide where the
// search reached a fixed point.
//
// An infinite run takes accepting arcs for ever. The timings that begin one are the greatest set from which an
// accepting arc can be reached that leads into the set again (Emerson and Lei, "Efficient model checking in fragments
// of the propositional mu-calculus", 1986). It is approached from above, so each step is sound as what is possible, and
// only a fixed point counts as certain.
#pragma once

#include <memory>

#include "msg/timed/reach.h"

namespace taut::msg {

class Runs {
 public:
  struct Side {
    std::unique_ptr<Reachable::Search> search;  // of the certain zones
    std::vector<dbm::Federation> certain;
    std::vector<dbm::Federation> possible;
    bool is_exact = false;
  };

  // The automaton has fairness, and must outlive this.
  Runs(const Automaton& automaton, Reachable::Shortcut shortcut, explore::Effort effort, Control& control);
  Runs(const Runs&) = delete;
  Runs& operator=(const Runs&) = delete;
  ~Runs() = default;

  [[nodiscard]] const Automaton& automaton() const { return automaton_; }
  [[nodiscard]] const Side& past() const { return past_; }
  [[nodiscard]] const Side& future() const { return future_; }
  [[nodiscard]] bool is_exact() const { return past_.is_exact && future_.is_exact; }
  [[nodiscard]] std::uint32_t depth() const { return depth_; }

 private:
  // From the start or the final nodes, and backward also over the accepting arcs into `again`.
  Side search_from(explore::Direction way, const Hulls& guards, const std::vector<dbm::Federation>* again);
  void add_infinite_runs();

  const Automaton& automaton_;
  Reachable::Shortcut shortcut_;
  explore::Effort effort_;
  Control& control_;
  Hulls past_guards_;
  Hulls future_guards_;
  Side past_;
  Side future_;
  std::uint32_t depth_ = 0;
};

// Whether a run from the start to a final node has a timing.
evidence::TimedAnswer check_some_run(const FlatGraph& graph, const Options& options, Control& control);
// No run has a timing. The answer is `fails`.
evidence::TimedAnswer explain_no_run(const FlatGraph& graph, const Options& options, Control& control);

}  // namespace taut::msg
