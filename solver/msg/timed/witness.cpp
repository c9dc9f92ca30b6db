#include "msg/timed/witness.h"

#include <fmt/format.h>

#include <set>

#include "explain/sums.h"
#include "msc/basic.h"
#include "msg/timed/moves.h"

namespace taut::msg {
namespace {

constexpr std::size_t kMostTrials = 256;

class Replay {
 public:
  Replay(const FlatGraph& graph, msc::Rules rules, Control& control)
      : rules_(std::move(rules)), moves_(graph, rules_, {.is_yes_or_no = true}), control_(control) {}

  // Nothing if a loop cannot be squared far enough.
  std::optional<bool> has_timing(const Route& route) {
    Slots slots;
    std::optional<dbm::Federation> zones = dbm::Federation(dbm::Zone());
    for (const auto& [nodes, times] : route.legs()) {
      for (std::uint64_t left = times; left > 0 && zones; --left) {
        const Slots before = slots;
        const std::vector<const dbm::Relation*> round = relations_of(nodes, slots);
        if (left > 1 && slots == before) {
          zones = powers_of(round).after(std::move(*zones), std::exchange(left, 1));
          continue;
        }
        for (const dbm::Relation* relation : round) zones = relation->image(*zones, control_);
      }
    }
    return zones ? std::optional(!zones->empty()) : std::nullopt;
  }

  [[nodiscard]] const std::set<std::uint32_t>& causes() const { return causes_; }

 private:
  std::vector<const dbm::Relation*> relations_of(const Route::Nodes& nodes, Slots& slots) {
    std::vector<const dbm::Relation*> relations;
    for (const explore::Digraph::Vertex node : nodes) {
      Move& move = moves_.at(node, slots);
      move.relate(control_);
      for (const WrittenId cause : move.timing.problem.causes) {
        if (cause.valid()) causes_.insert(cause);
      }
      relations.push_back(&move.relation);
      slots = move.after;
    }
    return relations;
  }

  const dbm::Powers& powers_of(const std::vector<const dbm::Relation*>& round) {
    if (const auto known = powers_.find(round); known != powers_.end()) return known->second;
    dbm::Relation loop = *round.front();
    for (const dbm::Relation* relation : std::span(round).subspan(1)) loop = loop.then(*relation, control_);
    return powers_.try_emplace(round, std::move(loop), control_).first->second;
  }

