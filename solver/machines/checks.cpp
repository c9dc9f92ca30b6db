#include "machines/checks.h"

#include <fmt/format.h>

#include "explore/lasso.h"

namespace taut::machines {
namespace {

constexpr std::size_t kMostStatesUnasked = 1'000'000;
constexpr std::uint32_t kLargestCapacityUnasked = 64;

std::vector<Remark> nodes_of(const Reachability& reachability, explore::StateId id) {
  std::vector<Remark> places;
  for (std::size_t index = 0; const Machine& machine : reachability.space().system().machines) {
    const Machine::Node& node = machine.nodes[reachability.space().node(reachability.states()[id], index++)];
    places.push_back({node.position, fmt::format("{} is at {}", machine.name, node.name)});
  }
  return places;
}

evidence::OldAnswer check_flaw(const Reachability& reachability, Flaw flaw) {
  constexpr std::array<std::pair<const char*, const char*>, kFlaws> kWords{
      {{"deadlock", "all queues are empty, and each machine waits or has ended"},
       {"unspecified-reception", "a machine has no edge for the message that is next"},
       {"overflow", "a send finds its queue full"},
       {"stuck", "nothing can move, although not all has ended"}}};
  const explore::StateId id = reachability.seen().flaws[flaw];
  if (!id.valid()) return {};
  evidence::Evidence evidence = show_trace(
      reachability, reachability.states().path_to(id), kWords[flaw].first,
      fmt::format("in {} {}", reachability.space().state_text(reachability.states()[id]), kWords[flaw].second));
  evidence.places = nodes_of(reachability, id);
  return evidence::OldAnswer::with(Verdict::fails, std::move(evidence));
}

evidence::Evidence buffer_sizes(const Reachability& reachability) {
  evidence::Evidence evidence{.kind = "buffers", .message = "the longest queues"};
  for (std::size_t channel = 0; const std::uint32_t length : reachability.seen().lengths) {
    evidence.places.push_back({{}, fmt::format("{}: {}", reachability.space().channel_text(channel++), length)});
    evidence.figures[fmt::format("C{}", channel)] = std::to_string(length);
  }
  return evidence;
}

evidence::OldAnswer check_executable(const Reachability& reachability) {
  const System& system = reachability.space().system();
  evidence::Evidence evidence{.kind = "non-executable", .message = "no reachable step or state has these"};
  std::vector<std::vector<bool>> reached;
  for (const Machine& machine : system.machines) reached.emplace_back(machine.nodes.size())[machine.initial] = true;
  for (std::size_t step = 0; const Edge& edge : system.edges) {
    const std::vector<Machine::Node>& nodes = system.machines[edge.machine].nodes;
    if (reachability.seen().steps[step] != 0) {
      reached[edge.machine][edge.to] = true;
    } else {
      evidence.places.push_back(
          {edge.position, fmt::format("the edge {}--{}-->{}", nodes[edge.from].name,
                                      reachability.space().step_text(step, nullptr), nodes[edge.to].name)});
    }
    ++step;
  }
  for (std::size_t index = 0; const Machine& machine : system.machines) {
    for (std::size_t node = 0; node < machine.nodes.size(); ++node) {
      if (!reached[index][node])
        evidence.places.push_back(
            {machine.nodes[node].position, fmt::format("the node {} of {}", machine.nodes[node].name, machine.name)});
    }
    ++index;
  }
  std::ranges::stable_sort(evidence.places, {}, &Remark::position);
  return evidence.places.empty() ? evidence::OldAnswer()
                                 : evidence::OldAnswer::with(Verdict::fails, std::move(evidence));
}

explore::Successors steps_of(const Reachability& reachability, bool with_progress) {
  return [&reachability, with_progress](std::uint32_t from, std::vector<std::uint32_t>& next) {
    const std::vector<Edge>& edges = reachability.space().system().edges;
    next.clear();
    for (const auto [step, to] : reachability.arcs_from(explore::StateId(from))) {
      if (to.valid() && (with_progress || step >= edges.size() || !edges[step].is_progress)) next.push_back(to);
    }
  };
}

explore::StateId initial_of(const Reachability& reachability) {
  return reachability.states().find(reachability.space().initial().data());
}

// The nearest state that `is_goal`.
explore::StateId nearest(const Reachability& reachability, const std::function<bool(std::uint32_t)>& is_goal,
                         Control& control) {
  const explore::StateId start = initial_of(reachability);
  if (is_goal(start)) return start;
  const std::vector<std::uint32_t> path = explore::shortest_path(start, steps_of(reachability, true), is_goal, control);
  return path.empty() ? explore::StateId() : explore::StateId(path.back());
}

evidence::OldAnswer check_livelock(const Reachability& reachability, Control& control) {
  const explore::BreadthFirst& states = reachability.states();
  const std::vector<explore::StateId> all = states.all();
  const explore::Successors idling = steps_of(reachability, false);
  const std::vector<std::uint32_t> components = explore::cyclic_components(
      states.id_limit(), std::vector<std::uint32_t>(all.begin(), all.end()), idling, control);
  if (std::ranges::count(components, 0) == std::ssize(components)) return {};
  const explore::StateId entry = nearest(reachability, [&](std::uint32_t id) { return components[id] != 0; }, control);
  std::vector<explore::StateId> path = states.path_to(entry);
  const std::size_t loop = path.size() - 1;
  path.pop_back();
  for (const std::uint32_t id :
       explore::shortest_path(entry, idling, [&](std::uint32_t next) { return next == entry; }, control))
    path.emplace_back(id);
  const bool has_marks = std::ranges::any_of(reachability.space().system().edges, &Edge::is_progress);
  return evidence::OldAnswer::with(
      Verdict::fails,
      show_trace(reachability, path, "livelock",
                 has_marks ? "this cycle makes no progress" : "this is a cycle, and no edge is marked as `progress`",
                 loop));
}

evidence::OldAnswer check_unambiguous(const Reachability& reachability, Control& control) {
  const Space& space = reachability.space();
  const explore::BreadthFirst& states = reachability.states();
  explore::StateSet known(space.width());
  std::vector<std::uint32_t> firsts;
  std::uint32_t twin = 0;
  const explore::StateId second = nearest(
      reachability,
      [&](std::uint32_t id) {
        std::vector<explore::StateWord> nodes(states[explore::StateId(id)],
                                              states[explore::StateId(id)] + space.width());
        for (const Channel& channel : space.channels()) {
          for (const explore::Field field : channel.fields) field.set(nodes.data(), 0);
        }
        const auto [number, is_new] = known.insert(nodes.data());
        if (is_new) firsts.push_back(id);
        return (twin = firsts[number]) != id;
      },
      control);
  if (!second.valid()) return {};
  evidence::OldAnswer answer = evidence::OldAnswer::with(
      Verdict::fails,
      show_trace(reachability, states.path_to(second), "ambiguity",
                 fmt::format("{} has the nodes of {}, but other queues", space.state_text(states[second]),
                             space.state_text(states[explore::StateId(twin)]))));
  answer.evidence.push_back(show_trace(reachability, states.path_to(explore::StateId(twin)), "ambiguity",
                                       "this reaches " + space.state_text(states[explore::StateId(twin)])));
  return answer;
}

evidence::OldAnswer doubt_after(const Reachability& found) {
  return evidence::OldAnswer::unknown({.doubt = Doubt::queue_grows, .number = found.space().capacity()});
}

}  // namespace

Checker::Checker(const System& system, std::optional<std::uint32_t> capacity, Control& control)
    : system_(system), is_bounded_(capacity.has_value()), control_(control) {
  searches_.push_back(std::make_unique<Reachability>(system, capacity.value_or(1), is_bounded_, control));
}

bool Checker::is_too_small(const Reachability& found) const {
  return !is_bounded_ && found.seen().flaws[kOverflow].valid();
}

Reachability* Checker::larger_than(const Reachability& found) {
  const std::uint32_t capacity = found.space().capacity();
  if (capacity == kLargestCapacityUnasked || found.states().size() > kMostStatesUnasked / 4) return nullptr;
  // Without a bound the capacities are 1, 2, 4 and so on.
  const std::size_t next = std::countr_zero(capacity) + 1;
  if (next == searches_.size())
    searches_.push_back(std::make_unique<Reachability>(system_, 2 * capacity, is_bounded_, control_));
  return searches_[next].get();
}

std::optional<evidence::OldAnswer> Checker::check_at(Reachability& found, std::string_view property) {
  const auto flaw = static_cast<Flaw>(std::ranges::find(kProperties, property) - kProperties.begin());
  const bool is_flaw = flaw < kFlaws;
  const bool wants_cover = property == "all-executable";
  const auto is_refuted = [&] {
    return is_flaw && found.seen().flaws[flaw].valid() && (flaw != kOverflow || is_bounded_);
  };
  found.search([&] { return is_refuted() || (is_too_small(found) && found.states().size() > kMostStatesUnasked); });
  evidence::OldAnswer answer;
  if (is_flaw) {
    answer = check_flaw(found, flaw);
  } else if (wants_cover) {
    answer = check_executable(found);
  } else {
    answer = property == "livelock-free" ? check_livelock(found, control_) : check_unambiguous(found, control_);
  }
  const bool is_certain = is_flaw ? is_refuted() : (answer.verdict == Verdict::holds) == wants_cover;
  if (is_too_small(found) && !is_certain) return std::nullopt;
  if (flaw == kOverflow && answer.verdict == Verdict::holds) answer.evidence.push_back(buffer_sizes(found));
  if (is_bounded_ && flaw != kOverflow && found.seen().flaws[kOverflow].valid())
    answer.evidence.push_back({.kind = "remark",
                               .message = fmt::format("this is about the system whose sends block at {}, as some do",
                                                      found.space().capacity())});
  return answer;
}

evidence::OldAnswer Checker::check(std::string_view property) {
  for (Reachability* found = searches_.front().get();;) {
    if (std::optional<evidence::OldAnswer> answer = check_at(*found, property)) return std::move(*answer);
    Reachability* const larger = larger_than(*found);
    if (larger == nullptr) return doubt_after(*found);
    found = larger;
  }
}

evidence::OldAnswer Checker::explore(std::map<std::string, std::string>& counts) {
  Reachability* found = searches_.front().get();
  for (;;) {
    found->search([&] { return is_too_small(*found); });
    if (!is_too_small(*found)) break;
    Reachability* const larger = larger_than(*found);
    if (larger == nullptr) return doubt_after(*found);
    found = larger;
  }
  const Reachability::Seen& seen = found->seen();
  counts = {{"states", std::to_string(found->states().size())}, {"transitions", std::to_string(seen.transitions)}};
  evidence::OldAnswer answer = evidence::OldAnswer::with(Verdict::holds, buffer_sizes(*found));
  if (seen.flaws[kOverflow].valid())
    answer.evidence.front().message +=
        fmt::format(", of the system whose sends block at {}, as some do", found->space().capacity());
  return answer;
}

}  // namespace taut::machines
