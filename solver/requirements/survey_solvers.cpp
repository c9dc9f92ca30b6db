// The two exact methods of a survey: each path as a network, and zones.
#include "msg/timed/paths.h"
#include "requirements/extremes.h"
#include "requirements/influence.h"
#include "requirements/survey.h"

namespace taut::requirements {

bool Survey::has_few_short_paths() const {
  constexpr std::size_t kMostPaths = 32;
  constexpr std::size_t kMostEvents = 48;
  const explore::Digraph& shape = graph_.shape();
  if (shape.has_cycle() || shape.size() > kMostPaths * kMostEvents) return false;
  const std::vector<msg::Route::Nodes> paths = msg::PathList(graph_, options_).next_batch();
  return paths.size() <= kMostPaths && std::ranges::all_of(paths, [&](const msg::Route::Nodes& path) {
           std::size_t events = 0;
           for (const explore::Digraph::Vertex node : path)
             events += graph_[node].chart != nullptr ? graph_[node].chart->chart().events.size() : 0;
           return events <= kMostEvents;
         });
}

void Survey::list_paths() {
  const std::size_t sets = rules_.bounds.sets.size();
  const tcsp::Method method = options_.method;
  std::vector<IntervalSet> values(sets);
  std::vector<IntervalSet> misses(sets);
  std::mutex mutex;
  msg::PathList list(graph_, options_);
  for (auto batch = list.next_batch(); !batch.empty(); batch = list.next_batch()) {
    control_.workers().for_each(batch.size(), [&](std::size_t index) {
      control_.check();
      const tcsp::Problem problem = msg::timing_of(graph_, rules_, batch[index]).problem;
      const std::vector<IntervalSet> own =
          explain::values_of(problem, &tcsp::Problem::required, sets, method, control_);
      const std::vector<IntervalSet> missed =
          explain::values_of(problem, &tcsp::Problem::missed, sets, method, control_);
      const std::scoped_lock lock(mutex);
      for (const auto& [written, watched] : watched_) {
        values[written] = values[written] | own[written];
        misses[written] = misses[written] | missed[written];
      }
    });
  }
  for (auto& [written, watched] : watched_) {
    for (const msg::Extreme extreme : kExtremes) {
      const End& end = watched.ends.at(index_of(extreme));
      const Cut listed = end_of(values[written], extreme);
      if (listed < end.certain || listed > end.possible) throw std::logic_error("two methods disagree on an extreme");
    }
    watched.whole = {values[written], values[written]};
    watched.miss.certain = watched.miss.possible = end_of(misses[written], msg::Extreme::greatest);
  }
  has_listed_ = true;
}

msg::RunFinder& Survey::add_zones(std::optional<msg::Extreme> extreme, const std::vector<WrittenId>& wanted,
                                  bool is_decided) {
  constexpr std::size_t kMostPiecesForFigures = 500;
  Zones& zones = zones_.emplace_back(Zones{rules_, extreme});
  zones.rules.watched.assign(rules_.watched.size(), false);
  std::vector<Site> sites;
  for (const auto& [written, own] : assumed_) sites.insert(sites.end(), own.begin(), own.end());
  for (const WrittenId written : wanted) {
    zones.rules.watched[written] = true;
    if (required_.contains(written)) std::ranges::copy(required_.at(written), std::back_inserter(sites));
  }
  if (method_ == SurveyMethod::all) zones.influential = influential_slots(separations_, sites);
  msg::Moves::Options options{.extreme = extreme, .influential = zones.influential};
  explore::Effort effort = msg::effort_for(options_, control_);
  // Nobody should wait long for a figure where the verdict is known.
  if (is_decided && !options_.depth) {
    options.most_pieces = kMostPiecesForFigures;
    effort = {.work = kUsualBudget, .is_firm = true};
  }
  zones.finder = std::make_unique<msg::RunFinder>(graph_, zones.rules, options, effort, control_);
  return *zones.finder;
}

// Without an extreme, it looks for the whole sets.
void Survey::search_zones(std::optional<msg::Extreme> extreme, const std::vector<WrittenId>& wanted, bool is_decided) {
  if (wanted.empty()) return;
  const msg::RunFinder& finder = add_zones(extreme, wanted, is_decided);
  const explain::Observed values = finder.observe(&tcsp::Problem::required);
  const explain::Observed misses = missed_.empty() ? explain::Observed() : finder.observe(&tcsp::Problem::missed);
  const auto narrow = [](End& end, const explain::Observed& observed, WrittenId written, msg::Extreme side) {
    end.certain = std::max(end.certain, end_of(observed.certain[written], side));
    end.possible = std::min(end.possible, end_of(observed.possible[written], side));
    return end.is_exact();
  };
  std::vector<WrittenId> open;
  for (const WrittenId written : wanted) {
    Watched& watched = watched_[written];
    bool is_settled = !missed_.contains(written) || narrow(watched.miss, misses, written, msg::Extreme::greatest);
    if (extreme) {
      is_settled = narrow(watched.ends.at(index_of(*extreme)), values, written, *extreme) && is_settled;
    } else {
      watched.whole = {values.certain[written], values.possible[written]};
      is_settled = is_settled && values.certain[written] == values.possible[written];
    }
    if (is_settled) continue;
    const Position position = rules_.declarations.written[written].position;
    watched.doubt = values.doubt ? values.doubt : misses.doubt;
    if (watched.doubt) watched.doubt->position = position;
    open.push_back(written);
  }
  // The search may end without the differences that the others keep open.
  if (wanted.size() == 1 || is_decided) return;
  for (const WrittenId written : open) search_zones(extreme, {written}, false);
}

}  // namespace taut::requirements
