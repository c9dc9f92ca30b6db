// Why a verdict is `unknown`. write/reasons.cpp has the words.
#pragma once

#include "base/source.h"

namespace taut::inline base {

struct Limit;

enum class Doubt : std::uint8_t {
  // A limit of the run was reached.
  time_limit,
  slow_dot,
  worker_hung,
  memory_limit,
  no_memory,
  worker_grew,
  worker_killed,
  interrupted,
  // A search used up its work, or its depth. `number` says how far it came.
  no_fixed_point,
  paths_cut,
  not_replayed,
  too_many_waits,
  queue_grows,
  states_left,
  steps_left,
  transitions_left,
  no_lasso,
  maybe_not_endless,
  while_goes_on,
  // The `limit` is passed.
  size_limit,
  // The method cannot tell.
  unions_remain,
  no_least_timing,
  command_refused,
  not_linear,
  solving_cut,
  solving_lacks,
  counts_left,
  // A construct has no analysis. `name` is the user's word for what it is about.
  remote_include,
  library_macro,
  preprocessor_function,
  else_in_break,
  inline_expression,
  uncombined_document,
  exception_document,
  exception_in_reference,
  exception_in_frame,
  reference_parameters,
  no_such_chart,
  several_such_charts,
  self_reference,
  frames_contradict,
  message_crosses_frame,
  span_crosses_frame,
  ordering_crosses_frame,
  unordered_across_frame,
  link_passes_frame,
  improper_span,
  late_absolute_time,
  cyclic_order,
  cyclic_waiting,
  unordered_timer,
  par_shares_timer,
  par_never_ends,
  par_has_endless_loop,
  par_has_span,
  par_has_break,
  endless_integers,
  foreign_function,
  chase_diverges,
  chase_into_chase,
  chase_of_chaos,
  chase_choice,
  chase_compression,
  chase_with_time,
  time_stops,
  foreign_assertion,
  no_assertion,
  stopwatch,
  game,
  statistical_query,
  floating_point,
  uppaal_construct,
  copy_and_difference,
  endless_bounds,
  zeno_runs,
  no_translation,
  no_initial_state,
  open_guard,
  raised_event,
  // Something went wrong. `name` is what the system or the failed check said.
  no_dot,
  no_room_for_proof,
  internal_error,
  rejected,
  worker_crashed,
  worker_ended,
  // A batch has not come to the problem.
  not_solved,
};

struct Reason {
  Doubt doubt;
  Position position{};
  std::string name{};
  std::uint64_t number = 0;
  const Limit* limit = nullptr;

  friend bool operator==(const Reason&, const Reason&) = default;
};

// Input that Taut reads but cannot decide.
class Undecided : public std::exception {
 public:
  explicit Undecided(Reason why) : reason(std::move(why)) {}
  explicit Undecided(Doubt doubt, Position where = {}) : Undecided(Reason{doubt, where}) {}

  Reason reason;

 private:
  // NOLINTNEXTLINE(misc-override-with-different-visibility): the words are those of `write::words_of`.
  [[nodiscard]] const char* what() const noexcept override { return "undecided"; }
};

}  // namespace taut::inline base
