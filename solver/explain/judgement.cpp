#include "explain/judgement.h"

#include <fmt/format.h>

namespace taut::explain {
namespace {

using Outcome = Judgement::Outcome;

std::string in_tenths(Int128 tenths, const Scale& scale) { return decimal_text(tenths, scale.exponent() - 1); }

// Where loops reach no fixed point, the verdict may be proved by a bound.
bool is_exact(const Judgement& judgement) {
  const IntervalSet& other = judgement.worst.is_met ? judgement.values.certain : judgement.values.possible;
  return !other.empty() && worst_case(other, judgement.required).value == judgement.worst.value;
}

std::string worst_text(const Judgement& judgement, bool is_implied, const Scale& scale) {
  const WorstCase& worst = judgement.worst;
  if (!worst.value || !worst.distance) {
    if (worst.is_met) return "there is no bound to come near";
    return is_implied ? "the stated times alone can take any time" : "nothing bounds this time";
  }
  const std::string value = scale.readable(in_tenths(*worst.value, scale));
  const std::string distance = scale.readable(in_tenths(*worst.distance, scale));
  const bool is_tie = !worst.is_met && *worst.distance == 0 && is_exact(judgement);
  if (is_tie) return fmt::format("the worst case is {}, which ties with an end that is left out", value);
  std::string text;
  if (is_implied) {
    text =
        fmt::format("the stated times alone {} {}, which {} {}{}", worst.is_reached ? "take up to" : "approach", value,
                    worst.is_met ? "leaves" : "is too long by", distance, worst.is_met ? " for other steps" : "");
  } else {
    const char* bound = worst.is_met ? "is no worse than" : "is no better than";
    const char* exactly = worst.is_reached ? "is" : "approaches";
    text = fmt::format("the worst case {} {}, {} {}", is_exact(judgement) ? exactly : bound, value,
                       worst.is_met ? "with a margin of" : "which misses by", distance);
  }
  if (!is_exact(judgement)) text += is_implied ? " (a bound, not the exact figure)" : " or more";
  return text;
}

void add_worst_case(const Judgement& judgement, bool is_implied, const Scale& scale, evidence::Evidence& evidence) {
  const WorstCase& worst = judgement.worst;
  auto& figures = evidence.figures;
  const std::string remark = std::exchange(evidence.message, worst_text(judgement, is_implied, scale));
  if (!is_implied) figures["values"] = scale.text(worst.is_met ? judgement.values.possible : judgement.values.certain);
  if (!is_implied && judgement.values.are_extremes) figures["values_are"] = "extremes";
  if (!is_exact(judgement)) figures["worst_is"] = "bound";
  figures["margin"] = worst.is_met ? "inf" : "-inf";
  if (worst.value && worst.distance) {
    figures["worst"] = in_tenths(*worst.value, scale);
    figures["margin"] = in_tenths(worst.is_met ? *worst.distance : -*worst.distance, scale);
  }
  if (figures.contains("shown") && (!figures.contains("worst") || figures["worst"] != figures["shown"]))
    evidence.message += "; in this timing it is " + scale.readable(figures["shown"]);
  if (!remark.empty()) evidence.message += "; " + remark;
}

evidence::Evidence evidence_for(Judgement judgement, const Written& item, const Scale& scale) {
  evidence::Evidence evidence = std::move(judgement.shown);
  const bool is_implied = !item.is_requirement();
  evidence.kind = judgement.fails() ? "violated" : "met";
  if (judgement.outcome == Outcome::no_path) {
    evidence.message = "no path has both of its events";
  } else if (judgement.outcome == Outcome::no_timing) {
    evidence.message.insert(0, "no timing has its events, since ");
    evidence.figures["margin"] = "-inf";
  } else if (judgement.outcome == Outcome::missed) {
    evidence.message = "its first event can happen, and its second never; `if reached` allows that";
    evidence.sum.clear();
    evidence.figures = {{"margin", "-inf"}};
  } else {
    add_worst_case(judgement, is_implied, scale, evidence);
  }
  evidence.message.insert(0, evidence.kind + ": ");
  if (is_implied) evidence.figures["implied_by"] = item.kind == Written::Kind::timer ? "timer" : "time";
  const std::string demand = is_implied ? "allows " + scale.readable(judgement.required.hull().high.value())
                                        : "must be in " + scale.readable(judgement.required);
  evidence.places.insert(evidence.places.begin(), {item.position, item.name + " " + demand});
  return evidence;
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

// First the violation that misses by most, and last the greatest margin.
std::pair<int, Int128> urgency_of(const Judgement* judgement) {
  const std::optional<Int128>& distance = judgement->worst.distance;
  if (judgement->fails()) return {distance ? 1 : 0, -distance.value_or(0)};
  return {distance ? 2 : 3, distance.value_or(0)};
}

const Judgement* tightest_of(std::span<const Judgement* const> judgements) {
  return judgements.empty() ? nullptr : std::ranges::min(judgements, {}, urgency_of);
}

std::string summary_of(std::span<const Judgement* const> judgements, std::string_view noun, const Scale& scale) {
  const Judgement& tightest = *tightest_of(judgements);
  const auto count = [&](auto test) -> std::size_t { return std::ranges::count_if(judgements, test); };
  const std::size_t failing = count([](const Judgement* own) { return own->fails(); });
  const std::size_t open = count([](const Judgement* own) { return own->outcome == Outcome::undecided; });
  const std::size_t unused = count([](const Judgement* own) { return own->outcome == Outcome::no_path; });
  const std::string all = counted(judgements.size(), noun);
  const std::string distance = scale.readable(in_tenths(tightest.worst.distance.value_or(0), scale));
  const auto share = [&](std::size_t part) {
    return part < judgements.size() ? fmt::format("{} of {}", part, all) : all;
  };
  std::string miss = tightest.worst.distance ? (failing > 1 ? ", by up to " : ", by ") + distance : "";
  if (tightest.worst.distance == 0) miss = ", at a tie";
  if (failing > 0) return share(failing) + " violated" + miss;
  if (open > 0) return share(open) + " undecided";
  return fmt::format("{} met{}{}", all, tightest.worst.distance ? ", least margin " + distance : "",
                     unused > 0 ? fmt::format(", {} on no path", unused) : "");
}

}  // namespace

Judgement Judgement::of(WrittenId written, IntervalSet required, Values values) {
  Judgement judgement{written, std::move(required), Outcome::undecided, std::move(values)};
  const auto& [certain, possible, are_extremes] = judgement.values;
  if (!(certain - judgement.required).empty()) {
    judgement.outcome = Outcome::violated;
    judgement.worst = worst_case(certain, judgement.required);
  } else if (!certain.empty() && (possible - judgement.required).empty()) {
    judgement.outcome = Outcome::met;
    judgement.worst = worst_case(possible, judgement.required);
  }
  return judgement;
}

std::vector<IntervalSet> Judgement::values_to_show() const {
  std::vector<IntervalSet> wanted;
  if (!worst.around.empty()) wanted.push_back(worst.around);
  if (outcome == Outcome::met && values.certain != values.possible) {
    const IntervalSet reached = worst_case(values.certain, required).around;
    if (!reached.empty() && reached != worst.around) wanted = {reached};
  }
  if (outcome == Outcome::violated) wanted.push_back(values.certain - required);
  return wanted;
}

void show_worst_first(std::span<Judgement> judgements, const std::function<std::size_t(Judgement&)>& show) {
  constexpr std::size_t kMostEventsShown = 500'000;
  std::vector<Judgement*> order;
  for (Judgement& judgement : judgements) order.push_back(&judgement);
  std::ranges::stable_sort(order, {}, urgency_of);
  for (std::size_t events = 0; Judgement * judgement : order) {
    if (judgement->outcome > Outcome::missed) continue;
    if (events >= kMostEventsShown) {
      judgement->shown.message = "its timing is left out, since the others fill 500000 rows";
      continue;
    }
    try {
      events += show(*judgement);
    } catch (const Undecided& undecided) {
      judgement->shown.message = fmt::format("its timing is left out, since {}", undecided.what());
    }
  }
}

evidence::Answer answer_for(std::vector<Judgement> judgements, const std::vector<Written>& written,
                            const Scale& scale) {
  std::ranges::stable_sort(judgements, {}, [&](const Judgement& own) {
    return std::tuple(!own.fails(), !written[own.written].is_requirement(), written[own.written].position);
  });
  std::array<std::vector<const Judgement*>, 2> kinds;
  for (const Judgement& own : judgements) kinds.at(written[own.written].is_requirement() ? 0 : 1).push_back(&own);
  evidence::Answer answer;
  answer.summary = kinds[0].empty() ? "no requirement is stated" : summary_of(kinds[0], "requirement", scale);
  if (!kinds[1].empty()) answer.summary += "; " + summary_of(kinds[1], "implied limit", scale);
  const Judgement* tightest = tightest_of(kinds[0].empty() ? kinds[1] : kinds[0]);
  const bool fails = std::ranges::any_of(judgements, &Judgement::fails);
  for (Judgement& own : judgements) {
    const Written& item = written[own.written];
    if (own.outcome == Outcome::undecided) {
      answer.merge(evidence::Answer::unknown(own.doubt));
      continue;
    }
    own.shown.is_brief = !own.fails() && (fails || &own != tightest);
    const Verdict verdict = own.fails() ? Verdict::fails : Verdict::holds;
    answer.merge(evidence::Answer::with(verdict, evidence_for(std::move(own), item, scale)));
  }
  if (answer.verdict != Verdict::unknown) answer.reason.clear();
  return answer;
}

void refuse_for_want_of_requirements() {
  throw InputError({}, "the file states no requirement; write `require` before what every timing must keep to");
}

}  // namespace taut::explain
