#include "msg/timed/races.h"

#include "msg/timed/race_search.h"

namespace taut::msg {
namespace {

evidence::Evidence name_race(const Race& race, const msc::Declarations& declarations, const char* kind,
                             const char* message) {
  evidence::Evidence evidence{.kind = kind, .message = message};
  for (const msc::Event* event : {race.earlier, race.later})
    evidence.places.push_back({event->position, msc::describe(*event, declarations)});
  return evidence;
}

// Finds schedules for the races of one path. One schedule serves as many races as it can swap at once.
class Swapper {
 public:
  Swapper(const FlatGraph& graph, const msc::Rules& rules, const Race& sample, Control& control)
      : timing_(timing_of(graph, rules, sample.path)), control_(control) {
    for (std::size_t placed = 0; const explore::Digraph::Vertex node : sample.path) {
      placements_.push_back(placed);
      placed += graph[node].chart != nullptr && !graph[node].chart->chart().events.empty() ? 1 : 0;
    }
    if (std::holds_alternative<msc::Chart>(graph.root().body)) return;
    path_ = (sample.is_cut_before ? "… " : "") + Route(sample.path).text(graph) + (sample.is_cut_after ? " …" : "");
    itinerary_ = graph.itinerary(sample.path);
  }

  void show(std::span<const Race* const> races, std::vector<evidence::Evidence>& evidence) {
    constexpr std::size_t kMostPointsShownEachTime = 100;
    Network network = timing_.problem.network;
    for (const Race* race : races)
      network.add({point_of(race->sightings[0]), point_of(race->sightings[1]), Cut::below(0)});
    tcsp::require_room(network);
    const bool is_small = network.points() <= kMostPointsShownEachTime;
    const std::optional<Scenario> scenario =
        is_small && races.size() > 1 ? std::nullopt : tcsp::find_scenario(network, control_);
    if (!scenario) {
      if (races.size() == 1) throw std::logic_error("a race has no timing");
      show(races.first(races.size() / 2), evidence);
      show(races.subspan(races.size() / 2), evidence);
      return;
    }
    for (const Race* race : races) {
      const bool is_first = race == races.front();
      evidence.push_back(name_race(*race, timing_.rules().declarations, "race",
                                   is_first ? "the second of these events can come before the first"
                                            : "and in that timing so can the second of these"));
      evidence.back().path = path_;
      evidence.back().itinerary = itinerary_;
      if (is_first) evidence.back().schedule = explain::show_schedule(network, *scenario, timing_.naming(), control_);
    }
  }

 private:
  [[nodiscard]] PointId point_of(Race::Sighting sighting) const {
    return timing_.placements()[placements_[sighting.step]].point(sighting.event);
  }

  msc::Timing timing_;
  Control& control_;
  std::vector<std::size_t> placements_;  // by step
  std::string path_;
  evidence::Itinerary itinerary_;
};

std::vector<evidence::Evidence> show_races(const FlatGraph& graph, const msc::Rules& rules, const Races& races,
                                           Control& control) {
  std::map<Route::Nodes, std::vector<const Race*>> by_path;
  for (const auto& [key, race] : races.found) by_path[race.path].push_back(&race);
  std::vector<evidence::Evidence> evidence;
  for (const auto& [path, group] : by_path) {
    if (!path.empty()) {
      Swapper(graph, rules, *group.front(), control).show(group, evidence);
      continue;
    }
    for (const Race* race : group) {
      evidence.push_back(name_race(*race, rules.declarations, "race",
                                   "the second of these events can come before the first, on a run too long to list"));
    }
  }
  return evidence;
}

}  // namespace

evidence::Answer check_races(const FlatGraph& graph, const explain::Settings& settings, Control& control) {
  msc::Rules untimed = graph.specification().rules();
  untimed.ignored.assign(untimed.bounds.sets.size(), true);
  // Without timing there are finitely many zones, so this search needs no limit.
  const Races candidates =
      find_races(graph, untimed, nullptr, Reachable::Shortcut::none, {.laps = UINT32_MAX - 1}, control);
  if (candidates.found.empty()) return {};

  // A measurement would put its events in order.
  msc::Rules rules = graph.specification().rules();
  for (const Written& item : rules.declarations.written) rules.ignored.push_back(item.is_measurement());
  Races races = find_races(graph, rules, &candidates, Reachable::Shortcut::none, effort_for(settings), control);
  if (races.unfinished_after && races.found.size() < candidates.found.size()) {
    Races further = find_races(graph, rules, &candidates, Reachable::Shortcut::limit, effort_for(settings), control);
    races.found.merge(further.found);
    races.unfinished_after = further.unfinished_after;
  }

  evidence::Answer answer{races.found.empty() ? Verdict::holds : Verdict::fails, "",
                          show_races(graph, rules, races, control)};
  if (races.found.empty() && races.unfinished_after)
    answer = evidence::Answer::unknown(unfinished_after(*races.unfinished_after));
  for (const auto& [key, race] : candidates.found) {
    if (races.found.contains(key)) continue;
    answer.evidence.push_back(
        races.unfinished_after
            ? name_race(race, rules.declarations, "undecided-race",
                        "the timing may or may not keep these events from racing")
            : name_race(race, rules.declarations, "ruled-out", "only the timing keeps these events from racing"));
  }
  return answer;
}

}  // namespace taut::msg
