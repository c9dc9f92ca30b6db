#include "write/reasons.h"

#include <fmt/format.h>

#include "base/limits.h"

namespace taut::write {
namespace {

struct Wording {
  Doubt doubt;
  std::string_view cause;
  std::string_view words;
};

constexpr auto kWordings = std::to_array<Wording>({
    {Doubt::time_limit, "time-limit", "the time limit was reached"},
    {Doubt::slow_dot, "time-limit", "the time limit was reached while Graphviz's `dot` laid out the picture"},
    {Doubt::worker_hung, "time-limit", "the time limit was reached, and the worker hung until it was killed"},
    {Doubt::memory_limit, "memory-limit", "the memory limit was reached"},
    {Doubt::no_memory, "memory-limit", "the system has no more memory"},
    {Doubt::worker_grew, "memory-limit", "the memory limit was reached, and the worker grew until it was killed"},
    {Doubt::worker_killed, "memory-limit",
     "the worker was killed from outside, as the system does when memory runs out"},
    {Doubt::interrupted, "interrupted", "interrupted"},
    {Doubt::no_fixed_point, "work-limit",
     "the loops reach no fixed point within {number} rounds; --stretch or --depth looks further"},
    {Doubt::paths_cut, "work-limit", "only paths with up to {number} rounds of loops were listed"},
    {Doubt::not_replayed, "work-limit",
     "the answer rests on a long path that the checker could not replay; --stretch gives it more work"},
    {Doubt::too_many_waits, "work-limit", "the events of one chart can wait for each other in too many ways"},
    {Doubt::queue_grows, "work-limit",
     "a queue grows beyond {number} messages; --stretch looks further, and --capacity asks about the system whose "
     "sends block"},
    {Doubt::states_left, "work-limit", "the search is not finished after {number} states; --stretch looks further"},
    {Doubt::steps_left, "work-limit",
     "the states do not end within {number} steps; --stretch or --depth looks further"},
    {Doubt::transitions_left, "work-limit",
     "there are more than {number} transitions; --stretch or --depth looks further"},
    {Doubt::no_lasso, "work-limit",
     "no loop and no proof is found within {number} steps; --stretch or --depth looks further"},
    {Doubt::maybe_not_endless, "work-limit",
     "no schedule breaks the formula, but none may be endless; --stretch or --depth looks further"},
    {Doubt::while_goes_on, "work-limit",
     "this loop or function has not ended after {number} rounds; --stretch looks further"},
    {Doubt::size_limit, "size-limit", ""},
    {Doubt::unions_remain, "incomplete-method", "path consistency proves nothing while unions or alternatives remain"},
    {Doubt::no_least_timing, "incomplete-method",
     "the assumptions leave no timing in which the steps without a stated time are at their least"},
    {Doubt::command_refused, "incomplete-method", "a command was refused, so an assertion may be missing"},
    {Doubt::not_linear, "incomplete-method",
     "this time is not linear in {name}, so `solve` cannot find exact values; `sweep` can try some"},
    {Doubt::solving_cut, "work-limit",
     "`solve` is not finished after {number} states; narrow the values, as in --for NAME=[0,10s], or use --stretch"},
    {Doubt::solving_lacks, "incomplete-method", "`solve` cannot follow {name}; `sweep` can try some values"},
    {Doubt::counts_left, "incomplete-method",
     "nothing shows what happens from {name} = {number} on; give its values, as in --for {name}=[0,1000]"},
    {Doubt::remote_include, "unsupported", "Taut fetches nothing, and this may draw messages; include a local copy"},
    {Doubt::library_macro, "unsupported",
     "this may use a macro of PlantUML's standard library, which Taut does not have; include a local copy"},
    {Doubt::preprocessor_function, "unsupported", "what is drawn depends on `{name}`, which Taut does not work out"},
    {Doubt::else_in_break, "unsupported", "it is unclear which part of this `break` leaves"},
    {Doubt::inline_expression, "unsupported", "this kind of inline expression has no meaning here"},
    {Doubt::uncombined_document, "unsupported", "a document does not say how its charts combine"},
    {Doubt::exception_document, "unsupported", "a document is an EXCEPTION"},
    {Doubt::exception_in_reference, "unsupported", "`exc` stands in a reference expression"},
    {Doubt::exception_in_frame, "unsupported", "`exc` stands inside another frame"},
    {Doubt::reference_parameters, "unsupported", "a reference has parameters"},
    {Doubt::no_such_chart, "unsupported", "the file has no chart named {name}"},
    {Doubt::several_such_charts, "unsupported", "the file has more than one chart named {name}"},
    {Doubt::self_reference, "unsupported", "the graph {name} refers to itself"},
    {Doubt::frames_contradict, "unsupported", "the instances meet the frames in contradictory orders"},
    {Doubt::message_crosses_frame, "unsupported",
     "a message crosses the border of a frame, and its ends do not pair up in order on every path"},
    {Doubt::span_crosses_frame, "unsupported", "a span crosses the border of `loop`, or of one of its own two frames"},
    {Doubt::ordering_crosses_frame, "unsupported",
     "an ordering crosses the border of `loop`, or leads into an earlier operand"},
    {Doubt::unordered_across_frame, "unsupported",
     "a constraint across a frame joins events that are not always ordered"},
    {Doubt::link_passes_frame, "unsupported", "a message or ordering passes a frame"},
    {Doubt::improper_span, "unsupported", "this span is improper, as the property `proper` shows"},
    {Doubt::late_absolute_time, "unsupported", "an absolute time stands in a chart that does not only start runs"},
    {Doubt::cyclic_order, "unsupported", "the order of this chart has a cycle"},
    {Doubt::cyclic_waiting, "unsupported", "events wait for each other in a cycle"},
    {Doubt::unordered_timer, "unsupported", "the events of timer {name} are not ordered among themselves"},
    {Doubt::par_shares_timer, "unsupported", "two parts of this `par` have events of timer {name}"},
    {Doubt::par_never_ends, "unsupported", "a part of `par` can never end from here"},
    {Doubt::par_has_endless_loop, "unsupported", "`par` holds a loop without a bound, or itself"},
    {Doubt::par_has_span, "unsupported", "`par` holds a periodic message, or a constraint on a frame or a reference"},
    {Doubt::par_has_break, "unsupported", "`par` holds a `break`"},
    {Doubt::endless_integers, "unsupported",
     "this needs all members of a set or sequence that has no end, as Int has none, or over a million of them; use a "
     "range such as {{0..9}}"},
    {Doubt::foreign_function, "unsupported",
     "this function is not one that Taut has, or gives priorities beside CHAOS, so its result is not known"},
    {Doubt::chase_diverges, "unsupported", "hidden steps under `chase` can go on for ever, so it has no result"},
    {Doubt::chase_into_chase, "unsupported", "hidden steps lead from one `chase` into another without end"},
    {Doubt::chase_of_chaos, "unsupported",
     "which hidden steps CHAOS takes is left open, so `chase` of it has no one result"},
    {Doubt::chase_choice, "unsupported",
     "whether `chase` offers {name} may depend on which hidden step it takes, and that is left open"},
    {Doubt::chase_compression, "unsupported",
     "whether `chase` offers {name} may depend on the hidden steps that a compression leaves"},
    {Doubt::chase_with_time, "unsupported", "`chase` has no meaning with time, or under a formula"},
    {Doubt::time_stops, "unsupported",
     "hidden steps can keep time from passing for good; `divergence free` shows where"},
    {Doubt::foreign_assertion, "unsupported",
     "refusal testing, revivals, and the LTL and CTL of ProB are not supported"},
    {Doubt::no_assertion, "unsupported", "the script has no assertion, so nothing was checked"},
    {Doubt::stopwatch, "unsupported", "the clock {name} is a stopwatch, for which no exact method exists"},
    {Doubt::game, "unsupported", "this asks about a game or a strategy, which Taut does not solve"},
    {Doubt::statistical_query, "unsupported", "this is a statistical query, and Taut does not estimate those"},
    {Doubt::floating_point, "unsupported", "this depends on a floating-point value, as only statistical queries may"},
    {Doubt::uppaal_construct, "unsupported", "Taut has no exact meaning for {name}"},
    {Doubt::copy_and_difference, "unsupported",
     "a clock is set from another, and a difference of clocks is tested; no exact method has both"},
    {Doubt::endless_bounds, "unsupported", "{name} has no upper bound, so its values cannot be listed; ask for `inf`"},
    {Doubt::zeno_runs, "unsupported",
     "only runs in bounded time break the formula, but from a reachable state time cannot go on for ever"},
    {Doubt::no_translation, "unsupported", "{name} has no translation to CSP+T"},
    {Doubt::no_initial_state, "unsupported", "{name} can be entered, but no arrow from `[*]` says where it begins"},
    {Doubt::open_guard, "unsupported",
     "the condition `{name}` names no variable; declare one with `taut: var`, or let such conditions go either way "
     "with `taut: free guards`"},
    {Doubt::raised_event, "unsupported",
     "`{name}` is an action here and a trigger elsewhere; only a signal through a port leads from one to the other"},
    {Doubt::no_dot, "system-error", "cannot start Graphviz's `dot`: {name}"},
    {Doubt::no_room_for_proof, "system-error", "cannot keep the proof in the folder for temporary files: {name}"},
    {Doubt::internal_error, "internal-error", "internal error: {name}"},
    {Doubt::rejected, "rejected", "the checker REJECTED the answer, which is a fault in Taut: {name}"},
    {Doubt::worker_crashed, "internal-error", "the worker crashed: {name}"},
    {Doubt::worker_ended, "internal-error", "the worker ended with status {number}"},
    {Doubt::not_solved, "not-solved", "not solved yet"},
});

constexpr bool has_each_doubt_in_order() {
  for (std::size_t index = 0; const Wording& wording : kWordings) {
    if (static_cast<std::size_t>(wording.doubt) != index++) return false;
  }
  return kWordings.back().doubt == Doubt::not_solved;
}
static_assert(has_each_doubt_in_order());

}  // namespace

std::string words_of(const Reason& reason) {
  const std::string words = reason.limit != nullptr
                                ? reason.limit->message()
                                : fmt::format(fmt::runtime(kWordings.at(static_cast<std::size_t>(reason.doubt)).words),
                                              fmt::arg("name", reason.name), fmt::arg("number", reason.number));
  return reason.position.line == 0 ? words : fmt::format("line {}: {}", reason.position.line, words);
}

std::string_view cause_of(const Reason& reason) { return kWordings.at(static_cast<std::size_t>(reason.doubt)).cause; }

}  // namespace taut::write
