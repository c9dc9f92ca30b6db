#include "tcsp/witnessing.h"

#include <map>

#include "search/solving.h"
#include "search/stealing.h"
#include "tcsp/encoding.h"
#include "tcsp/searches.h"
#include "tcsp/showing.h"
#include "tcsp/wide_queries.h"

namespace taut::tcsp {
namespace {

// The values that constraints on each pair itself forbid.
std::vector<IntervalSet> written_gaps(const Network& network, std::span<const Pair> pairs) {
  std::multimap<std::pair<std::uint32_t, std::uint32_t>, const Term*> terms;
  for (std::size_t index = 0; index < network.size(); ++index) {
    const std::span<const Term> own = network.terms(ConstraintId(index));
    if (own.size() == 1 && own[0].count > 1) terms.insert({{own[0].pair.from, own[0].pair.to}, own.data()});
  }
  std::vector<IntervalSet> gaps(pairs.size());
  for (std::size_t target = 0; target < pairs.size(); ++target) {
    for (auto [term, end] = terms.equal_range({pairs[target].from, pairs[target].to}); term != end; ++term) {
      gaps[target] = gaps[target] | IntervalSet(network.pieces(*term->second)).complement();
    }
  }
  return gaps;
}

struct Finding {
  std::uint32_t target;
  bool is_possible;
  Interval range;
};

using Findings = SharedLog<std::vector<Finding>>;

// One interval of the values in question.
struct Task {
  std::uint32_t target;
  Interval piece;
  std::vector<Interval> refuted{};
};

// What all workers on one network share.
struct Job {
  const Network& network;
  const Targets& targets;
  const Proving* proving;
  Control& control;
  Searches searches;
  std::vector<ConstraintId> disjunctive;
  std::vector<IntervalSet> gaps;  // by target
};

class Witness {
 public:
  Witness(Job& job, Findings& findings)
      : job_(job), lazy_(job.searches.lazy()), cursor_(findings), unseen_(job.targets.values), gaps_(job.gaps) {
    if (job.proving != nullptr) showing_.emplace(*job.proving, job.targets);
  }

  void settle(Task& task) {
    if (lazy_) {
      lazy_->assume({});
      lazy_->theory().go_home();
    }
    Statistics counted;
    for (catch_up(); unseen_[task.target].meets(task.piece); catch_up()) {
      const Interval range = unseen_[task.target].first_beyond(task.piece.low);
      std::optional<bool> is_possible = witness_lazily(task, range);
      if (!is_possible) is_possible = witness_densely(task, range, counted.queries);
      ++counted.queries;
      if (*is_possible) continue;
      task.refuted.push_back(range);
      unseen_[task.target].remove(range);
      if (job_.searches.has_dense()) publish({{task.target, false, exclude(task.target, range)}});
    }
    job_.control.count(dense_ ? counted += dense_->take_statistics() : counted);
  }

 private:
  // Nothing if that takes a fair part of what the dense search would. After each such failure it waits twice as long.
  std::optional<bool> witness_lazily(const Task& task, Interval range) {
    constexpr std::size_t kLongestWait = 64;
    if (!lazy_ || ++waited_ <= wait_) return std::nullopt;
    const auto found = [&](search::Search& finder) { record(finder, task, true); };
    const std::size_t points = job_.network.points();
    lazy_->ask(job_.targets.pairs[task.target], range);
    if (!job_.searches.has_dense()) {
      const bool is_possible = search::solve_by_stealing(*lazy_, job_.control, found);
      job_.control.count(lazy_->take_statistics());
      return is_possible;
    }
    const search::Outcome outcome = lazy_->run_for(points * points / 2000, job_.control);
    waited_ = 0;
    wait_ = outcome == search::Outcome::paused ? std::min(kLongestWait, (2 * wait_) + 1) : wait_ / 4;
    if (outcome == search::Outcome::paused) return std::nullopt;
    if (outcome == search::Outcome::satisfiable) found(*lazy_);
    if (outcome == search::Outcome::unsatisfiable) lazy_->trace_failure();
    return outcome == search::Outcome::satisfiable;
  }

  // `earlier` counts the queries for this task.
  bool witness_densely(const Task& task, Interval range, std::size_t earlier) {
    // In a small network a wide query that fails costs as much as a plain one, so it waits until plain ones creep.
    constexpr std::size_t kWideAtOnce = 100;
    const std::size_t points = job_.network.points();
    const Pair pair = job_.targets.pairs[task.target];
    if (!dense_) {
      dense_.emplace(job_.searches.dense());
      for (const auto& [target, gap] : excluded_) dense_->exclude(job_.targets.pairs[target], gap);
    }
    if (points > 8 && (earlier + 1) * points * points >= kWideAtOnce * kWideAtOnce && !dense_->theory().is_lazy()) {
      if (!wide_) wide_.emplace(job_.searches.formula());
      if (wide_->find(*dense_, pair, range, job_.control)) record(*dense_, task, false);
      if (!unseen_[task.target].covers(range)) return true;
    }
    dense_->ask(pair, range);
    return search::solve_by_stealing(*dense_, job_.control,
                                     [&](search::Search& finder) { record(finder, task, false); });
  }

