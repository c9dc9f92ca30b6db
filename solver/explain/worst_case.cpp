#include "explain/worst_case.h"

#include "explain/examples.h"

namespace taut::explain {
namespace {

constexpr Int128 kTenths = 10;

evidence::WorstCase case_at(const IntervalSet& values, Cut end, Int128 distance, bool is_met) {
  return {is_met, at_end(values, end), kTenths * end.value(), kTenths * distance,
          values.covers(Interval::closed(end.value(), end.value()))};
}

// `part` is one interval of values, inside a gap of the required set.
evidence::WorstCase furthest_in(Interval part, Interval gap) {
  const bool looks_up = gap.low.finite();
  if (!gap.low.finite() || !gap.high.finite()) {
    const Cut end = looks_up ? part.high : part.low;
    const Cut border = looks_up ? gap.low : gap.high;
    if (!end.finite() || !border.finite()) return {false, part};
    return case_at(part, end, magnitude(Int128{end.value()} - border.value()), false);
  }
  const Ticks twice_middle = gap.low.value() + gap.high.value();
  if (2 * part.high.value() <= twice_middle)
    return case_at(part, part.high, part.high.value() - gap.low.value(), false);
  if (2 * part.low.value() >= twice_middle) return case_at(part, part.low, gap.high.value() - part.low.value(), false);
  return {false, part & Interval::closed(twice_middle >> 1, (twice_middle + 1) >> 1), kTenths / 2 * twice_middle,
          kTenths / 2 * (gap.high.value() - gap.low.value())};
}

evidence::WorstCase worst_among(const IntervalSet& values, const IntervalSet& required) {
  std::vector<evidence::WorstCase> cases;
  for (const IntervalSet gaps = required.complement(); const Interval gap : gaps.pieces()) {
    for (const IntervalSet outside = values & gap; const Interval part : outside.pieces())
      cases.push_back(furthest_in(part, gap));
  }
  if (!cases.empty()) {
    return std::ranges::max(cases, {}, [](const evidence::WorstCase& worst) {
      return std::tuple(!worst.distance, worst.distance, worst.is_reached);
    });
  }
  for (const Interval piece : required.pieces()) {
    const IntervalSet inside = values & piece;
    if (inside.empty()) continue;
    const auto [low, high] = inside.hull();
    if (piece.high.finite()) cases.push_back(case_at(inside, high, piece.high.value() - high.value(), true));
    if (piece.low.finite() && (piece.low != Cut::below(0) || !piece.high.finite()))
      cases.push_back(case_at(inside, low, low.value() - piece.low.value(), true));
  }
  return cases.empty() ? evidence::WorstCase() : std::ranges::min(cases, {}, &evidence::WorstCase::distance);
}

}  // namespace

evidence::WorstCase worst_case(const IntervalSet& values, const IntervalSet& required) {
  TAUT_ASSERT(!values.empty());
  evidence::WorstCase worst = worst_among(values, required);
  if (worst.around.empty()) return worst;
  const auto [least, greatest] = values.hull();
  const auto is_at = [&](Cut end) { return end.finite() ? worst.value == kTenths * end.value() : !worst.value; };
  if (is_at(least) && worst.around.hull().low == least) worst.is_greatest = false;
  if (is_at(greatest) && worst.around.hull().high == greatest) worst.is_greatest = true;
  return worst;
}

}  // namespace taut::explain
