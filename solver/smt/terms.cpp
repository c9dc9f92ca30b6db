#include "smt/terms.h"

#include "base/time.h"

namespace taut::smt {

namespace {

// Whether a / b is below c / d, or equal. The denominators are positive.
std::strong_ordering compare_fractions(Int128 a, Int128 b, std::int64_t c, std::int64_t d) {
  Int128 left = 0;
  Int128 right = 0;
  if (!__builtin_mul_overflow(a, d, &left) && !__builtin_mul_overflow(b, c, &right)) return left <=> right;
  using Wide = boost::multiprecision::int256_t;
  return (Wide(a) * d).compare(Wide(b) * c) <=> 0;
}

}  // namespace

Truth Terms::append(Node node, std::span<const Truth> operands) {
  if (!node.is_bound()) {
    node.from = operands_.size();
    operands_.insert(operands_.end(), operands.begin(), operands.end());
    node.to = operands_.size();
  }
  nodes_.push_back(node);
  return Truth::positive(search::Variable(nodes_.size() - 1));
}

Truth Terms::intern(Node node, std::span<const Truth> operands) {
  std::uint64_t hash = mixed(mixed(mixed(static_cast<std::uint64_t>(node.kind), node.from), node.to), node.numerator);
  for (const Truth operand : operands) hash = mixed(hash, operand.code());
  const auto fields = [](const Node& own) { return std::tie(own.from, own.to, own.numerator, own.denominator); };
  const std::uint32_t id = known_.find_or_add(mixed(hash, node.denominator), nodes_.size(), [&](std::uint32_t known) {
    return nodes_[known].kind == node.kind && (node.is_bound() ? fields(nodes_[known]) == fields(node)
                                                               : std::ranges::equal(this->operands(known), operands));
  });
  return id == nodes_.size() ? append(node, operands) : Truth::positive(search::Variable(id));
}

Truth Terms::new_boolean() { return append({Node::Kind::variable}, {}); }

Truth Terms::all(Truths operands, Use use) {
  std::sort(operands.begin(), operands.end());
  operands.erase(std::unique(operands.begin(), operands.end()), operands.end());
  if (!operands.empty() && operands.front() == kTrue) operands.erase(operands.begin());
  const auto clash = [](Truth a, Truth b) { return a == ~b; };
  if ((!operands.empty() && operands.front() == ~kTrue) ||
      std::adjacent_find(operands.begin(), operands.end(), clash) != operands.end())
    return ~kTrue;
  if (operands.size() <= 1) return operands.empty() ? kTrue : operands.front();
  const std::span<const Truth> kept(operands.data(), operands.size());
  return use == Use::once ? append({}, kept) : intern({}, kept);
}

Truth Terms::any(Truths operands, Use use) {
  for (Truth& operand : operands) operand = ~operand;
  return ~all(std::move(operands), use);
}

Truth Terms::differ(Truth a, Truth b) {
  if (a > b) return differ(b, a);
  if (a.is_negated()) return ~differ(~a, b);
  if (b.is_negated()) return ~differ(a, ~b);
  if (a == b) return ~kTrue;
  return a == kTrue ? ~b : intern({Node::Kind::differ}, std::array{a, b});
}

Truth Terms::choose(Truth condition, Truth then, Truth otherwise) {
  if (then == otherwise) return then;
  if (std::min({condition, then, otherwise}) <= ~kTrue)
    return any({all({condition, then}), all({~condition, otherwise})});
  return intern({Node::Kind::choose}, std::array{condition, then, otherwise});
}

Truth Terms::bound(Pair pair, const Rational& limit, bool is_strict) {
  if (pair.from > pair.to) return ~bound(pair.reversed(), -limit, !is_strict);
  const Whole large(power_of_ten(kTimeDigits));
  if (abs(limit.numerator()) < large && limit.denominator() < large) {
    return bound(pair, static_cast<std::int64_t>(limit.numerator()), static_cast<std::int64_t>(limit.denominator()),
                 is_strict);
  }
  const auto [known, is_new] = large_places_.try_emplace(limit, large_limits_.size());
  if (is_new) large_limits_.push_back(limit);
  return bound(pair, known->second, 0, is_strict);
}

Rational Terms::limit_of(const Node& bound) const {
  return bound.denominator == 0 ? large_limits_[bound.numerator] : Rational(bound.numerator, bound.denominator);
}

Truth Terms::bound(Pair pair, std::int64_t numerator, std::int64_t denominator, bool is_strict) {
  if (pair.from > pair.to) return ~bound(pair.reversed(), -numerator, denominator, !is_strict);
  return intern({is_strict ? Node::Kind::below : Node::Kind::at_most, pair.from, pair.to, numerator, denominator});
}

std::vector<std::uint32_t> Terms::nodes_under(std::span<const Truth> roots) const {
  std::vector<std::uint8_t> is_under(nodes_.size());
  for (const Truth root : roots) is_under[root.variable()] = 1;
  std::vector<std::uint32_t> found;
  found.reserve(nodes_.size());
  for (std::uint32_t id = nodes_.size(); id-- > 0;) {
    if (is_under[id] == 0) continue;
    found.push_back(id);
    for (const Truth operand : operands(id)) is_under[operand.variable()] = 1;
  }
  std::ranges::reverse(found);
  return found;
}

std::vector<bool> Terms::evaluate(std::span<const Truth> roots, const Valuation& valuation) const {
  // A model is printed one constant at a time, and a pass over all nodes for each would take quadratic time.
  if (roots.size() == 1 && !nodes_[roots[0].variable()].is_bound() && operands(roots[0].variable()).empty()) {
    const search::Variable id = roots[0].variable();
    const bool value = id == kTrue.variable() || (id < valuation.booleans.size() && valuation.booleans[id]);
    return {value != roots[0].is_negated()};
  }
  std::vector<bool> values(nodes_.size());
  const auto holds = [&](Truth term) { return values[term.variable()] != term.is_negated(); };
  const auto value_of = [&](std::uint32_t id) -> bool {
    const auto& [kind, from, to, numerator, denominator] = nodes_[id];
    const std::span<const Truth> operands = this->operands(id);
    if (kind == Node::Kind::variable) return id < valuation.booleans.size() && valuation.booleans[id];
    if (kind == Node::Kind::all) return std::ranges::all_of(operands, holds);
    if (kind == Node::Kind::differ) return holds(operands[0]) != holds(operands[1]);
    if (kind == Node::Kind::choose) return holds(operands[holds(operands[0]) ? 1 : 2]);
    if (denominator == 0 || !valuation.large.empty()) {
      const Rational excess = valuation.of(to) - valuation.of(from) - limit_of(nodes_[id]);
      return excess.numerator() < (kind == Node::Kind::at_most ? 1 : 0);
    }
    const auto order = compare_fractions(valuation.numerator_of(to) - valuation.numerator_of(from),
                                         valuation.denominator, numerator, denominator);
    return kind == Node::Kind::at_most ? std::is_lteq(order) : std::is_lt(order);
  };
  for (const std::uint32_t id : nodes_under(roots)) values[id] = value_of(id);
  std::vector<bool> result;
  std::ranges::transform(roots, std::back_inserter(result), holds);
  return result;
}

}  // namespace taut::smt
