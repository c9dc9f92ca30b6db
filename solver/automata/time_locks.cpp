#include "automata/time_locks.h"

#include <numeric>

#include "dbm/federation.h"

namespace taut::automata {
namespace {

bool has_strict_invariant(const System& system) {
  return std::ranges::any_of(system.processes, [](const Process& process) {
    return std::ranges::any_of(process.locations, [](const Location& location) {
      return std::ranges::count(location.invariant.tests, Term::Op::less, &ClockTest::comparison) > 0;
    });
  });
}

class LockFinder {
 public:
  LockFinder(const Tables& tables, const FoundZones& found, Control& control)
      : tables_(tables),
        found_(found),
        control_(control),
        has_timer_(has_strict_invariant(tables.system)),
        numbers_(tables.width()),
        is_clear_(found.size()),
        open_(found.size()),
        hands_(control.workers().size()) {
    for (std::size_t index = 0; index < found.size(); ++index) numbers_.insert(found.state(index));
    // A state's successors are mostly found after it.
    std::iota(open_.rbegin(), open_.rend(), 0);
  }

  std::optional<TimeLock> find() && {
    while (in_round([&](Hand& hand, std::size_t place) { return clear_whole(hand, open_[place]); }))
      std::erase_if(open_, [&](std::uint32_t index) { return is_clear_[index].load(); });
    std::ranges::sort(open_);
    suspects_.resize(open_.size());
    in_round([&](Hand& hand, std::size_t place) { return gather(hand, place), false; });
    for (bool has_shrunk = !open_.empty(); has_shrunk;) {
      std::vector<std::vector<Suspect>> next(open_.size());
      has_shrunk = in_round([&](Hand& hand, std::size_t place) { return shrink(hand, place, next[place]); });
      suspects_ = std::move(next);
    }
    const auto first = std::ranges::find_if(suspects_, [](const auto& own) { return !own.empty(); });
    if (first == suspects_.end()) return std::nullopt;
    TimeLock lock{first->front().visit, {}};
    for (const Suspect& suspect : *first) {
      std::vector<PointId> points;
      while (points.size() + (has_timer_ ? 1 : 0) < suspect.zone.size()) points.emplace_back(points.size());
      lock.locked.push_back(suspect.zone.project(points));
    }
    return lock;
  }

 private:
  struct Suspect {
    const Visit* visit;
    dbm::Zone zone;
  };
  // For one thread.
  struct alignas(64) Hand {
    explicit Hand(const Tables& tables) : moves(tables), packed(tables.width()) {}

    Moves moves;
    Values state;
    std::vector<explore::StateWord> packed;
  };

  // Over the open states. True if the task is for any.
  bool in_round(const std::function<bool(Hand&, std::size_t)>& task) {
    constexpr std::size_t kStatesOfATask = 32;
    std::atomic<std::size_t> next = 0;
    std::atomic<bool> is_any = false;
    // Tasks take their states from one counter, so that all threads go through them in their order.
    control_.workers().for_each((open_.size() + kStatesOfATask - 1) / kStatesOfATask, [&](std::size_t /*task*/) {
      std::unique_ptr<Hand>& hand = hands_[control_.workers().slot()];
      if (!hand) hand = std::make_unique<Hand>(tables_);
      const std::size_t first = next.fetch_add(kStatesOfATask);
      for (std::size_t place = first; place < std::min(first + kStatesOfATask, open_.size()); ++place) {
        control_.check();
        tables_.unpack(found_.state(open_[place]), hand->state);
        hand->moves.stand_at(hand->state);
        if (task(*hand, place)) is_any.store(true, std::memory_order_relaxed);
      }
    });
    return is_any;
  }

  // With the further clock, at any value below 1.
  void read(Hand& hand, std::uint32_t index, const FoundZones::Read& visit) const {
    found_.read(index, hand.moves.active.clocks.size(), [&](const Visit* own, dbm::Zone zone) {
      if (!hand.moves.meet_invariant(zone)) return;
      if (!has_timer_) return visit(own, std::move(zone));
      const std::size_t timer = zone.size();
      dbm::Zone timed(timer + 1);
      for (std::size_t from = 0; from < timer; ++from) {
        for (std::size_t to = 0; to < timer; ++to) timed.set(from, to, zone.bound(from, to));
        timed.set(from, timer, zone.bound(from, 0) + DifferenceBound::below(1));
        timed.set(timer, from, zone.bound(0, from));
      }
      visit(own, std::move(timed));
    });
  }

  // Its number, unless it is clear. One that was not found is not reachable, so it does not matter.
  std::optional<std::uint32_t> open_state(Hand& hand, const Values& state) const {
    tables_.pack(state, hand.packed.data());
    const auto number = numbers_.find(hand.packed.data(), explore::StateSet::hash(hand.packed.data(), tables_.width()));
    return number && !is_clear_[*number].load(std::memory_order_relaxed) ? number : std::nullopt;
  }

