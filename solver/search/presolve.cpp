#include "search/presolve.h"

#include <queue>

#include "search/choices.h"

namespace taut::search {
namespace {

class Cliques {
 public:
  Cliques(const Formula& formula, dbm::Weights weights, const ChoicesByPoint& choices)
      : formula_(formula),
        weights_(weights),
        choices_(choices),
        counts_(formula.points()),
        is_covered_(formula.points()) {}

  // Each member with the least time by which any other must follow it. Empty if an earlier clique has the seed.
  std::vector<std::pair<PointId, Int128>> around(PointId seed) {
    std::vector<std::pair<PointId, Int128>> members;
    if (is_covered_[seed]) return members;
    // A point's count is the number of members so far that it excludes, or less once it has missed one.
    const auto admit = [&](PointId point) {
      for_each_rival(
          point, [&](PointId rival, Int128 /*length*/) { counts_[rival] += counts_[rival] == members.size() ? 1 : 0; });
      members.emplace_back(point, Int128{1} << 120);
      is_covered_[point] = true;
    };
    admit(seed);
    for_each_rival(seed, [&](PointId rival, Int128 /*length*/) {
      if (counts_[rival] == members.size()) admit(rival);
    });
    for_each_rival(seed, [&](PointId rival, Int128 /*length*/) { counts_[rival] = 0; });
    for (const auto& member : members) counts_[member.first] = 1;
    for (auto& member : members) {
      for_each_rival(member.first, [&](PointId rival, Int128 length) {
        if (counts_[rival] == 1) member.second = std::min(member.second, length);
      });
    }
    for (const auto& member : members) counts_[member.first] = 0;
    if (members.size() < 3) members.clear();
    return members;
  }

 private:
  // A rival comes either so long after the point, or some time before it.
  template <class Visit>
  void for_each_rival(PointId point, Visit visit) const {
    for (const Literal side : choices_[point]) {
      const Edge own = formula_.demand_of(side);
      const Edge other = formula_.demand_of(~side);
      if (other.to == own.from && other.from == point && own.from != point && own.bound < kZero && other.bound < kZero)
        visit(own.from, -weights_.of(own.bound));
    }
  }

  const Formula& formula_;
  dbm::Weights weights_;
  const ChoicesByPoint& choices_;
  std::vector<std::size_t> counts_;
  std::vector<bool> is_covered_;
};

struct Task {
  Int128 release;
  Int128 deadline;
  Int128 length;
};

// For each deadline, the tasks that are due by then, from the latest release back.
bool overflow(std::vector<Task>& tasks) {
  std::ranges::sort(tasks, std::greater(), &Task::release);
  for (const Task& last : tasks) {
    Int128 load = 0;
    for (const Task& task : tasks) {
      if (task.deadline > last.deadline) continue;
      load += task.length;
      if (task.release + load > last.deadline) return true;
    }
  }
  return false;
}

class Dispatcher {
 public:
  Dispatcher(const Formula& formula, dbm::Weights weights, Facts facts)
      : formula_(formula),
        weights_(weights),
        facts_(std::move(facts)),
        choices_(formula, &Edge::to),
        is_waiting_(formula.points()) {}

  std::optional<std::vector<Int128>> run(const Control& control) && {
    // Where delays keep running back to settled points, the search does better.
    const std::uint64_t most_moves = 50 * std::uint64_t{formula_.variables() + formula_.points()};
    for (std::size_t point = 0; point < formula_.points(); ++point) wake(PointId(point));
    while (!queue_.empty()) {
      control.check();
      const Turn turn = queue_.top();
      queue_.pop();
      const PointId point(std::get<2>(turn));
      is_waiting_[point] = false;
      if (turn != turn_of(point)) {
        wake(point);
      } else if (!settle(point) || moves_ > most_moves) {
        return std::nullopt;
      }
    }
    return facts_.forward.times();
  }

 private:
  using Turn = std::tuple<Int128, Int128, std::uint32_t>;

  [[nodiscard]] Turn turn_of(PointId point) const {
    return {facts_.forward.time(point), -facts_.mirrored.time(point), point};
  }
  [[nodiscard]] bool holds(Edge edge) const {
    return facts_.forward.time(edge.to) - facts_.forward.time(edge.from) <= weights_.of(edge.bound);
  }

  void wake(PointId point) {
    if (is_waiting_[point]) return;
    is_waiting_[point] = true;
    queue_.push(turn_of(point));
  }

  bool demand(Edge edge) {
    if (!facts_.forward.add(edge.from, edge.to, weights_.of(edge.bound), 0)) return false;
    moves_ += facts_.forward.moved().size();
    for (const PointId point : facts_.forward.moved()) wake(point);
    return true;
  }

  // An edge can only break when its `to` moves, so each choice is listed under those points.
  bool settle(PointId point) {
    moves_ += choices_[point].size() / 8;
    for (const Literal side : choices_[point]) {
      Edge first = formula_.demand_of(~side);
      Edge second = formula_.demand_of(side);
      if (holds(first) || holds(second)) continue;
      if (turn_of(first.from) < turn_of(second.from)) std::swap(first, second);
      if (!demand(first) && !demand(second)) return false;
      if (is_waiting_[point]) break;
    }
    return true;
  }

  const Formula& formula_;
  dbm::Weights weights_;
  Facts facts_;
  ChoicesByPoint choices_;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> queue_;
  std::vector<bool> is_waiting_;
  std::uint64_t moves_ = 0;
};

}  // namespace

std::optional<Facts> Facts::of(const Formula& formula, dbm::Weights weights, const Control& control) {
  std::optional<dbm::Potential> forward = dbm::Potential::of(formula.points(), formula.facts(), weights, control);
  if (!forward) return std::nullopt;
  std::vector<Edge> edges(formula.facts().begin(), formula.facts().end());
  for (Edge& edge : edges) std::swap(edge.from, edge.to);
  return Facts{std::move(*forward), dbm::Potential::of(formula.points(), edges, weights, control).value()};
}

bool is_overloaded(const Formula& formula, dbm::Weights weights, Facts& facts, const Control& control) {
  const ChoicesByPoint choices(formula, &Edge::to);
  const PointId origin = formula.origin();
  const auto before = facts.forward.distances_to(origin);
  const auto after = facts.mirrored.distances_to(origin);
  Cliques cliques(formula, weights, choices);
  for (std::size_t seed = 0; seed < formula.points(); ++seed) {
    control.check();
    std::vector<Task> tasks;
    for (const auto& [point, length] : cliques.around(PointId(seed))) {
      if (before[point] && after[point]) tasks.push_back({-*before[point], *after[point] + length, length});
    }
    if (overflow(tasks)) return true;
  }
  return false;
}

std::optional<std::vector<Int128>> dispatch(const Formula& formula, dbm::Weights weights, Facts facts,
                                            const Control& control) {
  TAUT_ASSERT(formula.clauses() == 0);
  return Dispatcher(formula, weights, std::move(facts)).run(control);
}

}  // namespace taut::search
