#include "automata/walks.h"

#include <algorithm>
#include <bit>

#include "automata/successor.h"

namespace taut::automata {
namespace {

// How much each thing counts when a walk chooses its next step. Many weights are 0.
struct Habits {
  explicit Habits(Random& random)
      : seed(random.next()),
        nearness(weight(random, 75)),
        integers(weight(random, 50)),
        edges(weight(random, 50)),
        processes(weight(random, 40)),
        novelty(weight(random, 40)) {}

  static std::int64_t weight(Random& random, unsigned chance) {
    return random.percent(chance) ? std::int64_t{1} << random.below(7) : 0;
  }
  // The same for all steps of a walk, and below kScale.
  [[nodiscard]] std::int64_t dislike(std::uint64_t thing) const {
    return static_cast<std::int64_t>(Random(mixed(seed, thing)).below(kScale));
  }

  static constexpr std::int64_t kScale = 256;  // of one unit of weight, and of the noise

  std::uint64_t seed;
  std::int64_t nearness;
  std::int64_t integers;
  std::int64_t edges;
  std::int64_t processes;
  std::int64_t novelty;
};

// Every second walk is short, every fourth twice as long, and so on. So each length gets about the same work.
std::size_t length_of(std::uint64_t number, const Tables& tables) {
  constexpr std::size_t kLongest = 20'000;  // a longer run is of no use to a reader
  return std::min(kLongest, (16 + (4 * tables.members.size())) << std::min(std::countr_one(number), 16));
}

// For one thread.
template <class Lane>
class Walker {
 public:
  Walker(const Tables& tables, Goal& goal, unsigned slot, Control& control)
      : tables_(tables), goal_(goal), slot_(slot), control_(control), successor_(tables) {}

  // True if it has met the goal, at the last of `visits`. It ends early once `goes_on` is false, which gets the work
  // since the last call.
  bool walk(std::uint64_t number, const std::function<bool(Work)>& goes_on) {
    Random random(number);
    const Aim aim = goal_.aim(random).value();
    const Habits habits(random);
    uses_.assign(tables_.system.edges.size(), 0);
    work_ = cost::kState + uses_.size() + (10 * tables_.members.size());
    const std::size_t length = length_of(number, tables_);
    for (bool has_moved = start(random); goes_on(std::exchange(work_, 0)) && has_moved; has_moved = step(random)) {
      control_.check();
      if (is_met()) return true;
      if (visits.size() > length) break;
      list_choices(aim, habits, random);
    }
    return false;
  }

  std::deque<Visit> visits;

 private:
  struct Choice {
    std::int64_t score;  // the lowest is taken
    std::size_t first;   // of its edges, among `edges_`
    std::size_t count;
  };

  bool start(Random& random) {
    const std::size_t initial = random.below(initial_states_.size());
    visits.assign(1, {nullptr, static_cast<std::uint32_t>(initial), 0});
    return move_to_one(random, [&](const auto& visit) { successor_.start(initial_states_[initial], visit); });
  }

  // Loads one of the successors that `list` visits. False if there is none.
  bool move_to_one(Random& random, const auto& list) {
    std::size_t count = 0;
    list([&] {
      if (random.below(++count) != 0) return;
      tables_.pack(successor_.next(), packed_.data());
      std::swap(zone_, successor_.zone);
    });
    if (count > 0) successor_.load(packed_.data(), zone_.cells().data());
    return count > 0;
  }

  bool is_met() {
    if (const std::optional<bool> known = goal_.is_met_at(successor_.state(), successor_.conditions)) return *known;
    work_ += 10 * successor_cost(tables_, successor_.source.size());
    return goal_.is_met_in(successor_.inspect(), successor_.conditions, visits.back(), slot_);
  }

