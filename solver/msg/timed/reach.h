// The frontier timings that paths can reach from some seeds, forward or backward, as zones for each location.
//
// A zone inside a known one adds nothing. Everything found is really reached, and all is found if the search is
// complete. Guards keep it to the part that can matter, which often makes an endless search finite.
#pragma once

#include "msg/timed/trail.h"

namespace taut::msg {

// For each location one zone around a set of timings, or nothing if there are none.
using Hulls = std::vector<std::optional<dbm::Zone>>;

// Hulls around all that the seeds reach within the guards.
//
// A bound that keeps growing around a loop is given up, which ends the growth (widening: Cousot and Cousot, "Abstract
// interpretation", 1977). That only adds timings, and the result is closed under every move, so it holds all that is
// reached. A further pass over the moves keeps it so, and wins back some bounds (narrowing).
Hulls reach_roughly(const Automaton& automaton, explore::Direction way, const Hulls& seeds, const Hulls* guards,
                    Control& control);

struct Reachable {
  enum class Shortcut : std::uint8_t {
    none,
    square,  // over 2^k rounds of a loop
    limit,   // to the union of all rounds, or of paths that meet, where that is a zone
  };
  struct Value {
    dbm::Zone zone;
    Trail trail{};
  };
  using Search = explore::CoveringSearch<Reachable>;

  const Automaton& automaton;
  explore::Direction way;
  const Hulls& guards;
  Shortcut shortcut;
  Control& control;
  bool stops_at_final = false;
  std::function<bool(Automaton::Location, const dbm::Zone&)> is_spent{};  // such a state is dropped

  [[nodiscard]] std::uint32_t level(std::uint32_t location) const {
    return way == explore::Direction::forward ? automaton.shape().level(location) : ~automaton.shape().level(location);
  }
  [[nodiscard]] bool is_goal(const explore::Symbolic<Value>& state) const {
    return stops_at_final && automaton.is_final(state.location);
  }
  static std::uint64_t weight(const Value& value) { return cost::image(value.zone.size()); }
  static bool covers(const Value& a, const Value& b, std::uint64_t& work) {
    ++work;
    return a.zone.includes(b.zone);
  }
  void absorb(explore::Symbolic<Value>& state, const Value& rival, std::uint64_t& work) const;
  void expand(const Search& search, explore::StateId id, std::vector<explore::Symbolic<Value>>& successors,
              unsigned slot) const;

  // Cuts the zone down to the guard. False if nothing of interest remains.
  [[nodiscard]] bool admits(Automaton::Location location, dbm::Zone& zone) const {
    return guards[location] && confine(zone, *guards[location]) && !(is_spent && is_spent(location, zone));
  }

 private:
  void speed_up(const Search& search, explore::StateId parent, Automaton::Location location,
                std::vector<Value>& values) const;
};

dbm::Federation zones_at(const Reachable::Search& search, Automaton::Location location);

}  // namespace taut::msg
