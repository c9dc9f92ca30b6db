#include "msg/timed/race_search.h"

#include <set>

#include "msc/swaps.h"
#include "tcsp/projection.h"

namespace taut::msg {
namespace {

using ArcIndex = explore::Digraph::ArcIndex;

class RaceSearch {
 public:
  RaceSearch(const FlatGraph& graph, const msc::Rules& rules, const Races* candidates, Reachable::Shortcut shortcut,
             explore::Effort effort, Control& control)
      : graph_(graph),
        candidates_(candidates),
        shortcut_(shortcut),
        effort_(effort),
        control_(control),
        automaton_(graph, rules, {.forgets = false}, true, control),
        shape_(automaton_.shape()),
        runs_(automaton_, shortcut, effort, control) {
    for (const dbm::Federation& zones : runs_.future().possible) guards_.push_back(zones.hull());
    for (ArcIndex arc = 0; arc < shape_.arcs().size(); ++arc) {
      for (const msc::Event& event : events_on(arc)) {
        if (event.kind != msc::Event::Kind::receive) continue;
        const msc::InstanceId sender =
            event.partner.valid() ? events_on(arc)[event.partner].instance : msc::InstanceId();
        std::uint32_t& last = last_receive_[event.instance][sender];
        last =
            std::max(last, shape_.component(shape_.arcs()[arc].to) + (shape_.on_cycle(shape_.arcs()[arc].to) ? 1 : 0));
      }
    }
  }

  Races run() {
    std::vector<Races> by_arc(shape_.arcs().size());
    control_.workers().for_each(by_arc.size(), [&](std::size_t arc) {
      if (events_on(arc).empty() || !guards_[shape_.arcs()[arc].to]) return;
      search_within(arc, by_arc[arc]);
      for (std::size_t event = 0; event < events_on(arc).size(); ++event)
        search_onward(arc, msc::EventId(event), by_arc[arc]);
    });
    Races all;
    if (!runs_.is_exact()) all.unfinished_after = runs_.depth();
    for (Races& races : by_arc) {
      all.found.merge(races.found);
      if (races.unfinished_after)
        all.unfinished_after = std::max(all.unfinished_after.value_or(0), *races.unfinished_after);
    }
    return all;
  }

 private:
  [[nodiscard]] std::span<const msc::Event> events_on(ArcIndex arc) const {
    const msc::OrderedChart* chart = graph_[automaton_.move(arc).node].chart;
    return chart != nullptr ? chart->chart().events : std::span<const msc::Event>();
  }
  [[nodiscard]] PointId point_of(ArcIndex arc, msc::EventId event) const {
    return automaton_.move(arc).timing.placements().front().point(event);
  }
  [[nodiscard]] bool is_wanted(const msc::Event& earlier, const msc::Event& later, const Races& races) const {
    const std::pair key(earlier.position, later.position);
    return !races.found.contains(key) && (candidates_ == nullptr || candidates_->found.contains(key));
  }

  // For each pair, a state of the future with which its second point can come first. A point of `before` beyond the
  // inputs is the first point after those of the move.
  std::vector<explore::StateId> swappable(ArcIndex arc, const dbm::Zone& before, const std::vector<Pair>& pairs) {
    const Move& move = automaton_.move(arc);
    const Reachable::Search& future = *runs_.future().search;
    std::vector<explore::StateId> witnesses(pairs.size());
    for (const explore::StateId after : future.kept(shape_.arcs()[arc].to)) {
      if (std::ranges::all_of(witnesses, &explore::StateId::valid)) break;
      Network network = move.timing.problem.network;
      std::vector<PointId> inputs = move.inputs;
      inputs.push_back(network.add_point());
      tcsp::add_zone(network, before, inputs);
      tcsp::add_zone(network, future[after].value.zone, move.outputs);
      tcsp::require_room(network);
      tcsp::Targets targets;
      for (const Pair pair : pairs) targets.add(pair, Interval::up_to(Cut::below(0)));
      if (!tcsp::tighten(network, targets, control_)) continue;
      for (std::size_t index = 0; index < pairs.size(); ++index) {
        if (!witnesses[index].valid() && !targets.values[index].empty()) witnesses[index] = after;
      }
    }
    return witnesses;
  }

  void search_within(ArcIndex arc, Races& races) {
    const FlatNode& node = graph_[automaton_.move(arc).node];
    const std::span<const msc::Event> events = events_on(arc);
    std::vector<msc::Precedence> open = msc::untimed_races(*node.chart, *node.order, control_);
    for (const explore::StateId before : runs_.past().search->kept(shape_.arcs()[arc].from)) {
      std::erase_if(open,
                    [&](msc::Precedence race) { return !is_wanted(events[race.earlier], events[race.later], races); });
      std::vector<Pair> pairs;
      pairs.reserve(open.size());
      for (const auto [earlier, later] : open) pairs.push_back({point_of(arc, earlier), point_of(arc, later)});
      const std::vector<explore::StateId> witnesses = swappable(arc, (*runs_.past().search)[before].value.zone, pairs);
      for (std::size_t index = 0; index < open.size(); ++index) {
        if (witnesses[index].valid()) record(races, before, {arc}, witnesses[index], open[index]);
      }
    }
  }

  // Whether every receive that may still come follows the carried time.
  [[nodiscard]] bool is_safe(msc::InstanceId instance, Automaton::Location location, const dbm::Zone* zone) const {
    const auto senders = last_receive_.find(instance);
    if (senders == last_receive_.end()) return true;
    const Slots& slots = automaton_.slots(location);
    const auto holds_back = [&](msc::Slot slot) {
      const auto place = std::ranges::lower_bound(slots, slot);
      return zone != nullptr && place != slots.end() && *place == slot &&
             zone->bound(place - slots.begin(), slots.size()) <= kZero;
    };
    return std::ranges::all_of(senders->second, [&](const auto& entry) {
      const auto [sender, last] = entry;
      if (last <= shape_.component(location)) return true;
      return sender != msc::InstanceId() && (holds_back({msc::Slot::Kind::seam, sender, msc::InstanceId()}) ||
                                             holds_back({msc::Slot::Kind::seam, instance, sender}));
    });
  }

