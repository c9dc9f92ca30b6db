#include "automata/extremes.h"

#include "automata/verifying.h"
#include "automata/zone_graph.h"

namespace taut::automata {
namespace {

using Part = evidence::ValuesTaken::Part;

struct Measure {
  // The conditions stand at the zone's state.
  [[nodiscard]] Interval values_in(const dbm::Zone& zone, const Conditions& conditions) const {
    const Moves& moves = conditions.moves;
    if (clock) return zone.range({PointId(0), PointId(moves.active.place(*clock))});
    const std::int64_t value = moves.stepper.evaluator.value(term, moves.stepper.integers(moves.state));
    if (magnitude(value) >= kMaxTicks) limit("sum-size").exceed();
    return Interval::closed(value, value);
  }
  // The further it lies towards the extreme, the greater.
  [[nodiscard]] DifferenceBound end_of(Interval values) const {
    return part == Part::infimum ? values.low.mirror() : values.high;
  }
  // That no value lies beyond that end.
  [[nodiscard]] checker::QuantityBound bound_at(Interval values) const {
    const DifferenceBound end = end_of(values);
    return {{clock.value_or(checker::Comparison::kNoClock), part != Part::infimum,
             end.is_above() ? checker::at_most(end.value()) : checker::below(end.value())},
            term};
  }

  const Condition& condition;
  Part part;
  std::optional<std::uint32_t> clock;
  TermId term;
};

// Gathers the values. With a limit, it is met where they pass that from below, since they are not exact there.
class Gauge final : public GoalWithin {
 public:
  struct alignas(64) Seen {
    IntervalSet values;
    const Visit* best = nullptr;
  };

  Gauge(const Measure& measure, std::optional<std::int64_t> exact, unsigned slots)
      : GoalWithin(measure.condition), measure_(measure), exact_(exact), seen_(slots) {}

  bool is_met_in(const dbm::Zone& zone, Conditions& conditions, const Visit& visit, unsigned slot) override {
    for (const dbm::Zone& piece : conditions.meeting(measure_.condition, zone)) {
      const Interval values = measure_.values_in(piece, conditions);
      if (measure_.clock && measure_.part != Part::infimum && exact_ && values.high > DifferenceBound::above(*exact_))
        return true;
      add(seen_[slot], values, &visit);
    }
    return false;
  }
  void take(const Visit& visit) override { beyond = trail_to(visit); }

  [[nodiscard]] Seen all() const {
    Seen sum;
    for (const Seen& own : seen_) {
      for (const Interval values : own.values.pieces()) add(sum, values, own.best);
    }
    return sum;
  }

  Trail beyond;

 private:
  void add(Seen& seen, Interval values, const Visit* visit) const {
    if (seen.values.empty() || measure_.end_of(values) > measure_.end_of(seen.values.hull())) seen.best = visit;
    seen.values.add(
        measure_.part == Part::all || seen.values.empty()
            ? values
            : Interval{std::min(values.low, seen.values.hull().low), std::max(values.high, seen.values.hull().high)});
  }

  const Measure& measure_;
  std::optional<std::int64_t> exact_;
  std::vector<Seen> seen_;
};

bool has_pumping_cycle(const ZoneGraph& graph) {
  const auto keeps_clock = [](const ZoneGraph::Arc& arc) { return !arc.sets_watched; };
  const std::vector<std::uint32_t> components = graph.components(keeps_clock);
  std::vector<bool> is_reached(graph.size());
  std::vector<std::uint32_t> todo;
  const auto reach = [&](std::uint32_t node) {
    if (!is_reached[node]) todo.push_back(node);
    is_reached[node] = true;
  };
  for (std::uint32_t node = 0; node < graph.size(); ++node) {
    for (const ZoneGraph::Arc& arc : graph.arcs(node)) {
      if (arc.way == ZoneGraph::Way::tick && components[node] != 0 && components[node] == components[arc.to])
        reach(node);
    }
  }
  while (!todo.empty() && !graph.is_marked(todo.back())) {
    const std::uint32_t node = todo.back();
    todo.pop_back();
    for (const ZoneGraph::Arc& arc : graph.arcs(node)) {
      if (keeps_clock(arc)) reach(arc.to);
    }
  }
  return !todo.empty();
}

class ExtremeFinder {
 public:
  ExtremeFinder(const System& system, const Measure& measure, std::string text, Control& control)
      : system_(system), measure_(measure), control_(control), found_{measure.part, std::move(text), {}} {
    interest_.add_sought(measure.condition);
    interest_.is_symmetric = measure.condition.has(Condition::Kind::deadlock);
  }

