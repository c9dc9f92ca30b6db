// What a file with sets of times says, as far as narrowing those can change it: whether it is consistent, its races,
// and the verdicts and worst cases of its requirements. Each question is asked of the file once, when it is first
// needed.
#pragma once

#include "run/timed_model.h"

namespace taut::run {

// All of these throw Stopped at a limit, since two answers that were cut short prove nothing by being alike.
class Meaning {
 public:
  Meaning(TimedModel& model, const Job& job);

  // Whether the set is a deadline for the stated times. Narrowed, it would lose its margin.
  [[nodiscard]] bool judges(const Written& item) const {
    return has_requirements_ && item.role == Written::Role::limit;
  }

  // As `TimedModel::causal_values`.
  std::optional<std::vector<IntervalSet>> causal_values();

  // The first thing that is otherwise in `other`, at its place in this file. Both have the same sets in the same order.
  std::optional<Remark> change_of_answers(TimedModel& other);
  std::optional<Remark> change_of_races(TimedModel& other);
  // `values` are the exact ones of this file.
  std::optional<Remark> change_of_values(TimedModel& other, const std::vector<IntervalSet>& values);

 private:
  evidence::TimedAnswer ask(TimedModel& model, const std::string& property);
  std::optional<Remark> change_of(const std::string& property, TimedModel& other);

  TimedModel& model_;
  Request request_;
  Job job_;
  bool has_requirements_;
  std::map<std::string, evidence::TimedAnswer> answers_;
};

}  // namespace taut::run
