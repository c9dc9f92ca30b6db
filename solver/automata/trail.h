// How a search came to a zone, and the exact clock values along that way.
//
// A search keeps only the mark of each transition, and its zones are widened. To follow the marks again on exact zones
// finds the transitions, and shows whether what was seen at the end is real.
#pragma once

#include "automata/conditions.h"
#include "base/control.h"

namespace taut::automata {

// A zone that a search has reached. It lasts as long as that search's zones do.
struct Visit {
  const Visit* parent = nullptr;
  std::uint32_t mark = 0;  // without a parent, it counts the initial states
  std::uint32_t wave = 0;  // greater than the parent's
};

struct Trail {
  std::uint32_t initial = 0;
  std::vector<std::uint32_t> marks{};
};
Trail trail_to(const Visit& visit);

struct Path {
  // Bounds that hold at the date of one transition, beyond its guards and invariants.
  struct Pin {
    std::size_t done;  // so many transitions have been taken
    bool is_at_next;   // or else at the date of the last of them
    ClockBounds bounds;
  };

  Values initial;
  std::vector<Transition> transitions;  // an empty one is an instant at which nothing happens
  std::vector<Pin> pins{};
  // So many at its start come from an unfolding. Those of different processes may happen in any order, but the `seen`
  // ones keep theirs.
  std::size_t concurrent = 0;
  std::vector<std::size_t> seen{};
};

// Keeps every piece of clock values that can have come so far, and picks one at the end.
class Follower {
 public:
  // The conditions stand at the zone's state.
  using Narrow = std::function<Zones(Conditions&, const dbm::Zone&)>;

  // Goes along the trail, and waits at its end. With a condition, the run never leaves that.
  Follower(const Tables& tables, const Trail& trail, Control& control, const Condition* kept = nullptr);
  // Stands at the end of the stem, which leads to all of this zone.
  Follower(const Tables& tables, Path stem, Values state, dbm::Zone zone, Control& control);

  // Waits unless it just has, and then takes each transition and waits again.
  void go_on(std::span<const std::uint32_t> marks, const Condition* kept);
  // Adds an instant, at which only what `narrow` leaves counts.
  void pause(const Narrow& narrow);
  void pause_in(const Condition& condition);

  // Nothing if no piece is left. Then the other two may not be asked.
  [[nodiscard]] std::optional<Path> path() const;
  [[nodiscard]] const Values& state() const { return pieces_.front().state; }
  [[nodiscard]] bool may_wait_for_ever();

 private:
  static constexpr std::size_t kNoLink = SIZE_MAX;
  // Bounds that were chosen, and then perhaps a transition.
  struct Link {
    std::size_t previous;
    bool is_at_next;
    ClockBounds bounds;
    std::optional<Transition> transition;
  };
  struct Piece {
    Values state;
    dbm::Zone zone;
    std::size_t link;
  };

  void wait(const Condition* kept);
  void take(std::uint32_t mark);
  std::size_t link(std::size_t previous, bool is_at_next, const dbm::Zone* pinned, std::optional<Transition> step = {});
  void add(Piece piece);

  const Tables& tables_;
  Control& control_;
  Conditions conditions_;
  Path stem_;
  std::vector<Piece> pieces_;
  std::vector<Link> links_;
  bool has_waited_ = false;
};

}  // namespace taut::automata