  // Whether the checker has confirmed what `find` has given.
  [[nodiscard]] bool is_verified() const { return is_verified_; }

  evidence::ValuesTaken find() {
    constexpr std::size_t kFirstNodes = 1000;
    constexpr int kGrowth = 4;
    std::size_t nodes = kFirstNodes;
    bool is_bounded = measure_.part == Part::infimum;
    for (std::int64_t exact = ZoneGraph::ticker(system_, interest_).limits.lower; !measure_up_to(exact);
         nodes *= kGrowth) {
      if (!is_bounded && !is_endless_) is_bounded = look_for_cycle(nodes);
      if (tail_ && measure_.part == Part::all) return with_tail(exact);
      if (is_endless_ && measure_.part == Part::all)
        throw Undecided(Reason{Doubt::endless_bounds, {}, found_.quantity});
      if (is_endless_) return {measure_.part, found_.quantity, Interval::at_least(0)};
      if (exact == kLargestClockConstant) limit("clock-constant").exceed();
      exact = std::min(kGrowth * exact, kLargestClockConstant);
    }
    return std::move(found_);
  }

 private:
  // The values that are not exact lie within the tail.
  evidence::ValuesTaken with_tail(std::int64_t exact) {
    const Interval tail = tail_.value();
    if (tail.low.value() >= kLargestClockConstant) limit("clock-constant").exceed();
    measure_up_to(std::max<std::int64_t>(exact, tail.low.value() + 1));
    found_.values.add(tail);
    return std::move(found_);
  }

  // False if the answer lies beyond.
  bool measure_up_to(std::int64_t exact) {
    interest_.clocks.clear();
    if (measure_.clock) {
      interest_.clocks.push_back(
          {*measure_.clock,
           {measure_.part == Part::infimum ? -1 : exact, measure_.part == Part::supremum ? -1 : exact}});
    }
    bool is_exact = false;
    with_tables(system_, interest_, control_, [&](const Tables& tables) {
      Gauge gauge(measure_, tail_ ? std::nullopt : std::optional(exact), control_.workers().size());
      const Reached reached = search_zones(tables, std::array<Goal*, 1>{&gauge}, control_);
      if (gauge.is_taken) {
        note_if_endless(tables, gauge.beyond);
        return true;
      }
      if (gauge.fault) throw StepError(*gauge.fault);
      if (reached.fault) throw ReachedStepError(*reached.fault);
      const Gauge::Seen seen = gauge.all();
      found_.values = seen.values;
      is_exact = !measure_.clock || seen.values.empty() || measure_.part != Part::infimum ||
                 seen.values.hull().low < DifferenceBound::above(exact);
      if (!is_exact || (measure_.part == Part::all && !seen.values.empty())) return true;
      if (!seen.values.empty() && !find_run(tables, trail_to(*seen.best))) return false;
      const auto bound = seen.values.empty() ? std::nullopt : std::optional(measure_.bound_at(seen.values.hull()));
      is_verified_ =
          control_.verifies() && verify_absence(tables, reached, {&measure_.condition, 1}, control_, bound).front();
      return true;
    });
    return is_exact;
  }

