#include "write/automata.h"

#include <fmt/format.h>

#include "write/chart_builder.h"

namespace taut::write {
namespace {

struct AutomataDescriber {
  Finding operator()(const evidence::RunToLabels& found) const {
    return with_run(fmt::format("this run reaches {}", fmt::join(found.labels, ", ")), found.run);
  }

  Finding operator()(const evidence::RunToFault& found) const {
    Finding finding = with_run("after this run a step is in error", found.run);
    finding.places.push_back({found.fault.position, words_of(system, found.fault)});
    return finding;
  }

  Finding operator()(const evidence::RunWithEvents& found) const {
    Finding finding = with_run("this run has these events", found.run);
    finding.role = Finding::Role::result;
    return finding;
  }

  Finding operator()(evidence::NoRunWithEvents why) const {
    using enum evidence::NoRunWithEvents;
    if (why == two_dates) return {"no-run", "one event has two dates"};
    if (why == in_conflict) return {"no-run", "these events, or their causes, exclude each other"};
    return {"no-run", "no run has these events at these dates"};
  }

  Finding operator()(const evidence::ReachabilityMethod& method) const {
    std::string message = method.is_unfolding ? "by the unfolding" : "by zones";
    if (method.obstacle)
      message += fmt::format(", as {} (line {})", words_of(system, *method.obstacle), method.obstacle->position.line);
    return {.kind = "method", .message = std::move(message), .role = Finding::Role::remark};
  }

  [[nodiscard]] Finding with_run(std::string message, const evidence::AutomataRun& run) const {
    Finding finding{"run", std::move(message)};
    for (const auto& [edges, date] : run) {
      std::vector<std::string> moves;
      for (const std::uint32_t id : edges) {
        const automata::Edge& edge = system.edges[id];
        const automata::Process& process = system.processes[edge.process];
        moves.push_back(fmt::format("{} {} → {}", process.name, process.locations[edge.from].name,
                                    process.locations[edge.to].name));
      }
      finding.schedule.push_back({fmt::format("{}: {}", transition_name(system, edges), fmt::join(moves, ", ")),
                                  system.edges[edges.front()].position, decimal_text(date, -kTimeDigits)});
    }
    return finding;
  }

  const automata::System& system;
};

}  // namespace

Finding describe(const automata::System& system, const evidence::AutomataEvidence& found) {
  return std::visit(AutomataDescriber{system}, found);
}

std::optional<msg::Document> chart_of(const automata::System& system, const evidence::AutomataEvidence& found) {
  const evidence::AutomataRun* run = std::visit(
      [](const auto& own) -> const evidence::AutomataRun* {
        if constexpr (requires { own.run; }) {
          return &own.run;
        } else {
          return nullptr;
        }
      },
      found);
  if (run == nullptr) return std::nullopt;
  ChartBuilder chart;
  for (const automata::Process& process : system.processes) chart.add_instance(process.name);
  for (const auto& [edges, date] : *run) {
    const automata::Edge& first = system.edges[edges.front()];
    const std::string& name = system.events[first.event];
    if (edges.size() == 1) chart.set_time(chart.act(msc::InstanceId(first.process), name), date);
    for (const std::uint32_t edge : std::span(edges).subspan(1)) {
      const msc::EventId send = chart.send(msc::InstanceId(first.process), name);
      chart.set_time(send, date);
      chart.set_time(chart.receive(msc::InstanceId(system.edges[edge].process), send), date);
    }
  }
  return std::move(chart).document("run");
}

std::string words_of(const automata::System& system, const evidence::StepFault& fault) {
  using Kind = evidence::StepFault::Kind;
  switch (fault.kind) {
    case Kind::division_by_zero:
      return "this divides by zero";
    case Kind::bad_subscript:
      return fmt::format("the subscript {} is outside an array of {}", fault.value, fault.size);
    case Kind::out_of_range: {
      const automata::Variable& array = system.integers[fault.array];
      return fmt::format("this stores {} in {}, which ranges from {} to {}", fault.value, array.name, array.least,
                         array.most);
    }
    case Kind::negative_clock:
      return fmt::format("a clock cannot be given {}", fault.value);
    case Kind::empty_array:
      return "a local array needs at least one element";
    default:
      return fault.limit->message();
  }
}

std::string words_of(const automata::System& system, const evidence::UnfoldingObstacle& obstacle) {
  using Kind = evidence::UnfoldingObstacle::Kind;
  switch (obstacle.kind) {
    case Kind::weak_sync:
      return "a sync has a weak member";
    case Kind::shared_integer:
      return "two processes share " + system.integers[obstacle.index].name;
    case Kind::shared_clock:
      return "two processes share " + system.clocks[obstacle.index].name;
    default:
      return fmt::format("the location {} is {}", system.processes[obstacle.process].locations[obstacle.index].name,
                         obstacle.kind == Kind::urgent_location ? "urgent" : "committed");
  }
}

std::string transition_name(const automata::System& system, const std::vector<std::uint32_t>& edges) {
  std::vector<std::string_view> names;
  for (const std::uint32_t edge : edges) {
    const std::string& event = system.events[system.edges[edge].event];
    if (std::ranges::count(names, event) == 0) names.push_back(event);
  }
  return fmt::to_string(fmt::join(names, "/"));
}

}  // namespace taut::write
