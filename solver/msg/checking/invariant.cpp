#include "msg/checking/invariant.h"

namespace taut::msg::checking {
namespace {

// A bound that has moved keeps at most its sign, which says that two points keep their order.
Zone widened(const Zone& earlier, const Zone& later, Budget& budget) {
  Zone zone(earlier.size());
  for (std::size_t from = 0; from < zone.size(); ++from) {
    for (std::size_t to = 0; to < zone.size(); ++to) {
      const Bound now = later.at(from, to);
      const Bound moved = now <= Bound::zero() ? Bound::zero() : Bound();
      static_cast<void>(zone.demand(from, to, now <= earlier.at(from, to) ? earlier.at(from, to) : moved, budget));
    }
  }
  return zone;
}

class Spreading {
 public:
  Spreading(const Steps& steps, Precision precision, const Watcher& watcher, Budget& budget)
      : steps_(steps), graph_(steps.graph()), precision_(precision), watcher_(watcher), budget_(budget) {}

  bool run() {
    is_exact_ = precision_ == Precision::exact && graph_.folds().empty();
    Flow start;
    add(start, 0, 0, {Zone()});
    spread(std::move(start), nullptr);
    return is_exact_;
  }

 private:
  // Sorted so that only a loop leads back.
  struct Key {
    std::uint32_t component;
    std::uint32_t level;
    std::size_t place;
    std::size_t origin;

    friend auto operator<=>(const Key&, const Key&) = default;
  };
  // Relations from the slots of an origin to those of a place. The start has no slots, so from it they are frontiers.
  using Flow = std::map<Key, Zones>;
  struct Head {
    Zones zones;
    std::uint32_t changes = 0;
  };

  [[nodiscard]] Precision precision_from(std::size_t origin) const {
    return origin == 0 ? precision_ : Precision::grouped;
  }

  void add(Flow& flow, std::size_t origin, std::size_t place, Zones zones) const {
    const Vertex node = steps_.place(place).node;
    for (Zone& zone : zones) {
      unite(flow[{graph_.shape().component(node), graph_.shape().level(node), place, origin}], std::move(zone),
            precision_from(origin), budget_);
    }
  }

  void add(Flow& flow, const Flow& more) const {
    for (const auto& [key, zones] : more) add(flow, key.origin, key.place, zones);
  }

  // Over all steps or, from the tail of a fold, over those that stay in it or those that leave.
  void push(const Key& key, const Zones& zones, Flow& flow, std::optional<bool> stays = std::nullopt) const {
    const Fold* fold = graph_.fold_ended_by(steps_.place(key.place).node);
    for (const Step* step : steps_.leaving(key.place)) {
      if (fold != nullptr && fold->contains(steps_.place(step->to).node) != stays) continue;
      if (key.origin == 0) watcher_(*step, zones);
      add(flow, key.origin, step->to,
          step->after(zones, steps_.place(key.origin).slots.size(), precision_from(key.origin), budget_));
    }
  }

  // Through the whole graph, or through one round of a fold. Returns what comes to its tail, and what breaks out.
  std::pair<Flow, Flow> spread(Flow pending, const Fold* within) {
    Flow tails;
    Flow beyond;
    while (!pending.empty()) {
      auto entry = pending.extract(pending.begin());
      const Vertex node = steps_.place(entry.key().place).node;
      if (within != nullptr && (node == within->tail || !within->contains(node))) {
        add(node == within->tail ? tails : beyond, entry.key().origin, entry.key().place, std::move(entry.mapped()));
      } else if (within != nullptr || is_new(entry.key().place, entry.mapped())) {
        const Fold* fold = graph_.fold_begun_by(node);
        fold != nullptr ? pass_fold(*fold, {{entry.key(), entry.mapped()}}, pending)
                        : push(entry.key(), entry.mapped(), pending);
      }
    }
    return {std::move(tails), std::move(beyond)};
  }

