// A timed process as a structure in which each step lasts one unit of time.
//
// A node is the end of an instant: the state in which time then passes, and the atoms that are true. An event is true
// if it happened in that instant, hidden or not. A process is true if it is a component of that state, so a state that
// lasts no time is never seen.
#pragma once

#include "csp/semantics.h"
#include "explore/states.h"

namespace taut::csp {

class Instants {
 public:
  using Nodes = std::vector<std::uint32_t>;

  // Each atom has a bit of one word. Throws Undecided if hidden steps can keep time from passing for good.
  Instants(Processes& processes, Value start, Values atoms, Control& control);

  [[nodiscard]] std::size_t size() const { return nodes_.size(); }
  [[nodiscard]] bool has(std::uint32_t node, std::size_t atom) const { return ((nodes_[node][1] >> atom) & 1) != 0; }
  // Those of time 0.
  [[nodiscard]] const Nodes& first() const { return first_; }
  [[nodiscard]] const Nodes& after(std::uint32_t node) const { return ends_[next_[node]]; }
  // Along a path from time 0. Each instant ends with the passing of time.
  std::vector<Step> steps_along(const Nodes& path);

 private:
  struct Visit {
    Value state;
    explore::StateWord happened;
    std::size_t parent;
    Step step;                            // from the parent
    std::optional<std::uint32_t> node{};  // if time can pass here
  };

  std::vector<Visit> instant_from(Value start);
  [[nodiscard]] Value successor_of(std::uint32_t node);
  explore::StateWord bits_of(Value value, bool is_state);

  Processes& processes_;
  Value start_;
  Values atoms_;
  Control& control_;
  explore::StateSet nodes_{2};
  Nodes first_;
  Nodes next_;               // by node, into `ends_`
  std::vector<Nodes> ends_;  // of each instant's start
  std::unordered_map<Value, explore::StateWord> bits_;
};

}  // namespace taut::csp
