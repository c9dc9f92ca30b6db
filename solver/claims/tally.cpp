#include "claims/tally.h"

#include "claims/questions.h"

namespace taut::claims {

using Kind = verify::Conclusion::Kind;

std::optional<verify::Conclusion> Tally::conclude(const verify::Question& question) {
  const bool has_ended = lines_.next() == "verdict";
  lines_.again();
  verify::Conclusion conclusion = has_ended ? verify::Conclusion() : verify::check_section(question, lines_);
  kinds_.insert(conclusion.kind);
  return has_ended ? std::nullopt : std::optional(std::move(conclusion));
}

bool Tally::take(const verify::Question& question) { return conclude(question).has_value(); }

// The proof states the values, and they must be both all that it leaves possible and no more than it shows.
IntervalSet Tally::exact_values(const verify::Conclusion::Values& found, const verify::Integer& horizon) {
  lines_.require(lines_.next() == "values", "the values of a target are missing");
  verify::Cells stated;
  while (!lines_.at_end()) {
    const verify::Integer low = lines_.end().value_or(-horizon);
    stated.add({low, lines_.end().value_or(horizon)});
  }
  lines_.require(stated.ranges() == found.possible.ranges(), "these are not the values that the steps leave possible");
  lines_.require(found.has_all, "some of these values have no witness");
  const auto cut_below = [&](const verify::Integer& cell) {
    lines_.require(cell < 2 * kMaxTicks && cell > -2 * kMaxTicks, "these values are too large to be printed");
    return Cut::beside(static_cast<Ticks>(cell.whole()) >> 1, cell.is_odd());
  };
  IntervalSet set;
  for (const auto& [low, high] : stated.ranges()) {
    set.add({low == -horizon ? Cut::minus_infinity() : cut_below(low),
             high == horizon ? Cut::infinity() : cut_below(high + 1)});
  }
  return set;
}

bool Tally::take(const Posed& posed) {
  const std::optional<verify::Conclusion> conclusion = conclude(question_of(posed.network, posed.targets));
  if (!conclusion) return false;
  if (claim_ == Claim::requirements) judged_.insert(posed.sets.begin(), posed.sets.end());
  for (std::size_t target = 0; target < conclusion->targets.size(); ++target) {
    const verify::Conclusion::Values& found = conclusion->targets[target];
    if (claim_ == Claim::requirements) {
      timed_.insert(posed.sets[target]);
      is_violated_ = is_violated_ || found.has_some;
      may_be_violated_ = may_be_violated_ || !found.possible.ranges().empty();
    } else if (target < posed.sets.size()) {
      IntervalSet& known = values[posed.sets[target]];
      known = known | exact_values(found, conclusion->horizon);
    } else {
      pairs.emplace_back(posed.pairs[target - posed.sets.size()]).values = exact_values(found, conclusion->horizon);
    }
  }
  return true;
}

Verdict Tally::verdict(const std::vector<Written>& written) const {
  if (is_violated_ || (claim_ == Claim::consistent && kinds_.contains(Kind::refuted))) return Verdict::fails;
  if (claim_ == Claim::weakly_consistent && kinds_.contains(Kind::solved)) return Verdict::holds;
  if (kinds_.contains(Kind::open)) return Verdict::unknown;
  if (claim_ != Claim::requirements) return kinds_.contains(Kind::solved) ? Verdict::holds : Verdict::fails;
  // A requirement that no timing comes to fails, and does not hold for want of a violation.
  Verdict all = may_be_violated_ ? Verdict::unknown : Verdict::holds;
  for (const WrittenId id : judged_) {
    if (!timed_.contains(id)) all = worse(all, written[id].is_requirement() ? Verdict::fails : Verdict::unknown);
  }
  return all;
}

}  // namespace taut::claims