  // Returns the whole gap that the range is now part of.
  Interval exclude(std::uint32_t target, Interval range) {
    gaps_[target].add(range);
    const Interval gap = gaps_[target].first_beyond(range.low);
    if (dense_) {
      dense_->exclude(job_.targets.pairs[target], gap);
    } else {
      excluded_.emplace_back(target, gap);
    }
    return gap;
  }

  void record(search::Search& finder, const Task& task, bool is_first_search) {
    const dbm::Weights weights =
        is_first_search ? dbm::Weights::dense(job_.network.points()) : job_.searches.dense_weights();
    if (finder.theory().is_lazy()) {
      IntervalSet& unseen = unseen_[task.target];
      const Interval open{unseen.first_beyond(task.piece.low).low, task.piece.high};
      const Showing::Shown near{task.target, finder.theory().values_near(job_.targets.pairs[task.target], open)};
      unseen.remove(near.values);
      if (showing_) showing_->add(finder.theory(), weights, is_first_search, std::span(&near, 1));
      return;
    }
    job_.control.count({.closures = 1});
    finder.theory().solution(times_);
    edges_.clear();
    for (const ConstraintId constraint : job_.disjunctive) {
      const auto [pair, values] = choice_at(job_.network, constraint, weights, times_);
      edges_.push_back(Edge::upper(pair, values));
      edges_.push_back(Edge::lower(pair, values));
    }
    shown_.resize(unseen_.size());
    finder.theory().project(edges_, job_.targets.pairs, shown_);
    std::vector<Finding> news;
    fresh_.clear();
    for (std::uint32_t target = 0; target < unseen_.size(); ++target) {
      if (unseen_[target].empty() || !unseen_[target].meets(shown_[target])) continue;
      if (showing_) fresh_.push_back({target, (unseen_[target] & shown_[target]).hull()});
      unseen_[target].remove(shown_[target]);
      news.push_back({target, true, shown_[target]});
    }
    if (showing_) showing_->add(finder.theory(), weights, false, fresh_);
    publish(std::move(news));
  }

  void publish(std::vector<Finding> news) {
    if (job_.control.workers().size() > 1) cursor_.write(std::move(news));
  }

  void catch_up() {
    while (const std::vector<Finding>* news = cursor_.read()) {
      for (const auto& [target, is_possible, range] : *news) {
        if (!is_possible && unseen_[target].meets(range)) exclude(target, range);
        unseen_[target].remove(range);
      }
    }
  }

  Job& job_;
  std::optional<search::Search> lazy_;
  std::size_t wait_ = 0;  // queries, before the lazy search is tried again
  std::size_t waited_ = 0;
  std::optional<search::Search> dense_;
  std::optional<WideQueries> wide_;
  std::vector<std::pair<std::uint32_t, Interval>> excluded_;  // before there was a dense search
  Findings::Cursor cursor_;
  std::vector<IntervalSet> unseen_;
  std::vector<IntervalSet> gaps_;
  std::vector<Interval> shown_;
  std::vector<Int128> times_;
  std::vector<Edge> edges_;
  std::optional<Showing> showing_;
  std::vector<Showing::Shown> fresh_;
};

}  // namespace

std::optional<Scenario> search_scenario(const Network& network, Control& control, search::Representation representation,
                                        const Proving* proving) {
  const dbm::Weights weights = proving != nullptr ? proving->weights : weights_to_decide(network);
  Encoded encoded(network, proving);
  const auto solution = search::solve_formula(
      encoded.formula, {.weights = weights, .representation = representation, .trace = encoded.trace()}, control);
  return solution ? std::optional(scenario_at(network, weights, solution->times)) : std::nullopt;
}

std::optional<bool> consistent_within(const Network& network, Meter& meter, Control& control) {
  return search::solve_within(encode(network), weights_to_decide(network), meter, control);
}

bool witness_ranges(const Network& network, Targets& targets, Control& control, search::Representation representation,
                    const Proving* proving) {
  Job job{network,
          targets,
          proving,
          control,
          {network, targets, proving, control},
          {},
          written_gaps(network, targets.pairs)};
  if (!job.searches.start(representation)) return false;
  for (std::size_t index = 0; index < network.size(); ++index) {
    if (!network.is_simple(ConstraintId(index))) job.disjunctive.emplace_back(index);
  }

  std::vector<Task> tasks;
  for (std::uint32_t target = 0; target < targets.size(); ++target) {
    if (!job.gaps[target].empty()) targets.values[target] = targets.values[target] - job.gaps[target];
    for (const Interval piece : targets.values[target].pieces()) tasks.push_back({target, piece});
  }
  const auto hand_back = [&] {
    for (const Task& task : tasks) {
      for (const Interval range : task.refuted) targets.values[task.target].remove(range);
    }
  };
  Findings findings;
  std::vector<std::unique_ptr<Witness>> witnesses(control.workers().size());
  control.plan(tasks.size());
  try {
    control.workers().for_each(tasks.size(), [&](std::size_t index) {
      std::unique_ptr<Witness>& witness = witnesses[control.workers().slot()];
      if (!witness) witness = std::make_unique<Witness>(job, findings);
      witness->settle(tasks[index]);
      control.advance(1);
    });
  } catch (const Undecided&) {
    hand_back();
    throw;
  }
  hand_back();
  return true;
}

}  // namespace taut::tcsp
