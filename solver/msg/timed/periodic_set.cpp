#include "msg/timed/periodic_set.h"

namespace taut::msg {
namespace {

Interval later_by(Interval piece, Ticks by) {
  const auto move = [&](Cut end) { return end.finite() ? Cut::beside(end.value() + by, end.is_above()) : end; };
  return {move(piece.low), move(piece.high)};
}

// The first of the pieces from which on each is that `count` pieces later, moved by one length.
std::size_t repeats_from(std::span<const Interval> pieces, std::size_t count, Ticks length) {
  std::size_t first = pieces.size() - count;
  while (first > 0 && later_by(pieces[first - 1], length) == pieces[first - 1 + count]) --first;
  return first;
}

}  // namespace

IntervalSet moved(const IntervalSet& set, Ticks by) {
  std::vector<Interval> pieces;
  for (const Interval piece : set.pieces()) pieces.push_back(later_by(piece, by));
  return IntervalSet(std::move(pieces));
}

std::optional<PeriodicSet> PeriodicSet::simplest_within(const IntervalSet& set) const {
  constexpr Int128 kMostPieces = 100'000;
  if (!period || period->pattern.empty()) return PeriodicSet{head & set};
  const auto& [pattern, length] = *period;
  // Beyond every finite end, the values repeat. A few periods from there show how.
  const Ticks settled =
      1 + std::max({largest_end(head.pieces()), largest_end(pattern.pieces()), largest_end(set.pieces())});
  const Int128 horizon = settled + (Int128{4} * length);
  const Int128 copies = 1 + ((horizon + largest_end(pattern.pieces())) / length);
  if (copies * pattern.pieces().size() > kMostPieces || horizon > kMaxTicks / 4) return std::nullopt;
  std::vector<Interval> all(head.pieces().begin(), head.pieces().end());
  for (Ticks copy = 0; copy < copies; ++copy) {
    for (const Interval piece : pattern.pieces()) all.push_back(later_by(piece, copy * length));
  }
  const Interval tail{Cut::below(settled), Cut::below(static_cast<Ticks>(horizon))};
  const IntervalSet values = IntervalSet(std::move(all)) & set & Interval::up_to(tail.high);
  if (!values.meets(tail)) return PeriodicSet{values};
  if (values.covers(tail)) return PeriodicSet{values | Interval::at_least(settled)};

  // The horizon may have cut the last piece.
  const std::span<const Interval> pieces = values.pieces().first(values.pieces().size() - 1);
  for (std::size_t count = 1; count < pieces.size(); ++count) {
    const Ticks step = pieces.back().high.value() - pieces[pieces.size() - 1 - count].high.value();
    if (step == 0 || length % step != 0) continue;
    const std::size_t first = repeats_from(pieces, count, step);
    if (pieces[first].low > Cut::below(settled + length)) continue;
    return PeriodicSet{IntervalSet(pieces.first(first)), {{IntervalSet(pieces.subspan(first, count)), step}}};
  }
  return std::nullopt;
}

}  // namespace taut::msg
