#include "smt/encoding.h"

#include <numeric>
#include <ranges>

#include "dbm/federation.h"

namespace taut::smt {
namespace {

// The bounds that follow from each of the alternatives that has a solution.
std::vector<Edge> common_edges(std::size_t points, std::span<const std::vector<Edge>> alternatives) {
  std::optional<dbm::Zone> hull;
  for (const std::vector<Edge>& edges : alternatives) {
    dbm::Zone zone(points);
    for (const Edge edge : edges) zone.restrict(edge);
    if (zone.close_plainly()) hull = hull ? dbm::hull_of(*hull, zone) : zone;
  }
  return hull ? hull->essential_edges() : std::vector<Edge>();
}

}  // namespace

Encoding::Encoding(const Terms& terms, std::span<const Truth> asserted, Domain domain, std::size_t spare,
                   std::span<const Truth> later, Proving* proving)
    : terms_(terms),
      domain_(domain),
      proving_(proving),
      points_(terms.points()),
      longest_(terms.points()),
      literals_(terms.size()),
      visits_(2 * terms.size()) {
  point_of(kOrigin);
  const std::vector<std::uint32_t> nodes = terms.nodes_under(asserted);
  is_large_ = !find_scale(nodes) || (!later.empty() && !find_scale(terms.nodes_under(later))) ||
              !std::ranges::all_of(nodes, [&](std::uint32_t id) { return admit(terms[id]); });
  most_points_ = formula_.points() + spare;
  std::vector<Truth> conjuncts;
  add_conjuncts(asserted, conjuncts);
  // A clause excludes that all of its terms hold.
  std::vector<Truth> excluded;
  std::vector<std::pair<Truth, std::size_t>> ends;
  for (const Truth term : conjuncts) {
    if (terms[term.variable()].is_bound() && !is_large_) {
      formula_.add_fact(edge_of(term));
      continue;
    }
    // Nearly every clause is flat.
    const bool is_clause = is_conjunction(~term);
    const std::span<const Truth> operands = terms.operands(term.variable());
    if (is_clause && std::ranges::none_of(operands, [&](Truth own) { return is_conjunction(own); })) {
      for (const Truth operand : operands) excluded.push_back(operand);
    } else {
      add_conjuncts(std::array{~term}, excluded);
    }
    ends.emplace_back(term, excluded.size());
  }
  const std::vector<std::uint32_t> defined = terms.nodes_under(excluded);
  formula_.reserve(defined.size(), excluded.size());
  for (const std::uint32_t id : defined) define(id);
  for (std::size_t begin = 0; const auto& [whole, end] : ends) {
    const std::span<const Truth> own(excluded.data() + std::exchange(begin, end), excluded.data() + end);
    clause_.clear();
    for (const Truth term : own) clause_.push_back(literal_of(~term));
    formula_.add_clause(clause_);
    if (proving_ != nullptr) proving_->note_clause(whole);
    if (!is_large_) add_common_bounds(own);
  }
  if (is_large_) return;
  formula_.fuse_alternatives(proving_ != nullptr ? &proving_->origins.fused : nullptr);
  for (const std::uint32_t id : nodes) {
    if (terms[id].is_bound()) literals_[id] = search::Literal();
  }
}

std::optional<search::Literal> Encoding::add(Truth term) {
  points_.resize(terms_.points());
  longest_.resize(terms_.points());
  literals_.resize(terms_.size());
  visits_.resize(2 * terms_.size());
  ++visit_;
  std::vector<std::uint32_t> nodes;
  for (todo_.assign(1, term); !todo_.empty();) {
    const search::Variable id = todo_.back().variable();
    todo_.pop_back();
    if (literals_[id].valid() || std::exchange(visits_[Truth::positive(id).code()], visit_) == visit_) continue;
    if (!admit(terms_[id])) return std::nullopt;
    nodes.push_back(id);
    todo_.insert(todo_.end(), terms_.operands(id).begin(), terms_.operands(id).end());
  }
  std::ranges::sort(nodes);
  for (const std::uint32_t id : nodes) define(id);
  return literal_of(term);
}

PointId Encoding::point_of(std::uint32_t number) {
  if (points_[number].valid()) return points_[number];
  if (proving_ != nullptr) proving_->note_point(number);
  return points_[number] = formula_.add_point();
}

Valuation Encoding::valuation(const search::Solution& solution) const {
  Valuation result{std::vector<bool>(literals_.size()), {}, weights().of(Cut::above(scale_))};
  for (std::size_t id = 0; id < literals_.size(); ++id)
    result.booleans[id] = literals_[id].valid() && solution.truths[literals_[id].variable()];
  for (const PointId point : points_)
    result.numerators.push_back(point.valid() ? solution.times[point] - solution.times[points_[kOrigin]] : 0);
  return result;
}

bool Encoding::find_scale(std::span<const std::uint32_t> nodes) {
  for (const std::uint32_t id : nodes) {
    const Ticks denominator = domain_ == Domain::reals ? terms_[id].denominator : 1;
    if (denominator <= 1) continue;
    const Int128 multiple = Int128{scale_} / std::gcd(scale_, denominator) * denominator;
    if (multiple >= kMaxTicks) return false;
    scale_ = static_cast<Ticks>(multiple);
  }
  return true;
}

// Gives a bound its points, unless it does not fit. A simple path passes each point once.
bool Encoding::admit(const Node& node) {
  if (!node.is_bound()) return true;
  if (node.denominator != 1 && (node.denominator == 0 || (domain_ == Domain::reals && scale_ % node.denominator != 0)))
    return false;
  const Int128 scaled = Int128{magnitude(node.numerator)} * scale_;
  const Int128 length = 1 + (node.denominator == 1 ? scaled : scaled / node.denominator);
  for (const std::uint32_t number : {node.from, node.to}) {
    point_of(number);
    if (length <= longest_[number]) continue;
    extent_ += length - longest_[number];
    if (extent_ >= kMaxTicks) return false;
    longest_[number] = static_cast<Ticks>(length);
  }
  return formula_.points() <= most_points_;
}

Edge Encoding::edge_of(Truth bound) const {
  const Node& node = terms_[bound.variable()];
  const bool is_strict = node.kind == Node::Kind::below;
  Edge edge{points_[node.from], points_[node.to]};
  if (domain_ == Domain::reals) {
    edge.bound = Cut::beside(node.numerator * (scale_ / node.denominator), !is_strict);
  } else {
    const auto [quotient, rest] = std::div(node.numerator - (is_strict ? 1 : 0), node.denominator);
    edge.bound = Cut::above(quotient - (rest < 0 ? 1 : 0));
  }
  if (!bound.is_negated()) return edge;
  // Among integers no bound is strict, and sums of strict ones would be too weak.
  return domain_ == Domain::reals ? edge.negated() : Edge{edge.to, edge.from, Cut::above(-edge.bound.value() - 1)};
}

void Encoding::add_conjuncts(std::span<const Truth> roots, std::vector<Truth>& found) {
  ++visit_;
  for (todo_.assign(roots.rbegin(), roots.rend()); !todo_.empty();) {
    const Truth term = todo_.back();
    todo_.pop_back();
    if (std::exchange(visits_[term.code()], visit_) == visit_) continue;
    if (is_conjunction(term)) {
      for (const Truth operand : terms_.operands(term.variable()) | std::views::reverse) todo_.push_back(operand);
    } else {
      found.push_back(term);
    }
  }
}

// A bound that follows from each alternative of a clause is a fact (constructive disjunction). The search has no atom
// for it, and would otherwise find it again under every combination of the choices around.
void Encoding::add_common_bounds(std::span<const Truth> excluded) {
  constexpr std::size_t kMostPoints = 48;
  if (excluded.size() < 2 || std::ranges::none_of(excluded, [&](Truth term) { return is_conjunction(~term); })) return;
  std::vector<PointId> points;
  std::vector<std::vector<Edge>> alternatives;
  const auto place_of = [&](PointId point) {
    if (std::ranges::count(points, point) == 0) points.push_back(point);
    return PointId(std::ranges::find(points, point) - points.begin());
  };
  for (const Truth term : excluded) {
    std::vector<Edge>& edges = alternatives.emplace_back();
    const std::array only{~term};
    for (const Truth part : is_conjunction(~term) ? terms_.operands(term.variable()) : std::span<const Truth>(only)) {
      if (!terms_[part.variable()].is_bound()) continue;
      const Edge edge = edge_of(part);
      edges.push_back({place_of(edge.from), place_of(edge.to), edge.bound});
      if (points.size() > kMostPoints) return;
    }
    if (edges.empty()) return;
  }
  for (const Edge edge : common_edges(points.size(), alternatives)) {
    formula_.add_fact({points[edge.from], points[edge.to], edge.bound});
    if (proving_ != nullptr) proving_->add_common_bound(edge, excluded, alternatives, points, weights());
  }
}

void Encoding::define(std::uint32_t id) {
  const Node& node = terms_[id];
  const search::Literal self = literals_[id] = node.is_bound() && !is_large_
                                                   ? formula_.atom(edge_of(Truth::positive(search::Variable(id))))
                                                   : formula_.boolean();
  if (proving_ != nullptr && (is_large_ || !node.is_bound())) proving_->note_gate(id, self);
  std::vector<search::Literal>& nots = clause_;
  nots.clear();
  for (const Truth operand : terms_.operands(id)) nots.push_back(literal_of(~operand));
  if (node.kind == Node::Kind::all) {
    for (const search::Literal fails : nots) formula_.add_clause({~self, ~fails});
    nots.push_back(self);
    formula_.add_clause(nots);
  } else if (!nots.empty()) {
    // Two terms differ if the first chooses between the second's negation and the second.
    if (node.kind == Node::Kind::differ) nots.insert(nots.begin() + 1, ~nots[1]);
    formula_.add_clause({nots[0], nots[1], self});
    formula_.add_clause({nots[0], ~nots[1], ~self});
    formula_.add_clause({~nots[0], nots[2], self});
    formula_.add_clause({~nots[0], ~nots[2], ~self});
  }
}

}  // namespace taut::smt
