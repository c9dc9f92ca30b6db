#include "verify/knowledge.h"

namespace taut::verify {
namespace {

std::uint64_t hash_of_pair(Point a, Point b) { return mixed(mixed(0, std::min(a, b)), std::max(a, b)); }

}  // namespace

Knowledge::Knowledge(const Question& question, Grain grain) : grain_(grain) {
  variables_.reserve(question.variables.size());
  for (const std::optional<Atom>& atom : question.variables) define(atom);
  for (std::size_t number = 1; number <= question.clauses.size(); ++number) take_in(question.clauses[number]);
}

// A clause that offers ascending ranges of one difference bounds it, and has holes between them.
void Knowledge::take_in(std::span<const Literal> clause) {
  if (clause.size() <= 1) return clause.empty() ? assume_absurd() : assume(clause.front());
  if (std::ranges::any_of(clause, [&](Literal own) { return own < 0 || !variables_[own].atom; })) return;
  const std::uint32_t side = variables_[clause.front()].side;
  const auto atom = [&](std::size_t index) -> const Atom& { return *variables_[clause[index]].atom; };
  for (std::size_t index = 1; index < clause.size(); ++index) {
    const std::optional<Integer>& below = atom(index - 1).high;
    if (variables_[clause[index]].side != side || !below || atom(index).low <= below) return;
    if (atom(index - 1).low > below || (atom(index).high && atom(index).high < atom(index).low)) return;
  }
  for (std::size_t index = 1; index < clause.size(); ++index)
    add_hole(side, {*atom(index - 1).high + 1, *atom(index).low - 1});
  if (atom(0).low) lower(side ^ 1, -*atom(0).low);
  if (atom(clause.size() - 1).high) lower(side, *atom(clause.size() - 1).high);
}

std::optional<std::uint32_t> Knowledge::find_side(Point from, Point to) const {
  const auto found = pairs_.find(hash_of_pair(from, to), [&](std::uint32_t side) {
    return sides_[side].from == std::min(from, to) && sides_[side].to == std::max(from, to);
  });
  return found ? std::optional(*found + (from > to ? 1 : 0)) : std::nullopt;
}

std::uint32_t Knowledge::side_of(Point from, Point to) {
  if (const auto found = find_side(from, to)) return *found;
  pairs_.find_or_add(hash_of_pair(from, to), sides_.size(), [](std::uint32_t /*other*/) { return false; });
  const std::optional<Integer> most = from == to ? std::optional<Integer>(0) : std::nullopt;
  sides_.push_back({std::min(from, to), std::max(from, to), most});
  sides_.push_back({std::max(from, to), std::min(from, to), most});
  return sides_.size() - (from > to ? 1 : 2);
}

std::optional<Integer> Knowledge::most(Point from, Point to) const {
  if (const auto side = find_side(from, to)) return sides_[*side].most;
  return from == to ? std::optional<Integer>(0) : std::nullopt;
}

std::vector<Range> Knowledge::possible(Point from, Point to, Range range) const {
  if (const auto high = most(from, to)) range.high = std::min(range.high, *high);
  if (const auto low = most(to, from)) range.low = std::max(range.low, -*low);
  const auto side = find_side(from, to);
  return side ? sides_[*side].holes.outside(range) : Cells().outside(range);
}

// An odd cell c is the strict bound (c + 1) / 2. Among half ticks it is the closed bound c / 2.
bool Knowledge::is_negative(const Integer& sum, std::int64_t odd) const {
  return grain_ == Grain::any && odd > 0 ? sum + odd <= 0 : sum < 0;
}

void Knowledge::lower(std::uint32_t side, Integer most) {
  Side& own = sides_[side];
  if (grain_ == Grain::ticks && most.is_odd()) most = most - 1;
  if (!own.holes.ranges().empty()) most = own.holes.last_outside(most);
  if (own.most && *own.most <= most) return;
  if (const auto& back = sides_[side ^ 1].most; back && *back + most < 0) is_absurd_ = true;
  if (depth_ > 0) lowered_.emplace_back(side, std::move(own.most));
  own.most = std::move(most);
}

// Holes are never taken back.
void Knowledge::add_hole(std::uint32_t side, const Range& hole) {
  for (auto [own, cells] : {std::pair(side, hole), std::pair(side ^ 1, Range{-hole.high, -hole.low})}) {
    if (grain_ == Grain::ticks && !cells.low.is_odd()) cells.low = cells.low - 1;
    sides_[own].holes.add(cells);
    if (sides_[own].most) lower(own, *sides_[own].most);
  }
}

void Knowledge::define(const std::optional<Atom>& atom) {
  variables_.push_back({atom, atom ? side_of(atom->from, atom->to) : 0});
}

void Knowledge::attach(Literal literal, const Bound& bound) {
  Variable& variable = variables_[std::abs(literal)];
  variable.attached.push_back({literal, side_of(bound.from, bound.to), bound.most});
  if (variable.truth * literal > 0) assume(bound);
}

void Knowledge::assume(Literal literal) {
  Variable& variable = variables_[std::abs(literal)];
  if (variable.truth * literal < 0) is_absurd_ = true;
  if (variable.truth != 0) return;
  variable.truth = literal > 0 ? 1 : -1;
  if (depth_ > 0) set_.push_back(std::abs(literal));
  for (const Attached& own : variable.attached) {
    if (own.literal == literal) lower(own.side, own.most);
  }
  if (!variable.atom) return;
  const auto& [from, to, low, high] = *variable.atom;
  if (literal > 0) {
    if (high) lower(variable.side, *high);
    if (low) lower(variable.side ^ 1, -*low);
  } else if (low && high) {
    if (depth_ == 0 && *low <= *high) add_hole(variable.side, {*low, *high});
  } else if (low || high) {
    high ? lower(variable.side ^ 1, -*high - 1) : lower(variable.side, *low - 1);
  } else {
    is_absurd_ = true;
  }
}

bool Knowledge::propagate(std::span<const Literal> clause) {
  const auto is_open = [&](Literal own) { return variables_[std::abs(own)].truth * own >= 0; };
  const bool is_plain = std::ranges::count_if(clause, is_open) <= 1;
  Literal only = 0;
  for (const Literal own : clause) {
    if (own == only || !is_open(own) || (!is_plain && refutes([&] { assume(own); }))) continue;
    if (std::exchange(only, own) != 0) return false;
  }
  only == 0 ? assume_absurd() : assume(only);
  return true;
}

}  // namespace taut::verify
