#include "read/z120/links.h"

#include <fmt/format.h>

#include "base/items.h"
#include "text/name_table.h"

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

// One table for each bucket, so that they can all be filled at once.
class LabelIndex {
 public:
  LabelIndex(std::span<const std::pair<std::string_view, msc::EventId>> labels, Control* control)
      : buckets_(control, labels.size(), [&](std::size_t index) { return hash_of(labels[index].first); }),
        tables_(buckets_.size()) {
    const auto fill = [&](std::size_t bucket) {
      auto& [names, events] = tables_[bucket];
      for (const std::uint32_t index : buckets_[bucket]) {
        if (const text::NameId id = names.add(labels[index].first); id < events.size()) {
          events[id] = msc::EventId();
        } else {
          events.push_back(labels[index].second);
        }
      }
    };
    for_each_item(control, tables_.size(), fill, 1);
  }

  [[nodiscard]] msc::EventId find(text::Token label) const {
    const auto& [names, events] = tables_[buckets_.place_of(hash_of(label.text))];
    const text::NameId found = names.find(label.text);
    if (!found.valid() || !events[found].valid()) {
      throw InputError(label.position, fmt::format("this chart has {} event labelled {}",
                                                   found.valid() ? "more than one" : "no", label.text));
    }
    return events[found];
  }

 private:
  struct Table {
    text::NameTable names;
    std::vector<msc::EventId> events;  // not valid where a label is given twice
  };

  static std::uint64_t hash_of(std::string_view name) { return std::hash<std::string_view>()(name); }

  Buckets buckets_;
  std::vector<Table> tables_;
};

}  // namespace

void Links::append(const Links& later, std::size_t first_event, std::span<const msc::InstanceId> instances) {
  const auto moved = [&](msc::EventId event) { return msc::EventId(first_event + event); };
  for (const auto& [name, event] : later.labels) labels.emplace_back(name, moved(event));
  targets.insert(targets.end(), later.targets.begin(), later.targets.end());
  for (const auto& [event, other, is_before] : later.orderings) orderings.push_back({moved(event), other, is_before});
  for (const auto& [event, instance] : later.creations) creations.emplace_back(moved(event), instances[instance]);
}

void Links::resolve(msg::Sketch& sketch, msc::Declarations& declarations, Control* control) const {
  msc::Chart& chart = sketch.chart;
  const LabelIndex index(labels, control);
  for (const auto& [event, other, is_before] : orderings) {
    chart.connections.push_back(is_before ? msc::Precedence{event, index.find(other)}
                                          : msc::Precedence{index.find(other), event});
  }
  for_each_item(control, targets.size(), [&](std::size_t number) {
    if (targets[number].text.empty()) return;
    msc::Chart::Constraint& constraint = chart.constraints[number];
    constraint.other = index.find(targets[number]);
    Written& item = declarations.written[constraint.written];
    if (!item.is_named) item.name.append(" to ").append(chart.events[constraint.other].name);
  });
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
