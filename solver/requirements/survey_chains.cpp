// The extremes that chains give, and whether what is assumed lets a run reach them.
#include "requirements/extremes.h"
#include "requirements/survey.h"
#include "tcsp/farthest.h"
#include "verify/schedule.h"

namespace taut::requirements {

// An assumption that no timing breaks discards none.
bool Survey::assumes_nothing() const {
  return std::ranges::all_of(assumed_, [&](const auto& entry) {
    const IntervalSet& set = rules_.bounds.sets[entry.first];
    const Written::Kind kind = rules_.declarations.written[entry.first].kind;
    const std::optional<Chain> least = unassumed(entry.first, msg::Extreme::least);
    const std::optional<Chain> greatest = unassumed(entry.first, msg::Extreme::greatest);
    return least && greatest &&
           (kind == Written::Kind::timer ? msc::until_expiry(set) : set)
               .covers({least->bound.mirror(), greatest->bound});
  });
}

// Whether a run has no choice before this arc, and passes its watched uses only once.
bool Survey::is_only_way(explore::Digraph::ArcIndex arc) const {
  const msg::Move& move = automaton_.move(arc);
  if (graph_.shape().on_cycle(move.node) &&
      !(move.timing.problem.required.empty() && move.timing.problem.missed.empty()))
    return false;
  if (const msg::Fold* fold = separations_.counting().fold_before(arc)) return fold->least == fold->most;
  return automaton_.shape().leaving(automaton_.shape().arcs()[arc].from).size() == 1 &&
         !graph_.shape().is_back(automaton_.origin(arc));
}

void Survey::follow_chains() {
  bool is_void = false;
  is_one_path_ = true;
  is_one_interval_ = std::ranges::all_of(required_, [](const auto& entry) { return entry.second.size() == 1; });
  for (explore::Digraph::ArcIndex arc = 0; arc < automaton_.shape().arcs().size(); ++arc) {
    const msc::Timing& timing = automaton_.move(arc).timing;
    is_void = is_void || timing.is_void;
    has_earliest_ = has_earliest_ || std::ranges::count(timing.steps, msc::Step::Kind::earliest, &msc::Step::kind) > 0;
    is_one_path_ = is_one_path_ && is_only_way(arc);
    is_one_interval_ = is_one_interval_ && std::ranges::all_of(timing.steps, [](const msc::Step& step) {
                         return step.lengths.pieces().size() == 1;
                       });
  }
  are_chains_exact_ = !is_void && !has_earliest_ && assumes_nothing();
  is_one_interval_ = is_one_interval_ && is_one_path_ && are_chains_exact_;

  struct Task {
    End* end;
    std::span<const Site> sites;
    msg::Extreme extreme;
    WrittenId written;
  };
  std::vector<Task> tasks;
  for (const auto& [written, sites] : required_) {
    for (const msg::Extreme extreme : kExtremes) {
      if (extreme == msg::Extreme::greatest || rules_.declarations.written[written].is_requirement())
        tasks.push_back({&watched_[written].ends.at(index_of(extreme)), sites, extreme, written});
    }
  }
  for (const auto& [written, sites] : missed_)
    tasks.push_back({&watched_[written].miss, sites, msg::Extreme::greatest, written});
  control_.workers().for_each(tasks.size(), [&](std::size_t index) {
    End& end = *tasks[index].end;
    end.chain = separations_.find(tasks[index].sites, tasks[index].extreme, control_);
    if (!end.chain) return;
    end.chain->can_go_on = are_chains_exact_;
    end.possible = end.chain->bound;
    confirm(end, tasks[index].written, tasks[index].sites.size());
  });
}

// A chain that gains without end in a loop does so after any past, unless something later is assumed.
bool Survey::gains_freely(const Chain& chain, const Course& course) const {
  const auto loop = std::ranges::find_if(chain.legs, [](const Chain::Leg& leg) { return leg.loop > 0; });
  if (chain.bound.finite() || loop == chain.legs.end() || has_earliest_ || !graph_.folds().empty()) return false;
  const std::size_t before =
      separations_.arcs_to(automaton_.shape().arcs()[chain.legs.front().arc].from).size() + (loop - chain.legs.begin());
  const msc::Timing past = msg::timing_of(graph_, rules_, std::span(course.nodes).first(before));
  return past.problem.assumed.size() == course.timing.problem.assumed.size();
}

// First with the chain's own timing, and then with the best one on its path.
void Survey::confirm(End& end, WrittenId written, std::size_t sites) const {
  const Chain& chain = *end.chain;
  if (are_chains_exact_) end.certain = chain.bound;
  if (are_chains_exact_ || !courses_.ends(chain) || !courses_.fits(chain)) return;
  const IntervalSet values = near_extreme(chain.bound, chain.extreme, rules_.bounds.sets[written]);
  std::optional<Course> course = courses_.follow(chain, values.hull(), control_);
  if (course && chain.bound.finite() && chain.bound.is_above() &&
      verify::meets(course->timing.problem.network, course->schedule)) {
    end.certain = chain.bound;
    return;
  }
  if (!course) course = courses_.path_of(chain);
  const Network& network = course->timing.problem.network;
  tcsp::require_room(network);
  const std::optional<tcsp::Farthest> farthest =
      tcsp::find_farthest(network, toward(chain.extreme, course->pair), control_);
  if (!farthest) return;
  if (is_one_path_ && sites == 1) end.possible = std::min(end.possible, farthest->bound);
  if (farthest->scenario) end.certain = gains_freely(chain, *course) ? chain.bound : farthest->bound;
}

}  // namespace taut::requirements
