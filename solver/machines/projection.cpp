#include "machines/projection.h"

#include <set>

namespace taut::machines {
namespace {

// Distinct texts get distinct names of letters, digits and `_`.
class PlainNames {
 public:
  const std::string& of(std::string_view text) {
    const auto [known, is_new] = names_.try_emplace(std::string(text));
    if (!is_new) return known->second;
    std::string name;
    for (const char c : text) name += c > 0 && std::isalnum(c) == 0 ? '_' : c;
    while (name.empty() || !taken_.insert(name).second) name += '_';
    return known->second = name;
  }

 private:
  std::map<std::string, std::string> names_;
  std::set<std::string> taken_;
};

class Projector {
 public:
  Projector(const msg::FlatGraph& graph, msc::InstanceId instance,
            const std::map<std::uint32_t, std::uint32_t>& machines, PlainNames& names)
      : graph_(graph), instance_(instance), machines_(machines), names_(names) {}

  void add_to(System& system, Control& control) {
    Machine& machine = system.machines.emplace_back(
        Machine{PlainNames().of(graph_.specification().declarations().instances[instance_])});
    while (std::ranges::count(system.machines, machine.name, &Machine::name) > 1) machine.name += '_';
    std::map<Places, std::uint32_t> numbers;
    std::vector<const Places*> subsets;
    const auto number = [&](const Places& places) {
      const auto [known, is_new] = numbers.try_emplace(settled(places), subsets.size());
      if (is_new) subsets.push_back(&known->first);
      return known->second;
    };
    number({Place()});
    for (std::uint32_t from = 0; from < subsets.size(); ++from) {
      control.check();
      limit("projected-nodes").check(from + 1);
      std::map<Letter, Places> steps;
      for (const Place& place : *subsets[from]) add_steps(place, steps);
      const bool may_end =
          std::ranges::any_of(*subsets[from], [&](const Place& place) { return graph_[place.node].is_final; });
      machine.nodes.push_back({"q" + std::to_string(from), {}, may_end && !steps.empty()});
      for (const auto& [letter, places] : steps) {
        const auto& [kind, peer, name] = letter;
        system.edges.push_back({kind, machines_.at(instance_), from, number(places), peer, name});
      }
    }
  }

 private:
  struct Place {
    explore::Digraph::Vertex node = 0;
    std::uint32_t step = 0;
    std::uint32_t done = 0;  // events of that step, one bit each
    friend auto operator<=>(const Place&, const Place&) = default;
  };
  using Places = std::set<Place>;
  using Letter = std::tuple<Edge::Kind, std::uint32_t, std::string>;

  // Empty once the instance has passed the node.
  [[nodiscard]] std::span<const msc::EventId> step_at(Place place) const {
    const msc::OrderedChart* chart = graph_[place.node].chart;
    if (chart == nullptr) return {};
    const auto line =
        std::ranges::find_if(chart->lines(), [&](const msc::Line& known) { return known.instance == instance_; });
    return line == chart->lines().end() || place.step == line->steps.size() ? std::span<const msc::EventId>()
                                                                            : line->steps[place.step];
  }

  // The places that have an event next, or are final.
  [[nodiscard]] Places settled(Places seen) const {
    Places result;
    for (std::vector<Place> todo(seen.begin(), seen.end()); !todo.empty();) {
      const Place place = todo.back();
      todo.pop_back();
      if (!step_at(place).empty() || graph_[place.node].is_final) {
        result.insert(place);
        continue;
      }
      for (const explore::Digraph::ArcIndex arc : graph_.shape().leaving(place.node)) {
        if (const Place next{graph_.shape().arcs()[arc].to}; seen.insert(next).second) todo.push_back(next);
      }
    }
    return result;
  }

  Letter letter_of(const msc::Chart& chart, const msc::Event& event) {
    std::string_view name = event.name;
    if (!event.partner.valid()) return {Edge::Kind::local, 0, names_.of(name)};
    name.remove_prefix(std::min(name.find(' '), name.size() - 1) + 1);
    // A tag only matches the ends within one chart.
    if (const std::size_t comma = name.rfind(',');
        name.find_first_not_of("0123456789", comma + 1) == std::string_view::npos)
      name = name.substr(0, comma);
    return {event.kind == msc::Event::Kind::send ? Edge::Kind::send : Edge::Kind::receive,
            machines_.at(chart.events[event.partner].instance), names_.of(name)};
  }

  void add_steps(Place place, std::map<Letter, Places>& steps) {
    const std::span<const msc::EventId> events = step_at(place);
    limit("projected-coregion").check(events.size(), graph_[place.node].position);
    for (std::size_t index = 0; index < events.size(); ++index) {
      const msc::OrderedChart& ordered = *graph_[place.node].chart;
      bool is_ready = ((place.done >> index) & 1) == 0;
      for (std::size_t other = 0; other < events.size(); ++other)
        is_ready = is_ready && (((place.done >> other) & 1) != 0 || !ordered.precedes(events[other], events[index]));
      if (!is_ready) continue;
      const std::uint32_t done = place.done | (1U << index);
      steps[letter_of(ordered.chart(), ordered.chart().events[events[index]])].insert(
          done + 1 == 1U << events.size() ? Place{place.node, place.step + 1} : Place{place.node, place.step, done});
    }
  }

  const msg::FlatGraph& graph_;
  msc::InstanceId instance_;
  const std::map<std::uint32_t, std::uint32_t>& machines_;
  PlainNames& names_;
};

}  // namespace

System project(const msg::FlatGraph& graph, Control& control) {
  std::map<std::uint32_t, std::uint32_t> machines;
  for (explore::Digraph::Vertex node = 0; node < graph.shape().size(); ++node) {
    if (graph[node].chart == nullptr || !graph.shape().reachable(node)) continue;
    graph[node].chart->chart().require_whole_messages(graph.specification().declarations());
    for (const msc::Line& line : graph[node].chart->lines()) machines[line.instance];
  }
  for (std::uint32_t count = 0; auto& [instance, machine] : machines) machine = count++;
  System system;
  PlainNames names;
  for (const auto& [instance, machine] : machines)
    Projector(graph, msc::InstanceId(instance), machines, names).add_to(system, control);
  return system;
}

}  // namespace taut::machines
