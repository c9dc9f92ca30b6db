#include "read/z120/links.h"

#include <fmt/format.h>

namespace taut::read::z120 {
namespace {

msg::FrameId find_frame(const msg::Sketch& sketch, text::Token label) {
  const auto named = [&](const msg::Sketch::Frame& frame) { return frame.name == label.text; };
  if (const auto count = std::ranges::count_if(sketch.frames, named); count != 1) {
    throw InputError(label.position,
                     fmt::format("this chart has {} frame named {}", count == 0 ? "no" : "more than one", label.text));
  }
  return msg::FrameId(std::ranges::find_if(sketch.frames, named) - sketch.frames.begin());
}

}  // namespace

void Links::label(std::string_view name, msc::EventId event) {
  if (const text::NameId id = labels_.add(name); id < labelled_.size()) {
    labelled_[id] = msc::EventId();
  } else {
    labelled_.push_back(event);
  }
}

msc::EventId Links::find_event(text::Token label) const {
  const text::NameId found = labels_.find(label.text);
  if (!found.valid() || !labelled_[found].valid()) {
    throw InputError(label.position, fmt::format("this chart has {} event labelled {}",
                                                 found.valid() ? "more than one" : "no", label.text));
  }
  return labelled_[found];
}

void Links::resolve(msg::Sketch& sketch, msc::Declarations& declarations) const {
  msc::Chart& chart = sketch.chart;
  for (const auto& [event, other, is_before] : orderings) {
    chart.connections.push_back(is_before ? msc::Precedence{event, find_event(other)}
                                          : msc::Precedence{find_event(other), event});
  }
  for (std::size_t index = 0; msc::Chart::Constraint & constraint : chart.constraints) {
    const text::Token target = targets[index++];
    if (target.text.empty()) continue;
    constraint.other = find_event(target);
    declarations.written[constraint.written].name.append(" to ").append(chart.events[constraint.other].name);
  }
  for (const auto& [frame, clause] : clauses) {
    const msg::FrameId other = clause.other.text.empty() ? frame : find_frame(sketch, clause.other);
    sketch.clauses.push_back({clause.written, frame, clause.end, other, clause.other_end});
  }
  resolve_creations(chart);
}

void Links::resolve_creations(msc::Chart& chart) const {
  std::unordered_map<std::uint32_t, msc::EventId> creators;
  for (const auto& [event, instance] : creations) creators.try_emplace(instance, event);
  for (std::size_t id = 0; id < chart.events.size() && !creators.empty(); ++id) {
    const msc::Event& event = chart.events[id];
    const auto creator = creators.find(event.instance);
    if (event.step == 0 && creator != creators.end() && chart.events[creator->second].instance != event.instance) {
      chart.creations.push_back({creator->second, msc::EventId(id)});
    }
  }
}

}  // namespace taut::read::z120
