#include "automata/trail.h"

namespace taut::automata {

Trail trail_to(const Visit& visit) {
  Trail trail;
  const Visit* own = &visit;
  for (; own->parent != nullptr; own = own->parent) trail.marks.push_back(own->mark);
  trail.initial = own->mark;
  std::ranges::reverse(trail.marks);
  return trail;
}

Follower::Follower(const Tables& tables, const Trail& trail, Control& control, const Condition* kept)
    : tables_(tables), control_(control), conditions_(tables), stem_{tables.initial_states().at(trail.initial), {}} {
  Moves& moves = conditions_.moves;
  if (!moves.stand_at(stem_.initial)) return;
  if (dbm::Zone zone = moves.origin(); moves.meet_invariant(zone)) add({stem_.initial, std::move(zone), kNoLink});
  go_on(trail.marks, kept);
}

Follower::Follower(const Tables& tables, Path stem, Values state, dbm::Zone zone, Control& control)
    : tables_(tables), control_(control), conditions_(tables), stem_(std::move(stem)) {
  add({std::move(state), std::move(zone), kNoLink});
}

void Follower::go_on(std::span<const std::uint32_t> marks, const Condition* kept) {
  // Two waits have no instant between them, at which the pieces of the first could be pinned.
  if (!std::exchange(has_waited_, true)) wait(kept);
  for (const std::uint32_t mark : marks) {
    control_.check();
    take(mark);
    wait(kept);
  }
}

std::size_t Follower::link(std::size_t previous, bool is_at_next, const dbm::Zone* pinned,
                           std::optional<Transition> step) {
  const std::vector<std::uint32_t>& clocks = conditions_.moves.active.clocks;
  const auto clock_at = [&](PointId point) { return point == 0 ? ClockBound::kZeroClock : clocks[point]; };
  ClockBounds bounds;
  for (const auto& [from, to, bound] : pinned != nullptr ? pinned->essential_edges() : std::vector<base::Edge>())
    bounds.push_back({clock_at(to), 0, true, bound, clock_at(from)});
  links_.push_back({previous, is_at_next, std::move(bounds), std::move(step)});
  return links_.size() - 1;
}

void Follower::add(Piece piece) {
  const auto includes = [](const Piece& a, const Piece& b) { return a.state == b.state && a.zone.includes(b.zone); };
  if (std::ranges::any_of(pieces_, [&](const Piece& known) { return includes(known, piece); })) return;
  std::erase_if(pieces_, [&](const Piece& known) { return includes(piece, known); });
  pieces_.push_back(std::move(piece));
}

void Follower::wait(const Condition* kept) {
  const bool pins = kept != nullptr && kept->depends_on_clocks();
  for (auto& [state, zone, last] : std::exchange(pieces_, {})) {
    conditions_.moves.stand_at(state);
    if (!pins) {
      conditions_.moves.wait(zone);
      if (kept == nullptr || conditions_.at_state(*kept, state) == true) add({std::move(state), std::move(zone), last});
      continue;
    }
    for (const dbm::Zone& entry : conditions_.meeting(*kept, zone)) {
      const std::size_t entered = link(last, false, &entry);
      for (const dbm::Zone& later : conditions_.waiting_within(*kept, entry))
        add({state, later, link(entered, true, &later)});
    }
  }
}

void Follower::take(std::uint32_t mark) {
  Moves& moves = conditions_.moves;
  for (const Piece& piece : std::exchange(pieces_, {})) {
    const auto follow = [&](const Transition& transition, Zones& possible) {
      if (moves.is_in_error || mark_of(transition) != mark) return true;
      for (const dbm::Zone& zone : possible)
        add({moves.stepper.next, moves.image(zone),
             link(piece.link, true, tables_.is_plain ? nullptr : &zone, transition)});
      return true;
    };
    moves.stand_at(piece.state);
    moves.for_each(piece.zone, follow, mark);
  }
}

void Follower::pause(const Narrow& narrow) {
  has_waited_ = false;
  for (const Piece& piece : std::exchange(pieces_, {})) {
    conditions_.moves.stand_at(piece.state);
    for (const dbm::Zone& zone : narrow(conditions_, piece.zone))
      add({piece.state, zone, link(piece.link, true, zone == piece.zone ? nullptr : &zone, Transition())});
  }
}

void Follower::pause_in(const Condition& condition) {
  pause([&](Conditions& conditions, const dbm::Zone& zone) { return conditions.meeting(condition, zone); });
}

bool Follower::may_wait_for_ever() {
  conditions_.moves.stand_at(state());
  return conditions_.moves.may_wait_for_ever();
}

std::optional<Path> Follower::path() const {
  if (pieces_.empty()) return std::nullopt;
  std::vector<const Link*> chain;
  for (std::size_t own = pieces_.front().link; own != kNoLink; own = links_[own].previous)
    chain.push_back(&links_[own]);
  Path path = stem_;
  for (; !chain.empty(); chain.pop_back()) {
    const Link& own = *chain.back();
    if (!own.bounds.empty()) path.pins.push_back({path.transitions.size(), own.is_at_next, own.bounds});
    if (own.transition) path.transitions.push_back(*own.transition);
  }
  return path;
}

}  // namespace taut::automata
