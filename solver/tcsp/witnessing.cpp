#include "tcsp/witnessing.h"

#include "search/stealing.h"
#include "tcsp/encoding.h"

namespace taut::tcsp {
namespace {

dbm::Weights weights_to_decide(const Network& network) {
  return all_closed(network.all_pieces()) ? dbm::Weights::integral() : dbm::Weights::dense(network.points());
}

// With closed input, the values of every difference form closed intervals with whole ends. Such an interval meets an
// open range exactly when it does so at a half.
dbm::Weights weights_to_tighten(const Network& network, const Targets& targets) {
  const bool closed = all_closed(network.all_pieces()) &&
                      std::ranges::all_of(targets.values, [](const auto& set) { return all_closed(set.pieces()); });
  return closed ? dbm::Weights::halves() : dbm::Weights::dense(network.points());
}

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
  Control& control;
  dbm::Weights weights;
  std::vector<ConstraintId> disjunctive;
  std::vector<IntervalSet> gaps;  // by target
};

class Witness {
 public:
  Witness(const Job& job, Findings& findings, search::Search search)
      : job_(job),
        search_(std::move(search)),
        cursor_(findings),
        unseen_(job.targets.values),
        gaps_(job.gaps),
        shown_(unseen_.size()) {}

  void settle(Task& task) {
    const Pair pair = job_.targets.pairs[task.target];
    IntervalSet& unseen = unseen_[task.target];
    Statistics counted;
    for (catch_up(); unseen.meets(task.piece); catch_up()) {
      const Interval range = unseen.first_beyond(task.piece.low);
      search_.ask(pair, range);
      ++counted.queries;
      if (search::solve_by_stealing(search_, job_.control,
                                    [&](search::Search& finder) { record(finder, task.target); })) {
        ++counted.closures;
        continue;
      }
      task.refuted.push_back(range);
      unseen.remove(range);
      const Interval gap = widen_gap(task.target, range);
      search_.exclude(pair, gap);
      publish({{task.target, false, gap}});
    }
    job_.control.count(counted += search_.take_statistics());
  }

 private:
  Interval widen_gap(std::uint32_t target, Interval range) {
    gaps_[target].add(range);
    return gaps_[target].first_beyond(range.low);
  }

  void record(search::Search& finder, std::size_t needed) {
    finder.theory().solution(times_);
    edges_.clear();
    for (const ConstraintId constraint : job_.disjunctive) {
      const auto [pair, values] = choice_at(job_.network, constraint, job_.weights, times_);
      edges_.push_back(Edge::upper(pair, values));
      edges_.push_back(Edge::lower(pair, values));
    }
    finder.theory().project(edges_, job_.targets.pairs, needed, shown_);
    std::vector<Finding> news;
    for (std::uint32_t target = 0; target < unseen_.size(); ++target) {
      if (unseen_[target].empty() || !unseen_[target].meets(shown_[target])) continue;
      unseen_[target].remove(shown_[target]);
      news.push_back({target, true, shown_[target]});
    }
    publish(std::move(news));
  }

  void publish(std::vector<Finding> news) {
    if (job_.control.workers().size() > 1) cursor_.write(std::move(news));
  }

  void catch_up() {
    while (const std::vector<Finding>* news = cursor_.read()) {
      for (const auto& [target, is_possible, range] : *news) {
        if (!is_possible && unseen_[target].meets(range))
          search_.exclude(job_.targets.pairs[target], widen_gap(target, range));
        unseen_[target].remove(range);
      }
    }
  }

  const Job& job_;
  search::Search search_;
  Findings::Cursor cursor_;
  std::vector<IntervalSet> unseen_;
  std::vector<IntervalSet> gaps_;
  std::vector<Interval> shown_;
  std::vector<Int128> times_;
  std::vector<Edge> edges_;
};

}  // namespace

std::optional<Scenario> search_scenario(const Network& network, Control& control,
                                        search::Representation representation) {
  const dbm::Weights weights = weights_to_decide(network);
  std::vector<Int128> times;
  if (!search::solve_formula(encode(network), {.weights = weights, .representation = representation}, control,
                             [&](search::Search& finder) { finder.theory().solution(times); })) {
    return std::nullopt;
  }
  Scenario scenario;
  for (std::size_t index = 0; index < network.size(); ++index) {
    scenario.push_back(choice_at(network, ConstraintId(index), weights, times));
  }
  return scenario;
}

std::optional<bool> consistent_within(const Network& network, Meter& meter, Control& control) {
  return search::solve_within(encode(network), weights_to_decide(network), meter, control);
}

bool witness_ranges(const Network& network, Targets& targets, Control& control, search::Representation representation) {
  Job job{network, targets, control, weights_to_tighten(network, targets), {}, written_gaps(network, targets.pairs)};
  for (std::size_t index = 0; index < network.size(); ++index) {
    if (!network.is_simple(ConstraintId(index))) job.disjunctive.emplace_back(index);
  }
  Ticks extent = 0;
  for (const IntervalSet& set : targets.values) extent = std::max(extent, largest_end(set.pieces()));

  const search::Formula formula = encode(network);
  search::ClauseExchange exchange;
  search::Search first(formula, {job.weights, extent, representation}, control);
  if (control.workers().size() > 1) first.connect(exchange);
  const bool consistent = search::solve_by_stealing(first, control, [](search::Search& /*finder*/) {});
  control.count(first.take_statistics());
  if (!consistent) return false;
  first.assume({});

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
      if (!witness) witness = std::make_unique<Witness>(job, findings, first);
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