  void search_onward(ArcIndex arc, msc::EventId id, Races& races) {
    const msc::Event& event = events_on(arc)[id];
    const auto [from, to] = shape_.arcs()[arc];
    if (is_safe(event.instance, to, nullptr)) return;
    if (candidates_ != nullptr) {
      const auto next = candidates_->found.lower_bound({event.position, {}});
      if (next == candidates_->found.end() || next->first.first != event.position) return;
    }
    const auto is_spent = [&](Automaton::Location location, const dbm::Zone& zone) {
      return is_safe(event.instance, location, &zone);
    };
    Reachable::Search search(
        {automaton_, explore::Direction::forward, guards_, Reachable::Shortcut::none, control_, false, is_spent},
        control_);
    const Move& move = automaton_.move(arc);
    for (const explore::StateId before : runs_.past().search->kept(from)) {
      Network network = move.timing.problem.network;
      tcsp::add_zone(network, (*runs_.past().search)[before].value.zone, move.inputs);
      std::vector<PointId> points = move.outputs;
      points.push_back(network.add_point());
      network.add_order(points.back(), point_of(arc, id));
      for (dbm::Zone zone : tcsp::project(std::move(network), points, control_)) {
        if (search.space().admits(to, zone)) search.seed(to, {std::move(zone), {.arc = before}});
      }
    }
    constexpr std::uint64_t kShareOfOneEvent = 32;
    search.run({effort_.work / kShareOfOneEvent, effort_.depth});
    if (!search.complete()) races.unfinished_after = search.depth();
    for (explore::StateId state(0); state < search.size(); state = explore::StateId(state + 1)) {
      for (const ArcIndex next :
           search[state].covered ? std::span<const ArcIndex>() : shape_.leaving(search[state].location)) {
        look_for_receives(search, state, {arc, id}, next, races);
      }
    }
  }

  void look_for_receives(const Reachable::Search& search, explore::StateId state,
                         std::pair<ArcIndex, msc::EventId> watched, ArcIndex arc, Races& races) {
    const msc::Event& earlier = events_on(watched.first)[watched.second];
    std::vector<msc::EventId> receives;
    std::vector<Pair> pairs;
    for (std::size_t id = 0; id < events_on(arc).size(); ++id) {
      const msc::Event& later = events_on(arc)[id];
      if (later.kind != msc::Event::Kind::receive || later.instance != earlier.instance ||
          !is_wanted(earlier, later, races))
        continue;
      receives.emplace_back(id);
      pairs.push_back({PointId(automaton_.move(arc).timing.problem.network.points()), point_of(arc, receives.back())});
    }
    const std::vector<explore::StateId> witnesses = swappable(arc, search[state].value.zone, pairs);
    for (std::size_t index = 0; index < receives.size(); ++index) {
      if (!witnesses[index].valid()) continue;
      const explore::StateId seed = seed_of(search, state);
      std::vector<ArcIndex> middle = arcs_since(search, seed, state, arc).value();
      middle.insert(middle.begin(), watched.first);
      record(races, explore::StateId(search[seed].value.trail.arc), middle, witnesses[index],
             {watched.second, receives[index]});
    }
  }

  // Returns whether it stopped early, at a renewal point.
  bool trace_back(const Reachable::Search& search, explore::StateId id, Route::Nodes& path) const {
    constexpr std::size_t kContext = 12;
    for (std::size_t steps = 0; search[id].parent.valid(); id = search[id].parent) {
      if (steps++ >= kContext && automaton_.is_renewal(search[id].location)) return true;
      path.push_back(automaton_.move(search[id].value.trail.arc).node);
    }
    return !automaton_.is_final(search[id].location) && search[id].location != 0;
  }

  void record(Races& races, explore::StateId before, const std::vector<ArcIndex>& middle, explore::StateId after,
              msc::Precedence events) const {
    Race race{&events_on(middle.front())[events.earlier], &events_on(middle.back())[events.later]};
    if (candidates_ != nullptr && shortcut_ == Reachable::Shortcut::none) {
      race.is_cut_before = trace_back(*runs_.past().search, before, race.path);
      std::ranges::reverse(race.path);
      race.occurrences = {{{race.path.size(), events.earlier}, {race.path.size() + middle.size() - 1, events.later}}};
      std::ranges::copy(nodes_along(automaton_, middle), std::back_inserter(race.path));
      race.is_cut_after = trace_back(*runs_.future().search, after, race.path);
    }
    races.found.try_emplace({race.earlier->position, race.later->position}, race);
  }

  const FlatGraph& graph_;
  const Races* candidates_;
  Reachable::Shortcut shortcut_;
  explore::Effort effort_;
  Control& control_;
  Automaton automaton_;
  const explore::Digraph& shape_;
  Runs runs_;
  Hulls guards_;
  // By instance and sender: from this component on, no such receive is to come.
  std::map<std::uint32_t, std::map<std::uint32_t, std::uint32_t>> last_receive_;
};

}  // namespace

Races find_races(const FlatGraph& graph, const msc::Rules& rules, const Races* candidates, Reachable::Shortcut shortcut,
                 explore::Effort effort, Control& control) {
  return RaceSearch(graph, rules, candidates, shortcut, effort, control).run();
}

}  // namespace taut::msg
