// The widened successors of a state and zone, in the narrowest lanes that the constants allow.
//
// A plain network's steps are taken in those lanes, without any allocation. Others go by way of moves.h.
#pragma once

#include "automata/abstraction.h"
#include "automata/conditions.h"
#include "base/assert.h"

namespace taut::automata {

// Calls `use` with a value of the type of the lanes.
auto with_lanes(const Tables& tables, const auto& use) {
  const std::size_t clocks = System::elements_of(tables.system.clocks) + 1;
  const std::int64_t largest = tables.limits.largest + 1;
  if (dbm::ClockZone<std::int16_t>::fits(clocks, largest)) return use(std::int16_t{});
  if (dbm::ClockZone<std::int32_t>::fits(clocks, largest)) return use(std::int32_t{});
  return use(std::int64_t{});
}

// For one thread. Each visit finds its state in `next()`, and its clocks, after any wait, in `zone`.
template <class Lane>
class Successor {
  using Clocks = dbm::ClockZone<Lane>;

 public:
  // With a condition, only runs that never leave it count.
  explicit Successor(const Tables& tables, const Condition* kept = nullptr)
      : conditions(tables),
        tables_(tables),
        kept_(kept),
        is_plain_(tables.is_plain && (kept == nullptr || !kept->depends_on_clocks())),
        moves_(tables) {}

  // These two throw StepError.
  void start(const Values& initial, const std::function<void()>& visit) {
    if (conditions.moves.stand_at(initial)) enter(initial, conditions.moves.origin(), visit);
  }
  void enter(const Values& target, dbm::Zone entry, const std::function<void()>& visit) {
    moves_.stepper.next = target;
    Moves& there = conditions.moves;
    if (!there.stand_at(target) || !there.meet_invariant(entry)) return;
    const auto offer = [&](dbm::Zone reached) {
      for_each_widened(std::move(reached), there.active, tables_.limits.differences, [&](const WideZone& wide) {
        narrow(wide);
        limits = there.active.limits;
        visit();
      });
    };
    if (kept_ == nullptr) {
      there.wait(entry);
      return offer(std::move(entry));
    }
    for (dbm::Zone& piece : conditions.meeting(*kept_, std::move(entry)))
      std::ranges::for_each(conditions.waiting_within(*kept_, std::move(piece)), offer);
  }

  void load(const explore::StateWord* packed, const Lane* cells) {
    tables_.unpack(packed, moves_.state);
    moves_.active.find(moves_.state);
    source.load(moves_.active.clocks.size(), cells);
  }
  // Has `conditions` stand at what is loaded, and returns its zone. Widening may have passed the invariant.
  dbm::Zone inspect() {
    dbm::Zone exact = zone_of(source);
    const bool is_possible = conditions.moves.stand_at(state()) && conditions.moves.meet_invariant(exact);
    TAUT_ASSERT(is_possible);
    return exact;
  }
  // Of what is loaded. Returns the first fault in the file among its steps.
  template <class Visit>
  std::optional<evidence::StepFault> for_each(const Visit& visit) {
    if (!is_plain_) return for_each_in_general(visit);
    moves_.stepper.for_each_enabled(state(), [&](const Transition& transition) {
      if (take_and_keep(transition)) visit(transition);
    });
    return moves_.stepper.fault;
  }

  // These two are for a walk, which wants one successor of many. The first lists at least the transitions that have
  // any, and spares the clocks where it can. Only with `finds_targets` is `next()` sure to be the target of each.
  void for_each_candidate(bool finds_targets, const Stepper::Visit& visit) {
    if (is_plain_) {
      return moves_.stepper.for_each_enabled(state(), [&](const Transition& transition) {
        if (finds_targets) moves_.stepper.fire(state(), transition);
        visit(transition);
      });
    }
    moves_.for_each(inspect(), [&](const Transition& transition, Zones& /*pieces*/) {
      if (!moves_.is_in_error) visit(transition);
      return true;
    });
  }
  // Throws StepError.
  void follow(const Transition& transition, const std::function<void()>& visit) {
    if (!is_plain_) {
      for_each_in_general([&](const Transition& /*same*/) { visit(); }, &transition);
    } else if (moves_.stepper.is_enabled(state(), transition) && take_and_keep(transition)) {
      visit();
    }
  }

