// From the values of a difference to the judgement of its requirement, and from all judgements to an answer.
#pragma once

#include <functional>

#include "evidence/timed.h"
#include "explain/worst_case.h"

namespace taut::explain {

// From values that some timing has.
evidence::Judgement judge(WrittenId written, IntervalSet required, evidence::Values values);

// What a timing is to show: the worst, or else any violation.
std::vector<IntervalSet> values_to_show(const evidence::Judgement& judgement);

// Calls `show` for each, from the worst violation to the greatest margin. It returns the size of its run, in events.
// Many long runs would take quadratic time and room, so beyond kMostEventsShown the others get no timing.
inline constexpr std::size_t kMostEventsShown = 500'000;
void show_worst_first(std::span<evidence::Judgement> judgements,
                      const std::function<std::size_t(evidence::Judgement&)>& show);

// Its evidence has the violations first.
evidence::TimedAnswer answer_for(std::vector<evidence::Judgement> judgements, const std::vector<Written>& written);

[[noreturn]] void refuse_for_want_of_requirements();

}  // namespace taut::explain
