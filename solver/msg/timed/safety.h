// The frontier timings from which every path can be timed, without knowing the choices ahead.
//
// A timing is *safe* if each arc can take it to a safe one. That is more than `consistent` asks, since a path's timing
// may depend on all of the path. But most protocols meet it, and it takes one set for each location, however many paths
// there are. Every set here may lack safe timings, and has no others.
//
// In a fold, what is safe depends on the rounds that are left. Each further round needs some idle slots to be later by
// one step, as when a deadline must have one more round's time left. One round shows that for all, by induction.
#pragma once

#include "msg/timed/counting.h"

namespace taut::msg {

class Safety {
 public:
  // The automaton must outlive this.
  Safety(const Automaton& automaton, Control& control);

  // Whether every path from this renewal point has a timing up to the next.
  [[nodiscard]] bool is_proved(Automaton::Location renewal) const { return !is_doubtful_[renewal]; }
  // Whether one of these timings is safe at a location, whatever the count of any fold.
  [[nodiscard]] bool has_safe(Automaton::Location location, const dbm::Federation& zones) const;
  // The timings that `has_safe` looks for.
  [[nodiscard]] dbm::Federation safe_at(Automaton::Location location) const {
    return graph_[automaton_.node(location)].on_round ? dbm::Federation() : safe_[location];
  }

 private:
  using Sets = std::vector<dbm::Federation>;  // by the locations of a fold's tail

  // These idle slots of the fold get later by so much.
  struct Drift {
    const Fold* fold;
    std::set<msc::Slot> slots{};
    Ticks later = 0;
  };

  [[nodiscard]] std::vector<bool> moved_by(const Drift& drift, Automaton::Location location) const;
  [[nodiscard]] bool is_on_round(const Fold& fold, explore::Digraph::Vertex node) const;
  dbm::Federation before(explore::Digraph::ArcIndex arc);
  dbm::Federation before_all(Automaton::Location location, const Fold* within = nullptr);
  void set(Automaton::Location location, dbm::Federation zones);
  void update(std::span<const Automaton::Location> locations);
  void settle_loops(std::span<const Automaton::Location> component);

  void settle(const Fold& fold);
  Sets before_round(const Fold& fold, const Sets& after);
  Sets before_rounds(const Fold& fold, Sets after, std::uint64_t rounds, const Sets* leaving);
  [[nodiscard]] Drift step_between(const Fold& fold, const Sets& after, const Sets& before) const;
  Sets before_drifting_round(const Drift& whole, const Sets& after);
  std::optional<Sets> leap_by_moving(const Drift& step, const Drift& whole, Sets after, const Sets* leaving);
  std::optional<Sets> leap_by_narrowing(const Drift& step, const Drift& whole, const Sets& after);

  const Automaton& automaton_;
  const FlatGraph& graph_;
  Counting counting_;
  Control& control_;
  std::vector<std::vector<Automaton::Location>> rounds_;  // by fold, without its tail; the latest first
  std::vector<dbm::Federation> safe_;
  std::vector<bool> is_doubtful_;
  // During a leap, a way out of the fold must be safe all along the drift.
  std::vector<Drift> leaps_;
  std::uint64_t arcs_left_;
};

}  // namespace taut::msg