  // What does not progress by the first two rules.
  static Zones stuck_in(const Moves& moves, dbm::Zone zone) {
    const auto is_strict = [](const ClockBound& bound) { return Moves::is_ceiling(bound) && !bound.bound.is_above(); };
    if (!moves.time_passes || std::ranges::any_of(moves.invariant, is_strict)) return {std::move(zone)};
    Zones stuck;
    for (const ClockBound& bound : moves.invariant) {
      if (!Moves::is_ceiling(bound)) continue;
      const base::Edge before =
          bound_on(moves.active.place(bound.clock), 0, DifferenceBound::below(bound.bound.value()));
      if (before.bound >= zone.bound(before.from, before.to)) continue;
      if (dbm::Zone reached = zone; reached.tighten(before.negated())) stuck.push_back(std::move(reached));
      if (!zone.tighten(before)) break;
    }
    return stuck;
  }

  // Takes from `rest`, which lies in the zone, all that can escape. `keep_free` takes from the pieces of a step those
  // that may lead into a lock, at the state with that number.
  void release(Hand& hand, dbm::Zone zone, Zones& rest,
               const std::function<void(std::uint32_t, Zones&)>& keep_free) const {
    Moves& moves = hand.moves;
    const auto escape_by = [&](dbm::Zone exit) {
      moves.rewind(exit);
      take_away(rest, exit);
    };
    if (rest.empty()) return;
    moves.wait(zone);
    if (dbm::Zone late = zone; has_timer_ && late.tighten(bound_on(0, zone.size() - 1, DifferenceBound::above(-1))))
      escape_by(std::move(late));
    if (rest.empty()) return;
    moves.for_each(zone, [&](const Transition& /*transition*/, Zones& pieces) {
      if (!moves.is_in_error) {
        if (const std::optional<std::uint32_t> target = open_state(hand, moves.stepper.next))
          keep_free(*target, pieces);
      }
      for (dbm::Zone& piece : pieces) escape_by(std::move(piece));
      return !rest.empty();
    });
  }

  bool clear_whole(Hand& hand, std::uint32_t index) {
    bool is_clear = true;
    const auto leads_out = [&](const Values& target) { return !open_state(hand, target); };
    if (!hand.moves.may_wait_for_ever() && !hand.moves.has_sure_step(leads_out)) {
      read(hand, index, [&](const Visit* /*visit*/, const dbm::Zone& zone) {
        if (!is_clear) return;
        Zones rest = stuck_in(hand.moves, zone);
        release(hand, zone, rest, [](std::uint32_t /*target*/, Zones& pieces) { pieces.clear(); });
        is_clear = rest.empty();
      });
    }
    is_clear_[index].store(is_clear, std::memory_order_relaxed);
    return is_clear;
  }

  void gather(Hand& hand, std::size_t place) {
    read(hand, open_[place], [&](const Visit* visit, dbm::Zone zone) {
      for (dbm::Zone& stuck : stuck_in(hand.moves, std::move(zone)))
        suspects_[place].push_back({visit, std::move(stuck)});
    });
  }

  bool shrink(Hand& hand, std::size_t place, std::vector<Suspect>& left) const {
    const auto keep_free = [&](std::uint32_t target, Zones& pieces) {
      for (const dbm::Zone& piece : Zones(pieces)) {
        for (const Suspect& there : suspects_[std::ranges::lower_bound(open_, target) - open_.begin()]) {
          if (dbm::Zone doomed = piece; hand.moves.lead_into(doomed, there.zone)) take_away(pieces, doomed);
        }
      }
    };
    bool has_shrunk = false;
    for (const auto& [visit, zone] : suspects_[place]) {
      Zones rest{zone};
      release(hand, zone, rest, keep_free);
      has_shrunk = has_shrunk || rest.size() != 1 || rest.front() != zone;
      for (dbm::Zone& piece : rest) left.push_back({visit, std::move(piece)});
    }
    return has_shrunk;
  }

  const Tables& tables_;
  const FoundZones& found_;
  Control& control_;
  bool has_timer_;
  explore::StateSet numbers_;
  std::vector<std::atomic<bool>> is_clear_;
  std::vector<std::uint32_t> open_;
  std::vector<std::vector<Suspect>> suspects_;  // by place among the open states
  std::vector<std::unique_ptr<Hand>> hands_;
};

}  // namespace

Zones TimeLock::within(const dbm::Zone& zone) const {
  Zones pieces;
  for (dbm::Zone piece : locked) {
    if (dbm::confine(piece, zone)) pieces.push_back(std::move(piece));
  }
  return pieces;
}

std::optional<TimeLock> find_time_lock(const Tables& tables, const FoundZones& found, Control& control) {
  return LockFinder(tables, found, control).find();
}

}  // namespace taut::automata
