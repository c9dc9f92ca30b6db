#include "tcsp/requirements.h"

#include <fmt/format.h>

namespace taut {
namespace {

constexpr Int128 kTenths = 10;

WorstCase case_at(const IntervalSet& values, Cut end, Int128 distance, bool is_met) {
  return {is_met, at_end(values, end), kTenths * end.value(), kTenths * distance,
          values.covers(Interval::closed(end.value(), end.value()))};
}

// `part` is one interval of values, inside a gap of the required set.
WorstCase furthest_in(Interval part, Interval gap) {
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

class Judge {
 public:
  Judge(const Naming& naming, Control& control) : naming_(naming), scale_(naming.bounds.scale), control_(control) {}

  // Nothing if the observations do not decide it.
  std::optional<Answer> judge(WrittenId id, const Observed& observed, Observer& observer) {
    const IntervalSet& required = naming_.bounds.sets[id];
    const bool is_met = (observed.possible[id] - required).empty();
    if (!is_met && (observed.certain[id] - required).empty()) return std::nullopt;
    const IntervalSet& values = is_met ? observed.possible[id] : observed.certain[id];
    Evidence evidence{.kind = "met", .message = "met, but only because no timing has these events"};
    if (!values.empty()) {
      const WorstCase worst = worst_case(values, required);
      if (!is_met && ++schedules_ <= kMostSchedules) evidence = show_violation(id, worst, values - required, observer);
      describe(worst, observed.certain[id] == observed.possible[id], values, evidence);
    }
    const Written& item = naming_.written[id];
    evidence.places = {{item.position, fmt::format("{} must be in {}", item.name, scale_.readable(required))}};
    return Answer::with(is_met ? Verdict::holds : Verdict::fails, std::move(evidence));
  }

 private:
  static constexpr std::size_t kMostSchedules = 40;

  Evidence show_violation(WrittenId id, const WorstCase& worst, const IntervalSet& outside, Observer& observer) {
    for (const IntervalSet* wanted : {&worst.around, &outside}) {
      const std::shared_ptr<const Specimen> specimen = observer.find(id, *wanted);
      if (!specimen) continue;
      Specimen::Sighting sighting = specimen->sight(id, *wanted, naming_, control_).value();
      Evidence evidence = specimen->frame;
      evidence.schedule = std::move(sighting.schedule);
      evidence.figures["shown"] = std::move(sighting.value);
      return evidence;
    }
    return {};
  }

  void describe(const WorstCase& worst, bool is_exact, const IntervalSet& values, Evidence& evidence) const {
    const auto text = [&](Int128 tenths) { return decimal_text(tenths, scale_.exponent() - 1); };
    auto& figures = evidence.figures;
    const std::string sign = worst.is_met ? "" : "-";
    figures["values"] = scale_.text(values);
    figures["margin"] = worst.distance ? text(worst.is_met ? *worst.distance : -*worst.distance) : sign + "inf";
    evidence.kind = worst.is_met ? "met" : "violated";
    evidence.message = evidence.kind + ": ";
    if (!worst.value || !worst.distance) {
      evidence.message += worst.is_met ? "there is no bound to come near" : "nothing bounds this time";
    } else {
      figures["worst"] = text(*worst.value);
      evidence.message += fmt::format(
          "the worst case {} {}, {} {}", worst.is_reached ? "is" : "approaches", scale_.readable(figures["worst"]),
          worst.is_met ? "with a margin of" : "which misses by", scale_.readable(text(*worst.distance)));
      if (!is_exact) evidence.message += worst.is_met ? " or more" : ", and more rounds may be worse";
    }
    if (const auto shown = figures.find("shown"); shown != figures.end()) {
      const bool is_worst = figures.contains("worst") && figures["worst"] == shown->second;
      evidence.message += is_worst ? ", as in this timing" : "; in this timing it is " + scale_.readable(shown->second);
    } else if (!worst.is_met && schedules_ <= kMostSchedules) {
      evidence.message += "; the run is too long to list";
    }
  }

  const Naming& naming_;
  const Scale& scale_;
  Control& control_;
  std::size_t schedules_ = 0;
};

}  // namespace

WorstCase worst_case(const IntervalSet& values, const IntervalSet& required) {
  std::vector<WorstCase> cases;
  for (const IntervalSet gaps = required.complement(); const Interval gap : gaps.pieces()) {
    for (const IntervalSet outside = values & gap; const Interval part : outside.pieces())
      cases.push_back(furthest_in(part, gap));
  }
  if (!cases.empty()) {
    return std::ranges::max(cases, {}, [](const WorstCase& worst) {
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
  return cases.empty() ? WorstCase() : std::ranges::min(cases, {}, &WorstCase::distance);
}

Answer check_requirements(const Naming& naming, const Watch& watch, Control& control) {
  std::vector<WrittenId> all;
  for (std::size_t id = 0; id < naming.written.size(); ++id) {
    if (naming.written[id].is_requirement()) all.emplace_back(id);
  }
  if (all.empty()) return Answer::with(Verdict::holds, {.kind = "met", .message = "the file states no requirement"});
  const std::unique_ptr<Observer> observer = watch(all);
  const Observed observed = observer->observe();
  Judge judge(naming, control);
  Answer answer;
  for (const WrittenId id : all) {
    std::optional<Answer> own = judge.judge(id, observed, *observer);
    // The search may end without the differences that the others keep open.
    if (!own && all.size() > 1) {
      const std::unique_ptr<Observer> alone = watch(std::span(&id, 1));
      own = judge.judge(id, alone->observe(), *alone);
    }
    answer.merge(own ? std::move(*own)
                     : Answer::unknown(Undecided(naming.written[id].position, observed.doubt).what()));
  }
  if (answer.verdict != Verdict::unknown) answer.reason.clear();
  std::ranges::stable_partition(answer.evidence, [](const Evidence& evidence) { return evidence.kind != "met"; });
  return answer;
}

}  // namespace taut
