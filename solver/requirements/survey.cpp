#include "requirements/survey.h"

#include <ranges>

#include "msg/paths.h"
#include "requirements/influence.h"
#include "tcsp/checker.h"

namespace taut {
namespace {

constexpr std::array kExtremes{Extreme::least, Extreme::greatest};

std::size_t index_of(Extreme extreme) { return static_cast<std::size_t>(extreme); }

Cut end_of(const IntervalSet& values, Extreme extreme) {
  if (values.empty()) return Cut::minus_infinity();
  return extreme == Extreme::greatest ? values.hull().high : values.hull().low.mirror();
}

// The values at or next to an extreme. For one that is endless, those beyond the set.
IntervalSet near_extreme(Cut end, Extreme extreme, const IntervalSet& set) {
  if (end == Cut::minus_infinity()) return {};
  const Cut border = end_of(set, extreme);
  const IntervalSet near = end.finite() ? at_end(Interval::up_to(end), end)
                                        : Interval{border.finite() ? Cut::above(border.value()) : kZero, end};
  return extreme == Extreme::greatest ? near : near.negated();
}

}  // namespace

Survey::Survey(const FlatGraph& graph, Rules rules, const Settings& settings, Control& control)
    : graph_(graph),
      rules_(std::move(rules)),
      settings_(settings),
      control_(control),
      automaton_(graph, rules_, {.relates = false}, false, control),
      separations_(automaton_),
      courses_(separations_, rules_),
      required_(sites_of(&Problem::required)),
      missed_(sites_of(&Problem::missed)),
      assumed_(sites_of(&Problem::assumed)) {}

Survey::Sites Survey::sites_of(Uses uses) const {
  Sites sites;
  for (Digraph::ArcIndex arc = 0; arc < automaton_.shape().arcs().size(); ++arc) {
    for (std::uint32_t index = 0; const Use& use : automaton_.move(arc).timing.problem.*uses)
      sites[use.written].push_back({arc, uses, index++});
  }
  return sites;
}

std::vector<WrittenId> Survey::assumptions() const {
  std::vector<WrittenId> all;
  for (const auto& [written, sites] : assumed_) all.push_back(written);
  return all;
}

std::optional<Chain> Survey::unassumed(WrittenId written, Extreme extreme) const {
  const auto sites = assumed_.find(written);
  return sites == assumed_.end() ? std::nullopt : separations_.find(sites->second, extreme, control_);
}

// An assumption that no timing breaks discards none.
bool Survey::assumes_nothing() const {
  return std::ranges::all_of(assumed_, [&](const auto& entry) {
    const IntervalSet& set = rules_.bounds.sets[entry.first];
    const Written::Kind kind = rules_.declarations.written[entry.first].kind;
    const std::optional<Chain> least = unassumed(entry.first, Extreme::least);
    const std::optional<Chain> greatest = unassumed(entry.first, Extreme::greatest);
    return least && greatest &&
           (kind == Written::Kind::timer ? until_expiry(set) : set).covers({least->bound.mirror(), greatest->bound});
  });
}

void Survey::follow_chains() {
  bool is_void = false;
  is_one_interval_ = automaton_.shape().arcs().size() + 1 == automaton_.shape().size() &&
                     std::ranges::all_of(required_, [](const auto& entry) { return entry.second.size() == 1; });
  for (Digraph::ArcIndex arc = 0; arc < automaton_.shape().arcs().size(); ++arc) {
    const Timing& timing = automaton_.move(arc).timing;
    is_void = is_void || timing.is_void;
    has_earliest_ = has_earliest_ || std::ranges::count(timing.steps, Step::Kind::earliest, &Step::kind) > 0;
    is_one_interval_ =
        is_one_interval_ && automaton_.shape().leaving(automaton_.shape().arcs()[arc].from).size() == 1 &&
        std::ranges::all_of(timing.steps, [](const Step& step) { return step.lengths.pieces().size() == 1; });
  }
  are_chains_exact_ = !is_void && !has_earliest_ && assumes_nothing();
  is_one_interval_ = is_one_interval_ && are_chains_exact_;

  struct Task {
    End* end;
    std::span<const Site> sites;
    Extreme extreme;
    WrittenId written;
  };
  std::vector<Task> tasks;
  for (const auto& [written, sites] : required_) {
    for (const Extreme extreme : kExtremes) {
      if (extreme == Extreme::greatest || rules_.declarations.written[written].is_requirement())
        tasks.push_back({&watched_[written].ends.at(index_of(extreme)), sites, extreme, written});
    }
  }
  for (const auto& [written, sites] : missed_)
    tasks.push_back({&watched_[written].miss, sites, Extreme::greatest, written});
  control_.workers().for_each(tasks.size(), [&](std::size_t index) {
    End& end = *tasks[index].end;
    end.chain = separations_.find(tasks[index].sites, tasks[index].extreme, control_);
    if (!end.chain) return;
    end.possible = end.chain->bound;
    confirm(end, tasks[index].written);
  });
}

// A chain that gains without end in a loop does so after any past, unless something later is assumed.
bool Survey::gains_freely(const Chain& chain, const Course& course) const {
  const auto loop = std::ranges::find_if(chain.legs, [](const Chain::Leg& leg) { return leg.loop > 0; });
  if (chain.bound.finite() || loop == chain.legs.end() || has_earliest_) return false;
  const std::size_t before =
      separations_.arcs_to(automaton_.shape().arcs()[chain.legs.front().arc].from).size() + (loop - chain.legs.begin());
  const Timing past = timing_of(graph_, rules_, std::span(course.nodes).first(before));
  return past.problem.assumed.size() == course.timing.problem.assumed.size();
}

void Survey::confirm(End& end, WrittenId written) const {
  constexpr std::size_t kMostPointsToSolve = 200;
  const Chain& chain = *end.chain;
  if (are_chains_exact_) end.certain = chain.bound;
  if (are_chains_exact_ || !courses_.ends(chain)) return;
  const IntervalSet values = near_extreme(chain.bound, chain.extreme, rules_.bounds.sets[written]);
  if (const std::optional<Course> course = courses_.follow(chain, values.hull(), control_);
      course && meets(course->timing.problem.network, course->schedule)) {
    const Int128 length =
        course->schedule.length(chain.extreme == Extreme::greatest ? course->pair : course->pair.reversed());
    if (course->schedule.places == 0) end.certain = Cut::above(static_cast<Ticks>(length));
    if (chain.bound.finite() && chain.bound.is_above()) end.certain = chain.bound;
  }
  if (end.is_exact()) return;
  Course course = courses_.path_of(chain);
  Problem& problem = course.timing.problem;
  if (problem.network.points() > kMostPointsToSolve) return;
  problem.required = {{WrittenId(0), course.pair}};
  const IntervalSet taken = values_of(problem, &Problem::required, 1, Method::learning, control_).front();
  end.certain =
      !taken.empty() && gains_freely(chain, course) ? chain.bound : std::max(end.certain, end_of(taken, chain.extreme));
}

bool Survey::has_few_short_paths() const {
  constexpr std::size_t kMostPaths = 32;
  constexpr std::size_t kMostEvents = 48;
  const Digraph& shape = graph_.shape();
  if (shape.has_cycle() || shape.size() > kMostPaths * kMostEvents) return false;
  const std::vector<Route::Nodes> paths = PathList(graph_, settings_).next_batch();
  return paths.size() <= kMostPaths && std::ranges::all_of(paths, [&](const Route::Nodes& path) {
           std::size_t events = 0;
           for (const Digraph::Vertex node : path)
             events += graph_[node].chart != nullptr ? graph_[node].chart->chart().events.size() : 0;
           return events <= kMostEvents;
         });
}

void Survey::list_paths() {
  const std::size_t sets = rules_.bounds.sets.size();
  const Method method = settings_.method == Method::paths ? Method::learning : settings_.method;
  std::vector<IntervalSet> values(sets);
  std::vector<IntervalSet> misses(sets);
  std::mutex mutex;
  PathList list(graph_, settings_);
  for (auto batch = list.next_batch(); !batch.empty(); batch = list.next_batch()) {
    control_.workers().for_each(batch.size(), [&](std::size_t index) {
      control_.check();
      const Problem problem = timing_of(graph_, rules_, batch[index]).problem;
      const std::vector<IntervalSet> own = values_of(problem, &Problem::required, sets, method, control_);
      const std::vector<IntervalSet> missed = values_of(problem, &Problem::missed, sets, method, control_);
      const std::scoped_lock lock(mutex);
      for (const auto& [written, watched] : watched_) {
        values[written] = values[written] | own[written];
        misses[written] = misses[written] | missed[written];
      }
    });
  }
  for (auto& [written, watched] : watched_) {
    for (const Extreme extreme : kExtremes) {
      const End& end = watched.ends.at(index_of(extreme));
      const Cut listed = end_of(values[written], extreme);
      if (listed < end.certain || listed > end.possible) throw std::logic_error("two methods disagree on an extreme");
    }
    watched.whole = {values[written], values[written]};
    watched.miss.certain = watched.miss.possible = end_of(misses[written], Extreme::greatest);
  }
  has_listed_ = true;
}

RunFinder& Survey::add_zones(std::optional<Extreme> extreme, const std::vector<WrittenId>& wanted) {
  Zones& zones = zones_.emplace_back(Zones{rules_, extreme});
  zones.rules.watched.assign(rules_.watched.size(), false);
  std::vector<Site> sites;
  for (const auto& [written, own] : assumed_) sites.insert(sites.end(), own.begin(), own.end());
  for (const WrittenId written : wanted) {
    zones.rules.watched[written] = true;
    if (required_.contains(written)) std::ranges::copy(required_.at(written), std::back_inserter(sites));
  }
  if (method_ == SurveyMethod::all) zones.influential = influential_slots(separations_, sites);
  const Moves::Options options{.extreme = extreme, .influential = zones.influential};
  zones.finder = std::make_unique<RunFinder>(graph_, zones.rules, options, settings_, control_);
  return *zones.finder;
}

// Without an extreme, it looks for the whole sets.
void Survey::search_zones(std::optional<Extreme> extreme, const std::vector<WrittenId>& wanted) {
  if (wanted.empty()) return;
  const RunFinder& finder = add_zones(extreme, wanted);
  const Observed values = finder.observe(&Problem::required);
  const Observed misses = missed_.empty() ? Observed() : finder.observe(&Problem::missed);
  const auto narrow = [](End& end, const Observed& observed, WrittenId written, Extreme side) {
    end.certain = std::max(end.certain, end_of(observed.certain[written], side));
    end.possible = std::min(end.possible, end_of(observed.possible[written], side));
    return end.is_exact();
  };
  std::vector<WrittenId> open;
  for (const WrittenId written : wanted) {
    Watched& watched = watched_[written];
    bool is_settled = !missed_.contains(written) || narrow(watched.miss, misses, written, Extreme::greatest);
    if (extreme) {
      is_settled = narrow(watched.ends.at(index_of(*extreme)), values, written, *extreme) && is_settled;
    } else {
      watched.whole = {values.certain[written], values.possible[written]};
      is_settled = is_settled && values.certain[written] == values.possible[written];
    }
    if (is_settled) continue;
    const Position position = rules_.declarations.written[written].position;
    watched.doubt = Undecided(position, values.doubt.empty() ? misses.doubt : values.doubt).what();
    open.push_back(written);
  }
  // The search may end without the differences that the others keep open.
  for (const WrittenId written : wanted.size() > 1 ? open : std::vector<WrittenId>()) search_zones(extreme, {written});
}

// Only a gap of the required set makes the values between the extremes matter.
bool Survey::needs_whole_set(WrittenId written) const {
  const IntervalSet& set = rules_.bounds.sets[written];
  if (!rules_.declarations.written[written].is_requirement() || set.pieces().size() < 2 || is_one_interval_)
    return false;
  const auto& [least, greatest] = watched_.at(written).ends;
  return !set.covers({least.possible.mirror(), greatest.possible});
}

std::map<WrittenId, Survey::Finding> Survey::run(SurveyMethod method) {
  method_ = method;
  for (const auto& [written, sites] : required_) watched_[written];
  for (const auto& [written, sites] : missed_) watched_[written].miss.possible = kZero;
  for (auto& [written, watched] : watched_) {
    for (End& end : watched.ends) end.possible = required_.contains(written) ? end.possible : Cut::minus_infinity();
  }
  if (method == SurveyMethod::all) follow_chains();

  std::vector<WrittenId> whole;
  std::array<std::vector<WrittenId>, 2> open;
  bool has_requirement = false;
  for (const auto& [written, watched] : watched_) {
    const bool is_requirement = rules_.declarations.written[written].is_requirement();
    has_requirement = has_requirement || is_requirement;
    if (needs_whole_set(written)) {
      whole.push_back(written);
      continue;
    }
    if (is_requirement && !watched.ends[0].is_exact()) open[0].push_back(written);
    if (!watched.ends[1].is_exact() || !watched.miss.is_exact()) open[1].push_back(written);
  }
  const bool is_open = !whole.empty() || !open[0].empty() || !open[1].empty();
  const bool is_worth_listing = is_open || (has_requirement && !is_one_interval_);
  const bool is_basic = std::holds_alternative<Chart>(graph_.root().body);
  const bool lists = method == SurveyMethod::all ? (is_open && is_basic) || (is_worth_listing && has_few_short_paths())
                                                 : method == SurveyMethod::paths;
  try {
    if (lists) {
      list_paths();
    } else {
      search_zones(Extreme::greatest, open[1]);
      search_zones(Extreme::least, open[0]);
      search_zones(std::nullopt, whole);
    }
  } catch (const Undecided& undecided) {
    // What the chains have shown may decide all the same.
    for (auto& [written, watched] : watched_) watched.doubt = undecided.what();
  }
  std::map<WrittenId, Finding> findings;
  for (const auto& [written, watched] : watched_) findings[written] = finding_of(written);
  return findings;
}

Survey::Finding Survey::finding_of(WrittenId written) const {
  const Watched& watched = watched_.at(written);
  Finding finding{{}, watched.miss.certain.finite(), watched.miss.possible.finite(), watched.doubt};
  if (watched.whole) {
    finding.values = *watched.whole;
    return finding;
  }
  const auto& [least, greatest] = watched.ends;
  const Cut none = Cut::minus_infinity();
  const IntervalSet& set = rules_.bounds.sets[written];
  finding.values.certain =
      least.certain != none && greatest.certain != none
          ? Interval{least.certain.mirror(), greatest.certain}
          : near_extreme(least.certain, Extreme::least, set) | near_extreme(greatest.certain, Extreme::greatest, set);
  // A value between the extremes need not be taken.
  if (needs_whole_set(written))
    finding.values.certain =
        near_extreme(least.certain, Extreme::least, set) | near_extreme(greatest.certain, Extreme::greatest, set);
  finding.values.possible = Interval{least.possible.mirror(), greatest.possible};
  finding.values.are_extremes = !is_one_interval_ && least.possible.mirror().value() != greatest.possible.value();
  return finding;
}

std::optional<Course> Survey::solve(Route::Nodes nodes, Uses uses, WrittenId written, const IntervalSet& values) {
  Timing timing = timing_of(graph_, rules_, nodes);
  std::optional<Example> example = find_example(timing.problem, uses, written, values, control_);
  if (!example) return std::nullopt;
  return Course{std::move(nodes), std::move(timing), example->pair, std::move(example->schedule)};
}

std::optional<Course> Survey::find(Uses uses, WrittenId written, const IntervalSet& values) {
  const auto known = watched_.find(written);
  if (known == watched_.end()) return std::nullopt;
  const auto& [least, greatest] = known->second.ends;
  for (const End* end :
       uses == &Problem::missed ? std::vector<const End*>{&known->second.miss} : std::vector{&greatest, &least}) {
    if (!end->chain || !(are_chains_exact_ || courses_.ends(*end->chain))) continue;
    const Chain& chain = *end->chain;
    const Interval piece = chain.extreme == Extreme::greatest ? values.pieces().back() : values.pieces().front();
    if (chain.bound.finite() ? end_of(piece, chain.extreme) != chain.bound
                             : end_of(piece, chain.extreme) != end->certain)
      continue;
    std::optional<Course> course = courses_.follow(chain, piece, control_);
    if (course && meets(course->timing.problem.network, course->schedule)) return course;
    if (end->is_exact() &&
        (course = solve(course ? course->nodes : courses_.path_of(chain).nodes, uses, written, values)))
      return course;
  }
  PathList list(graph_, settings_);
  for (auto batch = has_listed_ ? list.next_batch() : std::vector<Route::Nodes>(); !batch.empty();
       batch = list.next_batch()) {
    for (Route::Nodes& path : batch) {
      if (std::optional<Course> course = solve(std::move(path), uses, written, values)) return course;
    }
  }
  for (Zones& zones : zones_ | std::views::reverse) {
    if (!zones.finder || !zones.rules.watches(written)) continue;
    const std::optional<Route> route = zones.finder->find(uses, written, values);
    std::optional<Route::Nodes> nodes = route ? route->spelled_out(graph_) : std::nullopt;
    if (std::optional<Course> course = nodes ? solve(std::move(*nodes), uses, written, values) : std::nullopt)
      return course;
  }
  return std::nullopt;
}

std::optional<Course> Survey::sketch_endless(WrittenId written) const {
  const auto known = watched_.find(written);
  if (known == watched_.end()) return std::nullopt;
  const std::optional<Chain>& chain = known->second.ends[1].chain;
  if (!chain || chain->bound.finite()) return std::nullopt;
  return courses_.path_of(*chain, 2);
}

Evidence Survey::explain_no_timing(WrittenId written) {
  const Site site = (required_.contains(written) ? required_ : missed_).at(written).front();
  const Course course = courses_.path_of({.site = site, .legs = {{site.arc}}});
  const Problem& problem = course.timing.problem;
  require_room(problem.network);
  Evidence evidence{.message = "no run goes on from them for as long as the file assumes"};
  if (!find_scenario(problem.network, control_))
    evidence = explain_conflict(problem, course.timing.naming(), settings_, control_);
  if (evidence.places.empty() && course.timing.is_void) evidence.message = "the order of the events has a cycle";
  Route(course.nodes).show_in(evidence, graph_);
  return evidence;
}

}  // namespace taut