  [[nodiscard]] const Values& state() const { return moves_.state; }
  [[nodiscard]] const Values& next() const { return moves_.stepper.next; }
  // Only of a plain network's step.
  [[nodiscard]] std::span<const ClockBound> guard() const {
    return is_plain_ ? moves_.stepper.guard : std::span<const ClockBound>();
  }
  [[nodiscard]] const std::vector<Reset>& resets() const { return moves_.stepper.resets; }

  Conditions conditions;  // free for other uses, except during a visit
  bool widens = true;     // otherwise a zone may be left for the visit to extrapolate
  Clocks source;
  Clocks zone;
  std::span<const dbm::ClockLimits> limits;  // of that zone's clocks, during a visit

 private:
  std::optional<evidence::StepFault> for_each_in_general(const Stepper::Visit& visit,
                                                         const Transition* only = nullptr) {
    const auto enter_pieces = [&](const Transition& transition, Zones& pieces) {
      if (moves_.is_in_error || (only != nullptr && transition != *only)) return true;
      for (const dbm::Zone& piece : pieces) enter(next(), moves_.image(piece), [&] { visit(transition); });
      return true;
    };
    moves_.for_each(inspect(), enter_pieces, only != nullptr ? std::optional(mark_of(*only)) : std::nullopt);
    return moves_.fault;
  }

  void narrow(const WideZone& wide) {
    zone.resize(wide.size());
    for (std::size_t row = 0; row < wide.size(); ++row) {
      for (std::size_t column = 0; column < wide.size(); ++column)
        zone.at(row, column) = static_cast<Lane>(std::min<std::int64_t>(wide.at(row, column), Clocks::kNone));
    }
  }

  bool take_and_keep(const Transition& transition) {
    return take(transition) && (kept_ == nullptr || conditions.at_state(*kept_, next()).value_or(false));
  }

  bool take(const Transition& transition) {
    const Clocks* now = &source;
    for (const ClockBound& bound : moves_.stepper.guard) {
      const std::uint32_t place = moves_.active.place(bound.clock);
      const auto [i, j] = bound.is_upper ? std::pair(place, 0U) : std::pair(0U, place);
      const Lane code = code_of<Lane>(bound.bound);
      if (code >= now->at(i, j)) continue;
      if (!now->admits(i, j, code)) return false;
      if (std::exchange(now, &guarded_) == &source) guarded_.load(source.size(), source.cells().data());
      guarded_.restrict(i, j, code);
    }
    moves_.stepper.fire(state(), transition);
    return arrive(*now);
  }

  bool arrive(const Clocks& old) {
    Stepper& stepper = moves_.stepper;
    const ActiveClocks& before = moves_.active;
    ActiveClocks& after = moves_.after;
    if (!stepper.enter(stepper.next, tables_.members)) return false;
    after.find(stepper.next);
    sources_.assign(after.clocks.size(), {0, 0});
    for (std::size_t place = 1; place < sources_.size(); ++place)
      sources_[place].clock = before.place(after.clocks[place]);
    for (const auto& [clock, from, offset] : stepper.resets) {
      // Beyond every constant, one offset is as good as another.
      const auto capped = static_cast<Lane>(std::min(offset, tables_.limits.largest + 1));
      if (after.place(clock) != 0)
        sources_[after.place(clock)] = {from == Reset::kFromZero ? 0 : before.place(from), capped};
    }
    zone.take_from(old, sources_);
    ceilings_.clear();
    for (const ClockBound& bound : stepper.invariant) {
      if (bound.is_upper) ceilings_.emplace_back(after.place(bound.clock), code_of<Lane>(bound.bound));
      if (!bound.is_upper && !zone.restrict(0, after.place(bound.clock), code_of<Lane>(bound.bound))) return false;
    }
    if (!zone.wait(ceilings_, stepper.time_passes)) return false;
    limits = after.limits;
    if (widens) zone.extrapolate(limits);
    return true;
  }

  const Tables& tables_;
  const Condition* kept_;
  bool is_plain_;
  Moves moves_;
  Clocks guarded_;
  std::vector<typename Clocks::Source> sources_;
  std::vector<std::pair<std::uint32_t, Lane>> ceilings_;
};

}  // namespace taut::automata
