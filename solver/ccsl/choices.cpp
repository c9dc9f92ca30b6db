#include "ccsl/choices.h"

#include <boost/pending/disjoint_sets.hpp>
#include "base/assert.h"

namespace taut::ccsl {
namespace {

// Removes what the units settle, and returns them. Nothing on a contradiction.
std::optional<std::vector<Literal>> propagate(std::vector<Clause>& clauses, std::size_t clocks) {
  std::vector<Literal> units;
  std::vector<bool> holds(2 * clocks);
  for (std::size_t before = SIZE_MAX; before != units.size();) {
    before = units.size();
    for (Clause& clause : std::exchange(clauses, {})) {
      if (std::ranges::any_of(clause, [&](Literal literal) { return holds[literal]; })) continue;
      std::erase_if(clause, [&](Literal literal) { return holds[literal ^ 1]; });
      if (clause.empty()) return std::nullopt;
      if (clause.size() == 1) {
        holds[units.emplace_back(clause.front())] = true;
      } else {
        clauses.push_back(std::move(clause));
      }
    }
  }
  return units;
}

}  // namespace

// The first nodes are the one that allows nothing, each literal, and each clock by itself.
Choices::Choices(const Specification& specification, std::vector<Clause> clauses, Control& control)
    : specification_(specification), control_(control), nodes_{{Node::Kind::either, {}}} {
  Clocks clocks;
  for (Literal literal = 0; literal < 2 * specification.clocks.size(); ++literal) add(Node::Kind::literal, {literal});
  for (ClockIndex clock = 0; clock < specification.clocks.size(); ++clock)
    add(Node::Kind::either, {1 + ticks(clocks.emplace_back(clock)), 1 + rests(clock)});
  for (Clause& clause : clauses) {
    std::ranges::sort(clause);
    clause.erase(std::ranges::unique(clause).begin(), clause.end());
  }
  root_ = compile(std::move(clauses), clocks);
  known_.clear();
}

std::uint32_t Choices::add(Node::Kind kind, std::vector<std::uint32_t> children) {
  TAUT_ASSERT(kind == Node::Kind::literal || children.empty() || std::ranges::max(children) < nodes_.size());
  nodes_.push_back({kind, std::move(children)});
  return nodes_.size() - 1;
}

std::uint32_t Choices::compile(std::vector<Clause> clauses, const Clocks& clocks) {
  control_.check();
  const std::size_t count = specification_.clocks.size();
  const std::optional<std::vector<Literal>> units = propagate(clauses, count);
  if (!units) return 0;
  std::vector<std::uint32_t> parts;
  std::vector<bool> is_bound(count);
  for (const Literal unit : *units) {
    parts.push_back(1 + unit);
    is_bound[unit / 2] = true;
  }
  boost::disjoint_sets_with_storage<> sets(count);
  for (const Clause& clause : clauses) {
    for (const Literal literal : clause) {
      sets.union_set(std::size_t{clause.front() / 2}, std::size_t{literal / 2});
      is_bound[literal / 2] = true;
    }
  }
  std::map<std::size_t, std::vector<Clause>> independent;
  for (Clause& clause : clauses)
    independent[sets.find_set(std::size_t{clause.front() / 2})].push_back(std::move(clause));
  for (auto& [representative, own] : independent) {
    if (parts.emplace_back(decide(std::move(own))) == 0) return 0;
  }
  for (const ClockIndex clock : clocks) {
    if (!is_bound[clock]) parts.push_back(1 + (2 * count) + clock);
  }
  return add(Node::Kind::all, std::move(parts));
}

// Splits on the clock in the most clauses and, of several, on the first, which works its way along a chain.
std::uint32_t Choices::decide(std::vector<Clause> clauses) {
  if (const auto known = known_.find(clauses); known != known_.end()) return known->second;
  remembered_ += clauses.size();
  limit("clock-clauses").check(remembered_);
  std::map<ClockIndex, std::size_t> mentions;
  for (const Clause& clause : clauses) {
    for (const Literal literal : clause) ++mentions[literal / 2];
  }
  Clocks clocks;
  for (const auto& [clock, count] : mentions) clocks.push_back(clock);
  const ClockIndex chosen = std::ranges::max(clocks, {}, [&](ClockIndex clock) { return mentions[clock]; });
  std::vector<std::uint32_t> sides;
  for (const Literal literal : {ticks(chosen), rests(chosen)}) {
    std::vector<Clause> more = clauses;
    more.push_back({literal});
    if (const std::uint32_t side = compile(std::move(more), clocks); side != 0) sides.push_back(side);
  }
  return known_[std::move(clauses)] = sides.empty() ? 0 : add(Node::Kind::either, std::move(sides));
}

Choices::Sizes Choices::sizes(const std::vector<bool>& forbidden) const {
  std::vector<Sizes> all(root_ + 1);
  for (std::size_t index = 1; index <= root_; ++index) {
    const auto& [kind, children] = nodes_[index];
    Sizes& own = all[index];
    if (kind == Node::Kind::literal) {
      const Literal literal = children.front();
      if (!forbidden[literal])
        own = literal % 2 == 0 && !specification_.clocks[literal / 2].empty() ? Sizes{false, 1, 1} : Sizes{true};
      continue;
    }
    own.may_be_empty = kind == Node::Kind::all;
    for (const std::uint32_t child : children) {
      const Sizes other = all[child];
      if (kind == Node::Kind::either) {
        own = {own.may_be_empty || other.may_be_empty, std::min(own.least, other.least),
               std::max(own.most, other.most)};
        continue;
      }
      const std::uint32_t least = std::min({Sizes::kNone, own.least + (other.may_be_empty ? 0 : other.least),
                                            other.least + (own.may_be_empty ? 0 : own.least)});
      own = {own.may_be_empty && other.may_be_empty, least, least == Sizes::kNone ? 0 : own.most + other.most};
    }
  }
  return all[root_];
}

void Choices::list(std::vector<std::uint32_t> todo, Step step, std::vector<Step>& steps) const {
  while (!todo.empty()) {
    const auto& [kind, children] = nodes_[todo.back()];
    todo.pop_back();
    if (kind == Node::Kind::literal) {
      step[children.front() / 2] = children.front() % 2 == 0;
    } else if (kind == Node::Kind::all) {
      todo.insert(todo.end(), children.begin(), children.end());
    } else {
      todo.push_back(children.front());
      if (children.size() == 1) continue;
      list(todo, step, steps);
      todo.back() = children.back();
    }
  }
  if (std::ranges::count(step, true) > 0) steps.push_back(std::move(step));
}

std::vector<Step> Choices::all() const {
  constexpr std::uint64_t kMostSteps = limit("clock-steps").most;
  std::vector<std::uint64_t> counts;
  for (const auto& [kind, children] : nodes_) {
    std::uint64_t count = kind == Node::Kind::either ? 0 : 1;
    for (const std::uint32_t child : kind == Node::Kind::literal ? std::vector<std::uint32_t>() : children)
      count = std::min(kMostSteps + 1, kind == Node::Kind::either ? count + counts[child] : count * counts[child]);
    counts.push_back(count);
  }
  if (counts[root_] > kMostSteps) limit("clock-steps").exceed();
  std::vector<Step> steps;
  if (root_ != 0) list({root_}, Step(specification_.clocks.size()), steps);
  return steps;
}

}  // namespace taut::ccsl
