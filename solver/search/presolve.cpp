#include "search/presolve.h"

#include <queue>
#include <unordered_map>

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

  // For each rival, the side of a choice that puts it after the point.
  [[nodiscard]] std::unordered_map<std::uint32_t, Literal> sides_before(PointId point) const {
    std::unordered_map<std::uint32_t, Literal> sides;
    for (const Literal side : choices_[point]) {
      if (is_rivalry(point, side)) sides.emplace(formula_.demand_of(side).from, side);
    }
    return sides;
  }

 private:
  // A rival comes either so long after the point, or some time before it.
  [[nodiscard]] bool is_rivalry(PointId point, Literal side) const {
    const Edge own = formula_.demand_of(side);
    const Edge other = formula_.demand_of(~side);
    return other.to == own.from && other.from == point && own.from != point && own.bound < kZero && other.bound < kZero;
  }

  template <class Visit>
  void for_each_rival(PointId point, Visit visit) const {
    for (const Literal side : choices_[point]) {
      if (is_rivalry(point, side)) visit(formula_.demand_of(side).from, -weights_.of(formula_.demand_of(side).bound));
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
  PointId point;
};

// For each deadline, the tasks that are due by then, from the latest release back. Keeps only those that overflow,
// if any do.
bool overflow(std::vector<Task>& tasks) {
  std::ranges::sort(tasks, std::greater(), &Task::release);
  for (const Task& last : tasks) {
    Int128 load = 0;
    for (const Task& task : tasks) {
      if (task.deadline > last.deadline) continue;
      load += task.length;
      if (task.release + load <= last.deadline) continue;
      const Int128 due = last.deadline;
      tasks.resize(&task - tasks.data() + 1);
      std::erase_if(tasks, [&](const Task& own) { return own.deadline > due; });
      return true;
    }
  }
  return false;
}

// The weights may add up to less than their bounds do, by their strictness. False if that is all that overflows.
bool trace_overload(std::span<const Task> tasks, PointId origin, const Cliques& cliques, const Facts& facts,
                    dbm::Weights weights, Trace trace) {
  const auto back_from = [&](const Task& task) { return weights.cut(-task.release); };
  const auto ahead_to = [&](const Task& task) { return weights.cut(task.deadline - task.length); };
  for (const Task& last : tasks) {
    Cut length = ahead_to(last) + back_from(tasks.back());
    for (const Task& task : tasks) length = &task == &last ? length : length + weights.cut(-task.length);
    if (length >= kZero) return false;
  }
  proof::Step step("overload");
  step.number(trace.point(origin));
  for (const Task& task : tasks) {
    step.number(trace.point(task.point)).cell(weights.cut(-task.length));
    trace.add_bound({task.point, origin, back_from(task)}, facts.forward.path_from(task.point));
    std::vector<PointId> path = facts.mirrored.path_from(task.point);
    std::ranges::reverse(path);
    trace.add_bound({origin, task.point, ahead_to(task)}, path);
  }
  step.word(" :");
  for (std::size_t one = 0; one < tasks.size(); ++one) {
    const auto sides = cliques.sides_before(tasks[one].point);
    for (const Task& other : tasks.subspan(one + 1)) step.number(trace.dictionary->literal(sides.at(other.point)));
  }
  trace.dictionary->log().add(step);
  return true;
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

bool is_overloaded(const Formula& formula, dbm::Weights weights, Facts& facts, const Control& control, Trace trace) {
  const ChoicesByPoint choices(formula, &Edge::to);
  const PointId origin = formula.origin();
  const auto before = facts.forward.distances_to(origin);
  const auto after = facts.mirrored.distances_to(origin);
  Cliques cliques(formula, weights, choices);
  for (std::size_t seed = 0; seed < formula.points(); ++seed) {
    control.check();
    std::vector<Task> tasks;
    for (const auto& [point, length] : cliques.around(PointId(seed))) {
      if (before[point] && after[point]) tasks.push_back({-*before[point], *after[point] + length, length, point});
    }
    if (overflow(tasks) && (!trace || trace_overload(tasks, origin, cliques, facts, weights, trace))) return true;
  }
  return false;
}

std::optional<std::vector<Int128>> dispatch(const Formula& formula, dbm::Weights weights, Facts facts,
                                            const Control& control) {
  TAUT_ASSERT(formula.clauses() == 0);
  return Dispatcher(formula, weights, std::move(facts)).run(control);
}

}  // namespace taut::search