  msc::Rules rules_;
  Moves moves_;
  Control& control_;
  std::map<std::vector<const dbm::Relation*>, dbm::Powers> powers_;
  std::set<std::uint32_t> causes_;
};

// Returns whether one round fewer of the last repeated leg was seen to have a timing.
bool lower_repetitions(Replay& replay, Route& route) {
  bool is_sharp = false;
  for (auto& leg : route.legs()) {
    if (leg.times == 1) continue;
    is_sharp = false;
    std::uint64_t failing = leg.times;
    for (std::uint64_t passing = 0; passing + 1 < failing;) {
      leg.times = passing + ((failing - passing) / 2);
      const std::optional<bool> possible = replay.has_timing(route);
      (possible == false ? failing : passing) = leg.times;
      if (possible != false) is_sharp = possible.has_value();
    }
    leg.times = failing;
  }
  return is_sharp;
}

evidence::Evidence conflict_by_omission(const FlatGraph& graph, const Route& route, msc::Rules rules,
                                        Control& control) {
  Replay whole(graph, rules, control);
  if (whole.has_timing(route) == true) throw std::logic_error("a failing path has a timing");
  rules.ignored.resize(rules.bounds.sets.size());
  std::vector<WrittenId> members;
  bool irreducible = whole.causes().size() <= kMostTrials;
  for (const std::uint32_t cause : whole.causes()) {
    rules.ignored[cause] = true;
    const std::optional<bool> possible =
        whole.causes().size() <= kMostTrials ? Replay(graph, rules, control).has_timing(route) : true;
    if (possible == false) continue;
    irreducible = irreducible && possible.has_value();
    rules.ignored[cause] = false;
    members.emplace_back(cause);
  }
  return evidence::conflict_among(std::move(members), rules.declarations.written, irreducible);
}

msc::Rules only(const std::vector<Remark>& places, msc::Rules rules) {
  rules.ignored.clear();
  for (const Written& item : rules.declarations.written)
    rules.ignored.push_back(!std::ranges::binary_search(places, item.position, {}, &Remark::position));
  return rules;
}

// The terms are too many to list, so this finds how much wider the largest set would have to be.
void add_long_sum(const FlatGraph& graph, const Route& route, const msc::Rules& rules, evidence::Evidence& evidence,
                  Control& control) {
  WrittenId largest;
  for (std::size_t id = 0; id < rules.bounds.sets.size(); ++id) {
    if (!rules.ignored[id] && (!largest.valid() || largest_end(rules.bounds.sets[id].pieces()) >
                                                       largest_end(rules.bounds.sets[largest].pieces())))
      largest = WrittenId(id);
  }
  if (!largest.valid()) return;
  Bounds wider = rules.bounds;
  bool is_decided = true;
  const std::optional<Ticks> miss = explain::least_miss(rules.bounds.sets[largest], [&](const IntervalSet& set) {
    wider.sets[largest] = set;
    const std::optional<bool> fits =
        Replay(graph, {rules.declarations, wider, rules.ignored}, control).has_timing(route);
    is_decided = is_decided && fits.has_value();
    return fits != false;
  });
  if (!miss || !is_decided) return;
  const Scale& scale = rules.bounds.scale;
  evidence.sum = fmt::format("over all rounds, the others add up to a time that misses {} (line {}) by {}",
                             scale.readable(rules.bounds.sets[largest]),
                             rules.declarations.written[largest].position.line, scale.readable(*miss));
  evidence.figures["miss"] = scale.text(*miss);
}

evidence::Evidence conflict_on(const FlatGraph& graph, const Route& route, const explain::Settings& settings,
                               Control& control) {
  const msc::Rules rules = graph.specification().rules();
  for (const auto& leg : route.legs()) {
    for (const explore::Digraph::Vertex node : leg.items) {
      const msc::OrderedChart* chart = graph[node].chart;
      if (chart != nullptr && !chart->visual().dag.acyclic()) return msc::show_cycle(*chart, rules.declarations);
    }
  }
  const std::optional<Route::Nodes> nodes = route.spelled_out(graph);
  if (!nodes) {
    evidence::Evidence evidence = conflict_by_omission(graph, route, rules, control);
    if (evidence.irreducible == true) add_long_sum(graph, route, only(evidence.places, rules), evidence, control);
    return evidence;
  }
  const msc::Timing timing = timing_of(graph, rules, *nodes);
  tcsp::require_room(timing.problem.network);
  if (tcsp::find_scenario(timing.problem.network, control)) throw std::logic_error("a failing path has a timing");
  evidence::Evidence evidence = explain::explain_conflict(timing.problem, timing.naming(), settings, control);
  // A written set may be needed at one visit only because it was left out at another.
  if (evidence.places.size() <= kMostTrials && std::set(nodes->begin(), nodes->end()).size() < nodes->size()) {
    const evidence::Evidence fewest = conflict_by_omission(graph, route, only(evidence.places, rules), control);
    if (fewest.places.size() < evidence.places.size()) {
      const msc::Rules fewer = only(fewest.places, rules);
      const msc::Timing rest = timing_of(graph, fewer, *nodes);
      evidence = explain::explain_conflict(rest.problem, rest.naming(), settings, control);
    }
    evidence.irreducible = fewest.irreducible;
  }
  return evidence;
}

}  // namespace

evidence::Evidence explain_route(const FlatGraph& graph, const Route& start, Route rest,
                                 const explain::Settings& settings, Control& control) {
  Replay replay(graph, graph.specification().rules(), control);
  const bool is_sharp = lower_repetitions(replay, rest);
  evidence::Evidence evidence = conflict_on(graph, rest, settings, control);
  if (evidence.kind == "conflict") evidence.message += " on this path";
  if (is_sharp) evidence.message += ", although they can with one round fewer";
  Route whole = start;
  whole.append(rest);
  whole.show_in(evidence, graph);
  return evidence;
}

evidence::Evidence show_run(const FlatGraph& graph, const Route& route, const explain::Settings& settings,
                            Control& control) {
  const msc::Rules rules = graph.specification().rules();
  evidence::Evidence evidence{.kind = "schedule", .message = "one timing of this run"};
  route.show_in(evidence, graph);
  const std::optional<Route::Nodes> nodes = route.spelled_out(graph);
  if (!nodes) {
    if (Replay(graph, rules, control).has_timing(route) == false) throw std::logic_error("a run has no timing");
    evidence.message = "this run has a timing, which is too long to list";
    return evidence;
  }
  const msc::Timing timing = timing_of(graph, rules, *nodes);
  tcsp::require_room(timing.problem.network);
  const std::optional<Scenario> scenario = tcsp::find_scenario(timing.problem.network, control, settings.method);
  if (!scenario) throw std::logic_error("a run has no timing");
  evidence.schedule = explain::show_schedule(timing.problem.network, *scenario, timing.naming(), control);
  return evidence;
}

}  // namespace taut::msg
