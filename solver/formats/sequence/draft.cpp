#include "formats/sequence/draft.h"

#include <fmt/format.h>

namespace taut::sequence {
namespace {

// Beyond the border of a frame, which event came last depends on the path. A link then carries its time.
void add_reactions(Document& document, Draft& draft) {
  Chart& chart = draft.sketch.chart;
  std::map<std::uint32_t, std::vector<EventId>> lanes;
  for (std::size_t id = 0; const Event& event : chart.events) lanes[event.instance].emplace_back(id++);
  for (const auto& [instance, events] : lanes) {
    const auto same_stretch = [&, &lane = events](std::size_t a, std::size_t b) {
      return a < lane.size() && b < lane.size() && draft.timed[lane[a]].stretch == draft.timed[lane[b]].stretch;
    };
    const auto needs_link = [&, &lane = events](std::size_t index) {
      const Timed& timed = draft.timed[lane[index]];
      return timed.after.valid() && timed.stretch > 0 && !same_stretch(index - 1, index);
    };
    WrittenId linked;
    for (std::size_t index = 0; index < events.size(); ++index) {
      if (needs_link(index)) linked = draft.timed[events[index]].after;
    }
    const LinkId link(document.links++);
    for (std::size_t index = 0; index < events.size(); ++index) {
      const WrittenId after = draft.timed[events[index]].after;
      if (needs_link(index)) chart.links.push_back({link, events[index], false, after});
      if (after.valid() && same_stretch(index - 1, index))
        chart.constraints.push_back({after, events[index - 1], events[index]});
      if (linked.valid() && !same_stretch(index, index + 1)) chart.links.push_back({link, events[index], true, linked});
    }
  }
}

EventId resolve(const Draft& draft, const End& end) {
  const auto known = draft.labels.find(end.label);
  if (known == draft.labels.end()) throw InputError(end.position, fmt::format("no message is labelled {}", end.label));
  const Event& event = draft.sketch.chart.events[known->second];
  if (!end.is_receipt || event.kind != Event::Kind::send) return known->second;
  if (!event.partner.valid())
    throw InputError(end.position, fmt::format("{0} is never received; {0}.sent is its sending", end.label));
  return event.partner;
}

}  // namespace

void add_draft(Document& document, Draft draft) {
  Sketch& sketch = draft.sketch;
  for (std::size_t id = 0; id < draft.timed.size(); ++id) {
    Timed& timed = draft.timed[id];
    const Event& event = sketch.chart.events[id];
    if (timed.delay.valid() && event.partner.valid())
      sketch.chart.constraints.push_back({timed.delay, EventId(id), event.partner});
    if (timed.follows_at_once && !timed.after.valid() && document.declarations.timers[event.timer].has_duration) {
      timed.after = WrittenId(document.declarations.written.size());
      document.declarations.written.push_back({.kind = Written::Kind::timer,
                                               .position = event.position,
                                               .given = TimeInterval::closed(0, 0),
                                               .name = "wait before " + event.name});
    }
  }
  add_reactions(document, draft);
  for (const auto& [written, from, to] : draft.spans)
    sketch.chart.constraints.push_back({written, resolve(draft, from), resolve(draft, to)});
  add_sketch(document, std::move(sketch), "the diagram", draft.position);
}

}  // namespace taut::sequence