  // Every cycle has a back arc, so it is enough to remember what has been where those lead. The zones may grow.
  bool is_new(std::size_t place, Zones& zones) {
    const explore::Digraph& shape = graph_.shape();
    if (std::ranges::none_of(shape.leaving(steps_.place(place).node, explore::Direction::backward),
                             [&](explore::Digraph::ArcIndex arc) { return shape.is_back(arc); }))
      return true;
    Head& head = heads_[place];
    if (covers(head.zones, zones, budget_)) return false;
    const std::uint32_t patience = precision_ == Precision::exact ? 100 : 10;
    if (++head.changes <= patience) {
      for (const Zone& zone : zones) unite(head.zones, zone, precision_, budget_);
      if (precision_ == Precision::wider) zones = head.zones;
      return true;
    }
    is_exact_ = false;
    Zone earlier = head.zones.front();
    for (const Zone& zone : head.zones) earlier = earlier.hull(zone);
    Zone later = earlier;
    for (const Zone& zone : zones) later = later.hull(zone);
    head.zones = zones = {widened(earlier, later, budget_)};
    return true;
  }

  // From the gate, or from the tail.
  std::pair<Flow, Flow> after_round(const Fold& fold, const Flow& flow) {
    Flow begun;
    for (const auto& [key, zones] : flow) push(key, zones, begun, true);
    return spread(std::move(begun), &fold);
  }

  [[nodiscard]] Flow product(const Flow& first, const Flow& second) const {
    Flow flow;
    for (const auto& [a, before] : first) {
      for (const auto& [b, after] : second) {
        if (a.place != b.origin) continue;
        add(flow, a.origin, b.place,
            join(before, after, steps_.place(a.place).slots.size(), precision_from(a.origin), budget_));
      }
    }
    return flow;
  }

  [[nodiscard]] Flow after_power(Flow flow, Flow power, std::uint64_t times) const {
    for (; times > 0; times /= 2) {
      if (times % 2 == 1) flow = product(flow, power);
      if (times > 1) power = product(power, power);
    }
    return flow;
  }

  void pass_fold(const Fold& fold, const Flow& at_gate, Flow& pending) {
    Flow optional;  // a round, or none
    for (const std::size_t tail : steps_.places_at(fold.tail))
      add(optional, tail, tail, {Zone::identity(steps_.place(tail).slots.size())});
    if (!rounds_.contains(&fold)) rounds_.emplace(&fold, after_round(fold, optional).first);
    const Flow& round = rounds_.at(&fold);
    add(optional, round);

    const auto [first, broken] = after_round(fold, at_gate);
    add(pending, broken);
    if (fold.most > 1) add(pending, after_round(fold, after_power(first, optional, fold.most - 2)).second);
    for (const auto& [key, zones] :
         after_power(after_power(first, round, fold.least - 1), optional, fold.most - fold.least))
      push(key, zones, pending, false);
  }

  const Steps& steps_;
  const FlatGraph& graph_;
  Precision precision_;
  const Watcher& watcher_;
  Budget& budget_;
  std::map<std::size_t, Head> heads_;
  std::map<const Fold*, Flow> rounds_;
  bool is_exact_ = false;
};

}  // namespace

bool show_all_frontiers(const Steps& steps, Precision precision, const Watcher& watcher, Budget& budget) {
  return Spreading(steps, precision, watcher, budget).run();
}

bool confirm_no_run(const FlatGraph& graph, const Control& control) {
  const msc::Rules rules = graph.specification().rules();
  Budget budget(control.budget(), control);
  budget.allow_for_nodes(graph.shape().size());
  try {
    Steps steps(graph, rules, {}, budget);
    steps.make_all();
    for (const Precision precision : {Precision::wider, Precision::exact}) {
      bool may_end = false;
      const Watcher watcher = [&](const Step& step, const Zones& zones) {
        may_end =
            may_end || (graph[steps.place(step.to).node].is_final && !step.after(zones, 0, precision, budget).empty());
      };
      const bool is_exact = show_all_frontiers(steps, precision, watcher, budget);
      if (!may_end) return true;
      if (is_exact) reject("a run has a timing");
    }
    return false;
  } catch (const GaveUp&) {
    return false;
  }
}

}  // namespace taut::msg::checking
