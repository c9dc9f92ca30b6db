// A path of global states as lines of text, and as a Z.120 chart.
#include <fmt/format.h>

#include <deque>

#include "machines/reachability.h"

namespace taut::machines {
namespace {

// A message that is lost, or still on its way, has only its send.
class TraceChart {
 public:
  explicit TraceChart(const Space& space) : space_(space), system_(space.system()), queues_(space.channels().size()) {}

  void add(Space::Step step) {
    const std::optional<std::uint32_t> channel = space_.channel_of(step);
    if (step >= system_.edges.size()) {
      std::deque<std::size_t>& queue = queues_[*channel];
      if (system_.faults[step - system_.edges.size()].garbled.empty()) {
        queue.pop_front();
      } else {
        queue.front() = SIZE_MAX;
      }
      return;
    }
    const Edge& edge = system_.edges[step];
    const std::string head = fmt::format("  {}: ", system_.machines[edge.machine].name);
    std::string name = edge.name;
    std::ranges::replace(name, '<', '.');
    std::erase(name, '>');
    if (!channel) {
      lines_.push_back(head + "action " + name);
    } else if (edge.kind == Edge::Kind::send) {
      queues_[*channel].push_back(lines_.size());
      lines_.push_back(fmt::format("{}out {},{} to lost", head, name, ++sent_));
    } else {
      const std::size_t send = queues_[*channel].front();
      queues_[*channel].pop_front();
      if (send == SIZE_MAX) return lines_.push_back(fmt::format("{}in {} from found", head, name));
      std::string& line = lines_[send];
      const std::size_t start = line.find(": out ") + 6;
      const std::string tagged = line.substr(start, line.find(' ', start) - start);
      line.replace(line.size() - 4, 4, system_.machines[edge.machine].name);
      lines_.push_back(fmt::format("{}in {} from {}", head, tagged, system_.machines[edge.peer].name));
    }
  }

  [[nodiscard]] std::string text() const {
    std::string text = "msc trace;\n";
    for (const Machine& machine : system_.machines) text += fmt::format("  inst {};\n", machine.name);
    for (const std::string& line : lines_) text += line + ";\n";
    return text + "endmsc;\n";
  }

 private:
  const Space& space_;
  const System& system_;
  std::vector<std::deque<std::size_t>> queues_;  // the line of each send
  std::vector<std::string> lines_;
  std::size_t sent_ = 0;
};

}  // namespace

evidence::Evidence show_trace(const Reachability& reachability, std::span<const explore::StateId> path,
                              std::string kind, std::string message, std::size_t loop) {
  const Space& space = reachability.space();
  const std::vector<Edge>& edges = space.system().edges;
  const explore::BreadthFirst& states = reachability.states();
  evidence::Evidence evidence{std::move(kind), std::move(message)};
  TraceChart chart(space);
  for (std::size_t index = 0; index + 1 < path.size(); ++index) {
    const std::vector<Reachability::Arc> arcs = reachability.arcs_from(path[index]);
    const Space::Step step = std::ranges::find_if(arcs, [&](Reachability::Arc arc) {
                               return arc.to == path[index + 1] &&
                                      (index < loop || arc.step >= edges.size() || !edges[arc.step].is_progress);
                             })->step;
    if (index == loop) evidence.trace.emplace_back("and then for ever:");
    evidence.trace.push_back(fmt::format("{}--{}-->{}", space.state_text(states[path[index]]),
                                         space.step_text(step, states[path[index]]),
                                         space.state_text(states[path[index + 1]])));
    chart.add(step);
  }
  evidence.chart = chart.text();
  return evidence;
}

}  // namespace taut::machines
