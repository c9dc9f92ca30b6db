#include "csp/instants.h"

#include "base/assert.h"
#include "explore/digraph.h"

namespace taut::csp {

Instants::Instants(Processes& processes, Value start, Values atoms, Control& control)
    : processes_(processes), start_(start), atoms_(std::move(atoms)), control_(control) {
  TAUT_ASSERT(atoms_.size() <= std::numeric_limits<explore::StateWord>::digits);
  std::unordered_map<Value, std::uint32_t> numbers;
  const auto number_of = [&](Value state) {
    const auto [known, is_new] = numbers.try_emplace(state, ends_.size());
    if (!is_new) return known->second;
    ends_.emplace_back();
    for (const Visit& visit : instant_from(state)) {
      if (visit.node) ends_.back().push_back(*visit.node);
    }
    return known->second;
  };
  first_ = ends_[number_of(start)];
  for (std::uint32_t node = 0; node < nodes_.size(); ++node) next_.push_back(number_of(successor_of(node)));
  control.count({.states = nodes_.size()});
}

Value Instants::successor_of(std::uint32_t node) {
  const std::span<const Step> steps = processes_.steps(nodes_[node][0]);
  const auto passing = std::ranges::find(steps, Step::kTime, &Step::label);
  TAUT_ASSERT(passing != steps.end());
  return passing->to;
}

explore::StateWord Instants::bits_of(Value value, bool is_state) {
  const auto [known, is_new] = bits_.try_emplace(value);
  const Store& store = processes_.store;
  for (std::size_t index = 0; is_new && index < atoms_.size(); ++index) {
    if (store[atoms_[index]].is_process() != is_state) continue;
    const std::span<const Value> start = store.flat(atoms_[index]);
    const bool holds = is_state ? processes_.has_component(value, atoms_[index])
                                : std::ranges::mismatch(start, store.flat(value)).in1 == start.end();
    known->second |= explore::StateWord{holds ? 1U : 0U} << index;
  }
  return known->second;
}

std::vector<Instants::Visit> Instants::instant_from(Value start) {
  std::vector<Visit> visits{{start, 0, 0, {}}};
  explore::StateSet seen(2);
  seen.insert(std::array<explore::StateWord, 2>{start, 0}.data());
  std::vector<explore::Digraph::Arc> arcs;
  for (std::uint32_t index = 0; index < visits.size(); ++index) {
    control_.check();
    const Visit visit = visits[index];
    for (const Step& step : processes_.steps(visit.state)) {
      if (step.label == Step::kTime) {
        visits[index].node =
            nodes_
                .insert(
                    std::array<explore::StateWord, 2>{visit.state, visit.happened | bits_of(visit.state, true)}.data())
                .first;
        continue;
      }
      const Value event = step.label >= Step::kEnd ? step.hidden : step.label;
      const explore::StateWord happened = visit.happened | (event == Store::kNone ? 0 : bits_of(event, false));
      const auto [number, is_new] = seen.insert(std::array<explore::StateWord, 2>{step.to, happened}.data());
      if (is_new) visits.push_back({step.to, happened, index, step});
      arcs.push_back({index, number});
    }
  }
  if (std::ranges::count(
          explore::Digraph(visits.size(), std::move(arcs)).leading_to([&](explore::Digraph::Vertex index) {
            return visits[index].node.has_value();
          }),
          false) > 0)
    throw Undecided(Doubt::time_stops);
  return visits;
}

std::vector<Step> Instants::steps_along(const Nodes& path) {
  std::vector<Step> run;
  for (Value state = start_; const std::uint32_t node : path) {
    const std::vector<Visit> visits = instant_from(state);
    std::vector<Step> own;
    for (std::size_t index = std::ranges::find(visits, node, &Visit::node) - visits.begin(); index > 0;
         index = visits[index].parent)
      own.push_back(visits[index].step);
    run.insert(run.end(), own.rbegin(), own.rend());
    state = successor_of(node);
    run.push_back({Step::kTime, state});
  }
  return run;
}

}  // namespace taut::csp
