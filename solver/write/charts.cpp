// The evidence that only charts and graphs have, in words.
#include <fmt/format.h>

#include "write/timed.h"

namespace taut::write {
namespace {

const msg::Diagram& diagram_of(std::uint32_t id, const Names& names) {
  return names.specification().document().diagrams[id];
}

}  // namespace

Finding describe(const evidence::FixedPoint& fixed_point, Names& names) {
  const std::string& name = diagram_of(fixed_point.root, names).name;
  return {"fixed-point", fmt::format("every path{} has a timing, however long", name.empty() ? "" : " of " + name)};
}

Finding describe(const evidence::NoRun& no_run, Names& names) {
  const msg::Diagram& root = diagram_of(no_run.root, names);
  return {"no-run", "no path reaches a final node", "", {{root.position, root.name}}};
}

Finding describe(const evidence::LoopBounds& loops, Names& names) {
  Finding found{"loops", "the timing limits these loops"};
  for (const auto& [loop, used, rounds] : loops.counted)
    found.places.push_back({loop, fmt::format("this loop runs at most {} of its {} rounds", used, rounds)});
  for (const auto& [head, most] : loops.heads) {
    const msg::FlatNode& node = names.graph_of(loops.graph)[head];
    const std::string copy = node.name.find('.') == std::string::npos ? "" : "as " + node.name + ", ";
    found.places.push_back(
        {node.position,
         fmt::format("{} at most {}", node.starts_loop ? copy + "this loop runs" : node.name + " is passed",
                     most == 1 ? "once" : fmt::format("{} times in a row", most))});
  }
  return found;
}

Finding describe(const evidence::Unused& unused, Names& names) {
  Finding found{"unused", "no run that has a timing uses these"};
  for (const auto& [diagram, id] : unused.nodes) {
    const msg::Graph::Node& node = std::get<msg::Graph>(diagram_of(diagram, names).body).nodes[id];
    found.places.push_back({node.position, "node " + node.name});
  }
  for (const WrittenId id : unused.sets) found.places.push_back({names.written[id].position, names.written[id].name});
  std::ranges::stable_sort(found.places, {}, &Remark::position);
  return found;
}

Finding describe(const evidence::Narrowed& narrowed, Names& names) {
  Finding found{"narrowed", "these messages cannot take all values of their default"};
  for (const auto& [event, id, values] : narrowed.uses) {
    found.places.push_back(
        {event, fmt::format("{} (line {}): {} → {}", names.written[id].name, names.line_of(id),
                            names.scale.readable(names.bounds.sets[id]), names.scale.readable(values))});
  }
  return found;
}

Finding describe(const evidence::Race& race, Names& names) {
  constexpr auto kWords = std::to_array<std::pair<const char*, const char*>>({
      {"race", "the second of these events can come before the first"},
      {"race", "and in that timing so can the second of these"},
      {"race", "the second of these events can come before the first, on a run too long to list"},
      {"ruled-out", "only the timing keeps these events from racing"},
      {"undecided-race", "the timing may or may not keep these events from racing"},
  });
  const auto [kind, message] = kWords.at(static_cast<std::size_t>(race.outcome));
  Finding found{kind, message, "", {names.event(race.earlier), names.event(race.later)}};
  if (race.outcome >= evidence::Race::Outcome::ruled_out) found.role = Finding::Role::result;
  names.show(race.witness, found);
  return found;
}

Finding describe(const evidence::UnorderedEnds& ends, Names& names) {
  const Written& item = names.written[ends.written];
  Finding found{"improper",
                fmt::format("a constraint joins two events that {} does not order",
                            ends.events.empty() ? "some path" : "the chart"),
                "",
                {{item.position, item.name}}};
  for (const evidence::EventKey event : ends.events) found.places.push_back(names.event(event));
  return found;
}

Finding describe(const evidence::ImproperSpan& span, Names& names) {
  constexpr std::array kFaults{"{0} comes again before {1}", "a run ends after {0} without {1}",
                               "{1} comes again without {0}", "{1} comes without {0} before it"};
  const auto& nodes = std::get<msg::Graph>(diagram_of(span.diagram, names).body).nodes;
  std::vector<std::string_view> passed;
  for (const std::uint32_t node : span.path) {
    if (!nodes[node].name.empty()) passed.push_back(nodes[node].name);
  }
  return {"improper",
          "the ends of a span do not alternate: " +
              fmt::format(fmt::runtime(kFaults.at(static_cast<std::size_t>(span.fault))), nodes[span.opening].name,
                          nodes[span.closing].name),
          fmt::to_string(fmt::join(passed, " ")),
          {{names.written[span.written].position, names.written[span.written].name}}};
}

Finding describe(const evidence::ImproperTimer& timer, Names& names) {
  const bool is_start = names.specification().event(timer.event).kind == msc::Event::Kind::start;
  return {"improper",
          is_start ? "a timer is still running at the end" : "a stop or timeout may find its timer not running",
          names.path(timer.path),
          {names.event(timer.event)}};
}

Finding describe(const evidence::Overtaking& overtaking, Names& names) {
  Finding found{"overtaking", "these two receives are in order, but their sends are not", names.path(overtaking.path)};
  for (const evidence::EventKey event : overtaking.events) found.places.push_back(names.event(event));
  return found;
}

Finding describe(const evidence::DeadEnd& dead_end, Names& names) {
  return {"deadlock",
          "from here neither a final node nor another reference can be reached",
          names.path(dead_end.path),
          {names.node(dead_end.node, dead_end.path)}};
}

Finding describe(const evidence::Livelock& livelock, Names& names) {
  return {"livelock",
          "no final node can be reached from this cycle",
          names.path(livelock.path),
          {names.node(livelock.node, livelock.path)}};
}

Finding describe(const evidence::NonLocalChoice& choice, Names& names) {
  Finding found{"non-local-choice",
                "no one instance makes the choice that follows the first of these",
                names.path(choice.path),
                {names.node(choice.node, choice.path)}};
  for (const evidence::EventKey event : choice.beginnings) {
    Remark& way = found.places.emplace_back(event.valid() ? names.event(event) : Remark());
    way.text.insert(0, event.valid() ? "one way on can begin with " : "one way on has no event");
  }
  return found;
}

Finding describe(const evidence::Flood& flood, Names& names) {
  const std::vector<std::string>& instances = names.specification().declarations().instances;
  return {"unbounded",
          fmt::format("on this cycle nothing of {} gets back to {}, so these messages can pile up",
                      instances[flood.receiver], instances[names.specification().event(flood.send).instance]),
          names.path(flood.path),
          {names.event(flood.send)}};
}

}  // namespace taut::write
