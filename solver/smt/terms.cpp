#include "smt/terms.h"

#include <unordered_map>
#include <unordered_set>

#include "base/time.h"

namespace taut::smt {

Truth Terms::intern(Node node) {
  const auto [place, is_new] = known_.try_emplace(std::move(node), Truth::positive(search::Variable(nodes_.size())));
  if (is_new) nodes_.push_back(&place->first);
  return place->second;
}

Truth Terms::new_boolean() {
  return intern({.kind = Node::Kind::variable, .from = static_cast<std::uint32_t>(nodes_.size())});
}

Truth Terms::all(std::vector<Truth> operands) {
  std::ranges::sort(operands);
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  std::erase(operands, kTrue);
  const auto clash = [](Truth a, Truth b) { return a == ~b; };
  if (std::ranges::count(operands, ~kTrue) > 0 || std::ranges::adjacent_find(operands, clash) != operands.end())
    return ~kTrue;
  return operands.size() == 1 ? operands.front() : intern({Node::Kind::all, std::move(operands)});
}

Truth Terms::any(std::vector<Truth> operands) {
  for (Truth& operand : operands) operand = ~operand;
  return ~all(std::move(operands));
}

Truth Terms::differ(Truth a, Truth b) {
  if (a > b) return differ(b, a);
  if (a.is_negated()) return ~differ(~a, b);
  if (b.is_negated()) return ~differ(a, ~b);
  if (a == b) return ~kTrue;
  return a == kTrue ? ~b : intern({Node::Kind::differ, {a, b}});
}

Truth Terms::choose(Truth condition, Truth then, Truth otherwise) {
  if (then == otherwise) return then;
  if (std::min({condition, then, otherwise}) <= ~kTrue)
    return any({all({condition, then}), all({~condition, otherwise})});
  return intern({Node::Kind::choose, {condition, then, otherwise}});
}

Truth Terms::bound(Pair pair, const Rational& limit, bool is_strict) {
  if (pair.from > pair.to) return ~bound(pair.reversed(), -limit, !is_strict);
  const Whole too_large(static_cast<std::int64_t>(power_of_ten(kTimeDigits)));
  if (abs(limit.numerator()) >= too_large || limit.denominator() >= too_large) throw std::overflow_error("a bound");
  return intern({is_strict ? Node::Kind::below : Node::Kind::at_most,
                 {},
                 pair.from,
                 pair.to,
                 static_cast<std::int64_t>(limit.numerator()),
                 static_cast<std::int64_t>(limit.denominator())});
}

std::vector<std::uint32_t> Terms::nodes_under(std::span<const Truth> roots) const {
  std::unordered_set<std::uint32_t> seen;
  std::vector<std::uint32_t> found;
  const auto add = [&](std::span<const Truth> terms) {
    for (const Truth term : terms) {
      if (seen.insert(term.variable()).second) found.push_back(term.variable());
    }
  };
  add(roots);
  for (std::size_t next = 0; next < found.size();) add(nodes_[found[next++]]->operands);
  std::ranges::sort(found);
  return found;
}

std::vector<bool> Terms::evaluate(std::span<const Truth> roots, const Valuation& valuation) const {
  std::unordered_map<std::uint32_t, bool> values;
  const auto holds = [&](Truth term) { return values.at(term.variable()) != term.is_negated(); };
  const auto value_of = [&](std::uint32_t id) {
    const auto& [kind, operands, from, to, numerator, denominator] = *nodes_[id];
    if (kind == Node::Kind::variable) return valuation.booleans.contains(id) && valuation.booleans.at(id);
    if (kind == Node::Kind::all) return std::ranges::all_of(operands, holds);
    if (kind == Node::Kind::differ) return holds(operands[0]) != holds(operands[1]);
    if (kind == Node::Kind::choose) return holds(operands[holds(operands[0]) ? 1 : 2]);
    const Rational difference = valuation.of(to) - valuation.of(from);
    const Rational limit(numerator, denominator);
    return difference < limit || (kind == Node::Kind::at_most && difference == limit);
  };
  for (const std::uint32_t id : nodes_under(roots)) values.emplace(id, value_of(id));
  std::vector<bool> result;
  std::ranges::transform(roots, std::back_inserter(result), holds);
  return result;
}

}  // namespace taut::smt
