#include "explain/judgement.h"

namespace taut::explain {

using evidence::Judgement;

Judgement judge(WrittenId written, IntervalSet required, evidence::Values values) {
  TAUT_ASSERT(values.possible.empty() || (values.certain - values.possible).empty());
  Judgement judgement{written, std::move(required), Judgement::Outcome::undecided, std::move(values)};
  const auto& [certain, possible, are_extremes] = judgement.values;
  const bool is_violated = !(certain - judgement.required).empty();
  if (!is_violated && (certain.empty() || !(possible - judgement.required).empty())) return judgement;
  judgement.outcome = is_violated ? Judgement::Outcome::violated : Judgement::Outcome::met;
  judgement.worst = worst_case(is_violated ? certain : possible, judgement.required);
  // Where loops reach no fixed point, the verdict may be proved by a bound.
  const IntervalSet& other = is_violated ? possible : certain;
  judgement.is_exact = !other.empty() && worst_case(other, judgement.required).value == judgement.worst.value;
  return judgement;
}

std::vector<IntervalSet> values_to_show(const Judgement& judgement) {
  const auto& [certain, possible, are_extremes] = judgement.values;
  std::vector<IntervalSet> wanted;
  if (!judgement.worst.around.empty()) wanted.push_back(judgement.worst.around);
  if (judgement.outcome == Judgement::Outcome::met && certain != possible) {
    const IntervalSet reached = worst_case(certain, judgement.required).around;
    if (!reached.empty()) wanted = {reached};
  }
  if (judgement.outcome == Judgement::Outcome::violated) wanted.push_back(certain - judgement.required);
  return wanted;
}

void show_worst_first(std::span<Judgement> judgements, const std::function<std::size_t(Judgement&)>& show) {
  std::vector<Judgement*> order;
  for (Judgement& judgement : judgements) order.push_back(&judgement);
  std::ranges::stable_sort(order, {}, &Judgement::urgency);
  for (std::size_t events = 0; Judgement * judgement : order) {
    if (judgement->outcome > Judgement::Outcome::missed) continue;
    if (events >= kMostEventsShown) {
      judgement->lack = Judgement::Lack::too_many_rows;
      continue;
    }
    try {
      events += show(*judgement);
    } catch (const Undecided& undecided) {
      judgement->lack = Judgement::Lack::stopped;
      judgement->doubt = undecided.reason;
    }
  }
}

evidence::TimedAnswer answer_for(std::vector<Judgement> judgements, const std::vector<Written>& written) {
  const auto is_implied = [&](const Judgement& own) { return !written[own.written].is_requirement(); };
  std::ranges::stable_sort(judgements, {}, [&](const Judgement& own) {
    return std::tuple(!own.fails(), is_implied(own), written[own.written].position);
  });
  const bool fails = std::ranges::any_of(judgements, &Judgement::fails);
  const auto tightest = std::ranges::min_element(
      judgements, {}, [&](const Judgement& own) { return std::pair(is_implied(own), own.urgency()); });
  evidence::TimedAnswer answer;
  for (Judgement& own : judgements) {
    own.is_prominent = fails ? own.fails() : &own == &*tightest;
    if (own.outcome == Judgement::Outcome::undecided) {
      if (!own.doubt) own.doubt = {Doubt::no_fixed_point, written[own.written].position};
      answer.merge(evidence::TimedAnswer::unknown(*own.doubt));
    }
    const Verdict verdict = own.fails() ? Verdict::fails : Verdict::holds;
    answer.merge(evidence::TimedAnswer::with(verdict, std::move(own)));
  }
  return answer;
}

void refuse_for_want_of_requirements() {
  throw InputError({}, "the file states no requirement; write `require` before what every timing must keep to");
}

}  // namespace taut::explain
