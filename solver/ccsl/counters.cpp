// A state lists the links, the lags of each extremum's operands, the filters' positions and the registers' bits.
#include "ccsl/counters.h"
#include "base/assert.h"

namespace taut::ccsl {
namespace {

void add_link(const Link& link, std::uint32_t count, std::vector<Clause>& clauses) {
  const ClockIndex a = link.earlier;
  const ClockIndex b = link.later;
  if (count == 0) clauses.push_back(link.is_strict ? Clause{rests(b)} : Clause{rests(b), ticks(a)});
  if (!link.most || count < *link.most) return;
  if (link.is_strict || count > *link.most) clauses.push_back({rests(a)});
  if (!link.is_strict) clauses.push_back(count == *link.most ? Clause{rests(a), ticks(b)} : Clause{ticks(b)});
  if (!link.is_strict && count > *link.most + 1) clauses.emplace_back();
}

// result = source if the gate is open, and otherwise it rests.
void add_gate(ClockIndex result, ClockIndex source, bool is_open, std::vector<Clause>& clauses) {
  clauses.push_back(is_open ? Clause{rests(result), ticks(source)} : Clause{rests(result)});
  if (is_open) clauses.push_back({ticks(result), rests(source)});
}

}  // namespace

Counters::Counters(const Specification& specification, std::uint32_t cap, Control& control)
    : specification_(specification), cap_(cap), control_(control) {
  const auto add = [&](std::optional<std::uint32_t> most) {
    if (!most) unbounded_.push_back(fields_.size());
    fields_.push_back(packing_.add_up_to(most.value_or(cap > 0 ? cap : UINT32_MAX)));
  };
  for (const Link& link : specification.links)
    add(link.most ? std::optional(std::max(*link.most, link.initial)) : std::nullopt);
  for (const Extremum& extremum : specification.extrema) {
    for (std::size_t count = 0; count < extremum.operands.size(); ++count) add(std::nullopt);
  }
  for (const Filter& filter : specification.filters) add(filter.lead_in + filter.period - 1);
  for (const Register& delay : specification.registers) {
    for (std::uint32_t bit = 0; bit < delay.length; ++bit) add(1);
  }
}

State Counters::initial() const {
  State state(fields_.size());
  for (std::size_t index = 0; const Link& link : specification_.links)
    state[index++] = cap_ > 0 && !link.most ? std::min(cap_, link.initial) : link.initial;
  return state;
}

std::vector<Clause> Counters::clauses_in(const State& state) const {
  std::vector<Clause> clauses = specification_.clauses;
  auto value = state.begin();
  for (const Link& link : specification_.links) add_link(link, *value++, clauses);
  // The result ticks with any of the fastest operands, or with all of the slowest.
  for (const auto& [result, operands, is_fastest] : specification_.extrema) {
    const Literal flip = is_fastest ? 0 : 1;
    Clause any{rests(result) ^ flip};
    for (const ClockIndex operand : operands) {
      if (*value++ != 0) continue;
      any.push_back(ticks(operand) ^ flip);
      clauses.push_back({rests(operand) ^ flip, ticks(result) ^ flip});
    }
    clauses.push_back(std::move(any));
  }
  for (const Filter& filter : specification_.filters)
    add_gate(filter.result, filter.source, std::ranges::binary_search(filter.ones, *value++), clauses);
  for (const Register& delay : specification_.registers)
    add_gate(delay.result, delay.base, *((value += delay.length) - 1) != 0, clauses);
  return clauses;
}

const std::vector<Step>& Counters::steps_in(const State& state) {
  constexpr std::size_t kMostKept = 20'000;
  std::vector<Clause> clauses = clauses_in(state);
  if (const auto known = steps_.find(clauses); known != steps_.end()) return known->second;
  if (steps_.size() * (1 + (clauses.size() / 16)) > kMostKept) steps_.clear();
  std::vector<Step> steps = Choices(specification_, clauses, control_).all();
  return steps_[std::move(clauses)] = std::move(steps);
}

State Counters::after(State state, const Step& step) const {
  auto value = state.begin();
  const auto count = [&](ClockIndex up, ClockIndex down) { *value++ += (step[up] ? 1 : 0) - (step[down] ? 1 : 0); };
  for (const Link& link : specification_.links) count(link.earlier, link.later);
  for (const auto& [result, operands, is_fastest] : specification_.extrema) {
    for (const ClockIndex operand : operands) is_fastest ? count(result, operand) : count(operand, result);
  }
  for (const Filter& filter : specification_.filters) {
    if (step[filter.source] && ++*value == filter.lead_in + filter.period) *value = filter.lead_in;
    ++value;
  }
  for (const Register& delay : specification_.registers) {
    if (step[delay.base]) {
      std::shift_right(value, value + delay.length, 1);
      *value = 0;
    }
    *value |= step[delay.source] ? 1 : 0;
    value += delay.length;
  }
  return state;
}

std::vector<State> Counters::successors(const State& state, const Step& step) const {
  std::vector<State> states{after(state, step)};
  for (const std::size_t counter : cap_ > 0 ? unbounded_ : std::vector<std::size_t>()) {
    if (state[counter] != cap_) continue;
    limit("clock-counters").check(states.size());
    for (std::size_t index = states.size(); index-- > 0;) {
      if (states[index][counter] < cap_) states.push_back(states[index]);
      states[index][counter] = cap_;
    }
  }
  return states;
}

bool Counters::covers(const State& later, const State& earlier) const {
  for (std::size_t index = 0; index < later.size(); ++index) {
    if (later[index] != earlier[index] &&
        (later[index] < earlier[index] || !std::ranges::binary_search(unbounded_, index)))
      return false;
  }
  return true;
}

bool Counters::can_repeat(const State& start, std::span<const Step> loop) const {
  TAUT_ASSERT(cap_ == 0);
  State state = start;
  State least = start;
  for (const Step& step : loop) {
    std::ranges::transform(least, state, least.begin(), [](auto a, auto b) { return std::min(a, b); });
    state = after(std::move(state), step);
  }
  return !loop.empty() && covers(state, start) && std::ranges::all_of(unbounded_, [&](std::size_t counter) {
    return counter < specification_.links.size() || state[counter] == start[counter] || least[counter] > 0;
  });
}

void Counters::pack(const State& state, explore::StateWord* words) const {
  std::fill_n(words, width(), 0);
  for (std::size_t index = 0; const explore::Field field : fields_) field.set(words, state[index++]);
}

State Counters::unpack(const explore::StateWord* words) const {
  State state;
  state.reserve(fields_.size());
  for (const explore::Field field : fields_) state.push_back(field.get(words));
  return state;
}

}  // namespace taut::ccsl
