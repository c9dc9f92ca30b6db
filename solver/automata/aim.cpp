#include "automata/aim.h"

namespace taut::automata {
namespace {

// For each location, those from which an edge leads to it.
using Predecessors = std::vector<std::vector<std::uint32_t>>;

// A location that does not lead there is further than any that does.
std::vector<std::int32_t> distances_to(std::uint32_t location, const Predecessors& predecessors) {
  const auto unreached = static_cast<std::int32_t>(predecessors.size());
  std::vector<std::int32_t> distances(predecessors.size(), unreached);
  distances[location] = 0;
  std::vector<std::uint32_t> queue{location};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    for (const std::uint32_t earlier : predecessors[queue[next]]) {
      if (distances[earlier] != unreached) continue;
      distances[earlier] = distances[queue[next]] + 1;
      queue.push_back(earlier);
    }
  }
  return distances;
}

}  // namespace

Aim::Aim(const System& system, const Condition& condition, Random& random) : system_(system) {
  add(condition, true, random);
  find_distances();
}

Aim::Aim(const System& system, const Labels& labels, Random& random) : system_(system) {
  std::vector<Place> labelled;
  for (std::uint32_t process = 0; process < system.processes.size(); ++process) {
    for (std::uint32_t location = 0; location < system.processes[process].locations.size(); ++location) {
      if (labels.at(process, location) != 0) labelled.push_back({process, location});
    }
  }
  random.shuffle(labelled);
  for (std::uint64_t missing = labels.all(); const Place place : labelled) {
    const std::uint64_t own = labels.at(place.process, place.location);
    if ((own & missing) != 0) places_.push_back(place);
    missing &= ~own;
  }
  find_distances();
}

void Aim::add(const Condition& condition, bool is_wanted, Random& random) {
  is_wanted = is_wanted != condition.is_negated;
  if (condition.kind == Condition::Kind::term) add(condition.term, is_wanted, random);
  if (condition.parts.empty()) return;
  if (is_wanted == (condition.kind == Condition::Kind::any))
    return add(condition.parts[random.below(condition.parts.size())], is_wanted, random);
  for (const Condition& part : condition.parts) add(part, is_wanted, random);
}

void Aim::add(TermId whole, bool is_wanted, Random& random) {
  using Op = Term::Op;
  for (std::vector<Test> todo{{whole, is_wanted}}; !todo.empty();) {
    const Test test = todo.back();
    todo.pop_back();
    const Term& term = system_.terms[test.term];
    if (term.op == Op::both || term.op == Op::either) {
      const bool needs_both = test.is_wanted == (term.op == Op::both);
      const bool takes_left = random.percent(50);
      if (needs_both || takes_left) todo.push_back({term.a, test.is_wanted});
      if (needs_both || !takes_left) todo.push_back({term.b, test.is_wanted});
    } else if ((term.op != Op::equal && term.op != Op::unequal) || system_.terms[term.b].op != Op::constant) {
      tests_.push_back(test);
    } else {
      const Term& left = system_.terms[term.a];
      const std::int64_t right = system_.terms[term.b].value;
      const bool is_equal = test.is_wanted == (term.op == Op::equal);
      const bool is_negation = right == 0 && (left.op == Op::both || left.op == Op::either || left.op == Op::equal);
      if (is_negation) {
        todo.push_back({term.a, !is_equal});
      } else if (left.op == Op::location && right >= 0 && right < std::ssize(system_.processes[left.value].locations)) {
        places_.push_back({static_cast<std::uint32_t>(left.value), static_cast<std::uint32_t>(right), is_equal});
      } else {
        tests_.push_back(test);
      }
    }
  }
}

void Aim::find_distances() {
  distances_.resize(system_.processes.size());
  std::vector<Predecessors> predecessors(distances_.size());
  for (const Place& place : places_) {
    const std::size_t locations = system_.processes[place.process].locations.size();
    distances_[place.process].resize(locations);
    predecessors[place.process].resize(locations);
  }
  for (const Edge& edge : system_.edges) {
    if (!predecessors[edge.process].empty()) predecessors[edge.process][edge.to].push_back(edge.from);
  }
  for (const auto& [process, location, is_wanted] : places_) {
    std::vector<std::int32_t>& sums = distances_[process];
    if (is_wanted) {
      std::ranges::transform(sums, distances_to(location, predecessors[process]), sums.begin(), std::plus());
    } else {
      ++sums[location];
    }
  }
}

std::int64_t Aim::detour(const Transition& transition) const {
  std::int64_t sum = 0;
  for (const std::uint32_t index : transition) {
    const Edge& edge = system_.edges[index];
    const std::vector<std::int32_t>& distances = distances_[edge.process];
    if (!distances.empty()) sum += distances[edge.to] - distances[edge.from];
  }
  return sum;
}

std::int64_t Aim::gap(const Evaluator& evaluator, const std::int32_t* integers) const {
  // Beyond this the two sides of a comparison count as equally far apart, so that the sums cannot overflow.
  constexpr Int128 kWidest = 1 << 20;
  std::int64_t sum = 0;
  for (const auto& [id, is_wanted] : tests_) {
    if ((evaluator.value(id, integers) != 0) == is_wanted) continue;
    ++sum;
    const Term& term = system_.terms[id];
    if (opposite_of(term.op) == term.op) continue;
    const Int128 apart = magnitude(Int128{evaluator.value(term.a, integers)} - evaluator.value(term.b, integers));
    sum += static_cast<std::int64_t>(std::min(apart, kWidest));
  }
  return sum;
}

}  // namespace taut::automata
