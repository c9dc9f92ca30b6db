#include "msg/checking/fixed_point.h"

#include "msg/checking/rounds.h"

namespace taut::msg::checking {
namespace {

// Minus infinity before a step, and after it. A written bound is below 2^62.
constexpr Int128 kLow = -(Int128{1} << 88);
constexpr Int128 kLower = -(Int128{1} << 108);

class Induction {
 public:
  Induction(const FlatGraph& graph, const FixedPoint& proof, Budget& budget)
      : rules_(graph.specification().rules()),
        entries_(proof.entries),
        budget_(budget),
        steps_(graph, rules_, proof.easing, budget) {}

  bool holds() {
    make_steps();
    bool is_confirmed = true;
    for (std::size_t place = 0; place < reached_.size(); ++place) is_confirmed = check_place(place) && is_confirmed;
    return is_confirmed && steps_.is_easing_harmless();
  }

 private:
  struct Sets {
    Zones safe;
    std::vector<Zones> states{};
  };

  [[nodiscard]] const FixedPoint::Entry& successor(const FixedPoint::Entry& entry, Vertex node) const {
    for (const std::uint32_t next : entry.next) {
      if (next < entries_.size() && entries_[next].place.node == node) return entries_[next];
    }
    reject("its fixed point leaves out an arc of the graph");
  }

  // Without a number for minus infinity, the set must have none.
  Zones zones_of(const FixedPoint::Set& set, std::size_t slots, std::optional<Int128> low) {
    Zones zones;
    for (const std::vector<Edge>& edges : set) {
      Zone& zone = zones.emplace_back(slots);
      budget_.spend(zone.cells());
      for (const auto& [from, to, cut] : edges) {
        const bool is_low = cut == Cut::minus_infinity();
        if (from >= slots || to >= slots || (is_low && !low)) reject("its fixed point has a bound without a meaning");
        if (!zone.demand(from, to, is_low ? Bound(low.value_or(0), false) : Bound::upper_end(cut), budget_))
          reject("its fixed point has an empty zone");
      }
    }
    return zones;
  }

  Sets sets_of(const FixedPoint::Entry& entry, Int128 low) {
    Sets sets{zones_of(entry.safe, entry.place.slots.size(), std::nullopt)};
    for (const FixedPoint::Set& state : entry.states) {
      if (state.empty()) reject("its fixed point has an empty state");
      sets.states.push_back(zones_of(state, entry.place.slots.size(), low));
    }
    return sets;
  }

  void make_steps() {
    if (entries_.empty() || entries_.front().place != Place()) reject("its fixed point lacks the start");
    reached_.push_back(&entries_.front());
    const explore::Digraph& shape = steps_.graph().shape();
    for (std::size_t from = 0; from < reached_.size(); ++from) {
      for (const explore::Digraph::ArcIndex arc : shape.leaving(reached_[from]->place.node)) {
        const FixedPoint::Entry& next = successor(*reached_[from], shape.arcs()[arc].to);
        const Step& step = steps_.to(next.place.node, from, &next.place.slots);
        if (step.to == reached_.size()) reached_.push_back(&next);
        if (reached_[step.to] != &next) reject("its fixed point has one place twice");
      }
    }
  }

  [[nodiscard]] bool is_in_fold(std::size_t place) const {
    const Vertex node = steps_.place(place).node;
    return steps_.graph()[node].on_round || steps_.graph().fold_ended_by(node) != nullptr;
  }

  // Where a step must lead. Without slots there is only one timing, and the place's own check shows it to be safe.
  Sets goal_at(std::size_t place) {
    if (steps_.place(place).slots.empty() && (!is_in_fold(place) || !reached_[place]->states.empty()))
      return {{Zone()}};
    return sets_of(*reached_[place], kLower);
  }

  // False if that is left open.
  bool check_place(std::size_t place) {
    const Sets own = sets_of(*reached_[place], kLow);
    if (is_in_fold(place) && !own.safe.empty()) reject("its fixed point has a safe timing within a counted loop");
    if (!is_in_fold(place) && steps_.place(place).slots.empty() && own.safe.empty() && own.states.empty())
      reject("its fixed point has nothing where a path begins anew");
    const bool is_gate = steps_.graph().fold_begun_by(steps_.place(place).node) != nullptr;
    bool is_confirmed = true;
    for (const Step* step : steps_.leaving(place)) {
      const Sets goal = goal_at(step->to);
      if (!is_gate && !stays_safe(own.safe, *step, goal)) reject("a step leads out of its safe timings");
      if (std::ranges::all_of(own.states, [&](const Zones& state) { return is_covered(state, *step, goal); })) continue;
      // The solver may know a place in a fold to be safe for every count, which the proof cannot say.
      if (!is_in_fold(step->to) || !step->outputs.empty()) reject("a step leads out of its fixed point");
      is_confirmed = false;
    }
    const auto safe_at = [&](std::size_t beyond) { return goal_at(beyond).safe; };
    return is_confirmed && (!is_gate || own.safe.empty() || is_safe_at_gate(steps_, place, own.safe, safe_at, budget_));
  }

  // The timings of each zone are carried along, to see which of them get through.
  bool stays_safe(const Zones& safe, const Step& step, const Sets& goal) {
    return std::ranges::all_of(safe, [&](const Zone& zone) {
      const Zones moves = step.after({zone.doubled()}, zone.size(), Precision::exact, budget_);
      return covers(join(moves, goal.safe, step.outputs.size(), Precision::exact, budget_), {zone}, budget_);
    });
  }

  bool is_covered(const Zones& state, const Step& step, const Sets& goal) {
    const Zones image = step.after(state, 0, Precision::exact, budget_);
    return !join(image, goal.safe, step.outputs.size(), Precision::exact, budget_).empty() ||
           std::ranges::any_of(goal.states, [&](const Zones& known) { return covers(image, known, budget_); });
  }

  msc::Rules rules_;
  const std::vector<FixedPoint::Entry>& entries_;
  Budget& budget_;
  Steps steps_;
  std::vector<const FixedPoint::Entry*> reached_;  // by place
};

}  // namespace

bool confirm_fixed_point(const FlatGraph& graph, const FixedPoint& proof, const Control& control) {
  Budget budget(control.budget(), control);
  budget.allow_for_nodes(graph.shape().size());
  try {
    return Induction(graph, proof, budget).holds();
  } catch (const GaveUp&) {
    return false;
  }
}

}  // namespace taut::msg::checking
