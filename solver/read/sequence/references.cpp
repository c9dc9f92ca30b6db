// PlantUML's `ref`, which stands for something that the diagram does not show.
//
// Each participant enters it as soon as it is ready. The first leaves it some time after the last has entered, and the
// others leave with the first.
#include "read/sequence/builder.h"

namespace taut::read::sequence {

void Builder::reference(std::span<const msc::InstanceId> parties, std::string_view label, Position position) {
  end_row();
  const auto add_event = [&](std::string_view verb, msc::InstanceId instance) {
    return add({msc::Event::Kind::local, instance, 0, position, one_line(std::string(verb) + std::string(label))});
  };
  const WrittenId at_once = keep({.kind = Written::Kind::timer,
                                  .position = position,
                                  .given = TimeInterval::closed(0, 0),
                                  .name = {},
                                  .role = Written::Role::stated},
                                 "wait before a `ref`");
  std::vector<msc::EventId> entries;
  for (const msc::InstanceId instance : parties) {
    const WrittenId pause = take_pause(instance);
    draft_.timed[entries.emplace_back(add_event("enter ", instance))].after = pause.valid() ? pause : at_once;
  }
  end_pause();
  std::vector<msc::Precedence>& connections = draft_.sketch.chart.connections;
  const msc::EventId end = add_event("leave ", parties.front());
  for (const msc::EventId entry : entries) connections.push_back({entry, end});
  for (const msc::InstanceId instance : parties.subspan(1)) {
    connections.push_back({end, add_event("leave ", instance)});
    draft_.timed.back().after = at_once;
  }
  subject_ = {};
  draft_.last = subject_.reference = end;
}

void Builder::read_takes(text::Scanner& scanner) {
  if (!draft_.last.valid() || draft_.last != subject_.reference) scanner.fail("this belongs directly below a `ref`");
  if (draft_.timed[draft_.last].after.valid()) scanner.fail("the `ref` above has a `takes` already");
  scanner.expect("takes");
  Written length = read_relative(scanner);
  length.role = Written::Role::stated;
  const std::string_view name = draft_.sketch.chart.events[draft_.last].name;
  draft_.timed[draft_.last].after = keep(std::move(length), "length of ref" + std::string(name.substr(5)));
}

}  // namespace taut::read::sequence