  void list_choices(const Aim& aim, const Habits& habits, Random& random) {
    choices_.clear();
    edges_.clear();
    const bool reads_integers = habits.integers != 0 && aim.tests_integers();
    const Work cost_of_each =
        tables_.is_plain && !reads_integers ? 6 : successor_cost(tables_, successor_.source.size());
    successor_.for_each_candidate(reads_integers, [&](const Transition& transition) {
      const Edge& edge = tables_.system.edges[transition.front()];
      // The instances of a template share their places in the file.
      const std::uint64_t kind = mixed(mixed(edge.position.line, edge.position.column), edge.to);
      std::int64_t score = static_cast<std::int64_t>(random.below(Habits::kScale)) +
                           (habits.edges * habits.dislike(kind)) + (habits.processes * habits.dislike(edge.process)) +
                           (habits.novelty * uses_[transition.front()] * Habits::kScale / 4) +
                           (habits.nearness * aim.detour(transition) * Habits::kScale);
      if (reads_integers) {
        const Stepper& stepper = successor_.conditions.moves.stepper;
        score += habits.integers * aim.gap(stepper.evaluator, stepper.integers(successor_.next())) * Habits::kScale;
      }
      choices_.push_back({score, edges_.size(), transition.size()});
      edges_.insert(edges_.end(), transition.begin(), transition.end());
      work_ += cost_of_each;
    });
    work_ += 2 * tables_.members.size();
  }

  // Takes the best choice that the clocks allow. False if there is none.
  bool step(Random& random) {
    const auto is_worse = [](const Choice& a, const Choice& b) {
      return std::pair(a.score, a.first) > std::pair(b.score, b.first);
    };
    for (std::ranges::make_heap(choices_, is_worse); !choices_.empty(); choices_.pop_back()) {
      std::ranges::pop_heap(choices_, is_worse);
      const std::span own = std::span(edges_).subspan(choices_.back().first, choices_.back().count);
      chosen_.assign(own.begin(), own.end());
      work_ += successor_cost(tables_, successor_.source.size());
      if (!move_to_one(random, [&](const auto& visit) { successor_.follow(chosen_, visit); })) continue;
      ++uses_[chosen_.front()];
      visits.push_back({&visits.back(), mark_of(chosen_), static_cast<std::uint32_t>(visits.size())});
      return true;
    }
    return false;
  }

  const Tables& tables_;
  Goal& goal_;
  unsigned slot_;
  Control& control_;
  Successor<Lane> successor_;
  std::vector<Values> initial_states_ = tables_.initial_states();
  std::vector<std::int32_t> uses_;  // of each edge, in this walk
  std::vector<Choice> choices_;
  std::vector<std::uint32_t> edges_;
  Transition chosen_;
  std::vector<explore::StateWord> packed_ = std::vector<explore::StateWord>(tables_.width());
  dbm::ClockZone<Lane> zone_;
  Work work_ = 0;
};

}  // namespace

const Visit* Walks::seek(Work allowance) {
  if (Random random(0); is_over_ || !goal_.aim(random)) return nullptr;
  std::atomic<Work> spent = 0;
  const auto goes_on = [&](Work work) { return (spent += work) < allowance && !is_over_; };
  const auto walk_on = [&]<class Lane>(Lane /*lane*/) {
    Walker<Lane> walker(tables_, goal_, control_.workers().slot(), control_);
    while (goes_on(cost::kState)) {
      try {
        if (walker.walk(begun_++, goes_on) && !is_over_.exchange(true)) found_.swap(walker.visits);
      } catch (const StepError&) {
        continue;  // Errors are for the search to report, which finds the first in the file.
      } catch (const Outgrown&) {
        continue;  // A larger guess would make the search begin again, for a state that it may never need.
      } catch (const Stopped&) {
        throw;
      } catch (const Undecided&) {
        is_over_ = true;  // The search may end before it meets this limit, and each further walk there could be dear.
      }
    }
  };
  control_.workers().for_each(control_.workers().allowed(),
                              [&](std::size_t /*task*/) { with_lanes(tables_, walk_on); });
  return found_.empty() ? nullptr : &found_.back();
}

}  // namespace taut::automata
