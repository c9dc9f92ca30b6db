#include "write/chart_builder.h"

#include <fmt/format.h>

#include "base/assert.h"

namespace taut::write {

void ChartBuilder::add_instance(std::string name) {
  declarations_.instances.push_back(std::move(name));
  lengths_.push_back(0);
}

// A picture follows the positions where the order leaves it free, so each event has a line of its own.
msc::EventId ChartBuilder::add(msc::Event::Kind kind, msc::InstanceId instance, std::string name) {
  const msc::EventId id(chart_.events.size());
  chart_.events.push_back({kind, instance, lengths_.at(instance)++, {id + 1, 1}, std::move(name)});
  return id;
}

msc::EventId ChartBuilder::act(msc::InstanceId instance, std::string_view name) {
  return add(msc::Event::Kind::local, instance, fmt::format("action {}", name));
}

// The number tells messages of one name apart.
msc::EventId ChartBuilder::send(msc::InstanceId instance, std::string_view message) {
  return add(msc::Event::Kind::send, instance, fmt::format("out {},{}", message, ++messages_));
}

msc::EventId ChartBuilder::receive(msc::InstanceId instance, msc::EventId sent) {
  TAUT_ASSERT(chart_.events[sent].kind == msc::Event::Kind::send && !chart_.events[sent].partner.valid());
  const std::string& name = chart_.events[sent].name;
  const msc::EventId id = add(msc::Event::Kind::receive, instance, "in" + name.substr(name.find(' ')));
  chart_.events[id].partner = sent;
  chart_.events[sent].partner = id;
  return id;
}

msc::EventId ChartBuilder::find(msc::InstanceId instance, std::string_view message) {
  return add(msc::Event::Kind::receive, instance, fmt::format("in {}", message));
}

void ChartBuilder::set_time(msc::EventId event, Time time) {
  Written written;
  written.kind = Written::Kind::absolute;
  written.position = chart_.events[event].position;
  written.length = 1;  // A set without a length would be a measurement.
  written.given = TimeInterval::closed(time, time);
  written.name = chart_.events[event].name;
  chart_.constraints.push_back({declarations_.keep(std::move(written)), event, {}});
}

msg::Document ChartBuilder::document(std::string name) && {
  msg::Document document;
  document.declarations = std::move(declarations_);
  document.roots.push_back(document.add({std::move(name), {}, std::move(chart_)}));
  return document;
}

}  // namespace taut::write