  void note_if_endless(const Tables& tables, const Trail& trail) {
    Follower(tables, trail, control_).pause([&](Conditions& conditions, const dbm::Zone& zone) {
      for (const dbm::Zone& piece : conditions.meeting(measure_.condition, zone)) {
        if (const Interval values = measure_.values_in(piece, conditions); !values.high.finite()) tail_ = values;
      }
      is_endless_ = is_endless_ || tail_.has_value();
      return Zones();
    });
  }

  // True if the graph is whole, and has none.
  bool look_for_cycle(std::size_t nodes) {
    const auto any_step = [](const Values& /*state*/, std::uint64_t /*memory*/, Conditions& /*conditions*/) {
      return std::vector<ZoneGraph::Branch>(1);
    };
    const auto meets = [&](const dbm::Zone& zone, Conditions& conditions) {
      return !conditions.meeting(measure_.condition, zone).empty();
    };
    interest_.clocks.clear();
    const ActiveClock ticker = interest_.clocks.emplace_back(ZoneGraph::ticker(system_, interest_));
    bool is_whole = false;
    with_tables(system_, interest_, control_, [&](const Tables& tables) {
      ZoneGraph graph(
          tables, {.branches = any_step, .is_marked = meets, .period = ticker.limits.lower, .watched = *measure_.clock},
          control_);
      graph.add_initial_states(0);
      is_whole = graph.grow_to(nodes);
      is_endless_ = has_pumping_cycle(graph);
      return true;
    });
    return is_whole && !is_endless_;
  }

  // To the extreme, or to less than a unit from one that is never taken.
  bool find_run(const Tables& tables, const Trail& trail) {
    const DifferenceBound end = measure_.end_of(found_.values.hull());
    const DifferenceBound near =
        end.is_above() ? DifferenceBound::above(-end.value()) : DifferenceBound::below(1 - end.value());
    Follower follower(tables, trail, control_);
    follower.pause([&](Conditions& conditions, const dbm::Zone& zone) {
      Zones pieces;
      for (dbm::Zone& piece : conditions.meeting(measure_.condition, zone)) {
        const std::uint32_t place = measure_.clock ? conditions.moves.active.place(*measure_.clock) : 0;
        if (place == 0 ||
            piece.tighten(measure_.part == Part::infimum ? bound_on(place, 0, near) : bound_on(0, place, near)))
          pieces.push_back(std::move(piece));
      }
      return pieces;
    });
    std::optional<Path> path = follower.path();
    if (!path) return false;
    // An extreme is a whole number, so the run shows that the next tighter bound is none.
    checker::QuantityBound tighter = measure_.bound_at(found_.values.hull());
    --tighter.comparison.bound;
    found_.run = checked_run(tables, std::move(*path), {.at_end = &measure_.condition, .exceeded = tighter}, control_);
    found_.state = follower.state();
    return true;
  }

  const System& system_;
  const Measure& measure_;
  Control& control_;
  Interest interest_;
  evidence::ValuesTaken found_;
  bool is_endless_ = false;
  std::optional<Interval> tail_;  // values without an end, all of which are taken
  bool is_verified_ = false;
};

}  // namespace

evidence::AutomataAnswer check_extremes(const System& system, const Query& query, Control& control) {
  Part part = query.kind == Query::Kind::supremum ? Part::supremum : Part::infimum;
  if (query.kind == Query::Kind::bounds) part = Part::all;
  evidence::AutomataAnswer answer{.verdict = Verdict::holds, .is_verified = true};
  for (const Quantity& quantity : query.quantities) {
    Measure measure{query.condition, part, std::nullopt, quantity.term};
    if (quantity.clock) measure.clock = Evaluator(system, control.budget()).clock(*quantity.clock, nullptr);
    ExtremeFinder finder(system, measure, quantity.text, control);
    evidence::ValuesTaken found = finder.find();
    const bool is_empty = found.values.empty();
    answer.is_verified = answer.is_verified && finder.is_verified();
    answer.evidence.emplace_back(std::move(found));
    if (!is_empty) continue;
    answer.verdict = Verdict::fails;
    break;
  }
  return answer;
}

}  // namespace taut::automata
