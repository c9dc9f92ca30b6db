// What is known of one requirement, and the answer that all of them make.
#pragma once

#include <functional>

#include "evidence/answer.h"
#include "explain/worst_case.h"

namespace taut::explain {

// The true values of a difference lie between the two sets.
struct Values {
  IntervalSet certain{};
  IntervalSet possible{};
  bool are_extremes = false;  // the sets are intervals, of which only the ends are known to be taken
};

struct Judgement {
  enum class Outcome : std::uint8_t {
    met,
    violated,
    missed,     // its first event can happen without its second
    no_timing,  // its events are on a path, but in no timing
    no_path,
    undecided,
  };

  WrittenId written;
  IntervalSet required;
  Outcome outcome = Outcome::undecided;
  Values values{};
  WorstCase worst{};
  // Its path, timing, terms and further places; or the conflict.
  evidence::Evidence shown{};
  std::string doubt{};

  // From values that some timing has.
  static Judgement of(WrittenId written, IntervalSet required, Values values);

  [[nodiscard]] bool fails() const { return outcome >= Outcome::violated && outcome <= Outcome::no_timing; }
  // What a timing is to show: the worst, or else any violation.
  [[nodiscard]] std::vector<IntervalSet> values_to_show() const;
};

// Calls `show` for each, from the worst violation to the greatest margin. It returns the size of its run, in events.
// Many long runs would take quadratic time and room, so beyond a limit the others only say that theirs is left out.
void show_worst_first(std::span<Judgement> judgements, const std::function<std::size_t(Judgement&)>& show);

// A written set that is no requirement is one that the stated times must fit into.
evidence::Answer answer_for(std::vector<Judgement> judgements, const std::vector<Written>& written, const Scale& scale);

[[noreturn]] void refuse_for_want_of_requirements();

}  // namespace taut::explain
