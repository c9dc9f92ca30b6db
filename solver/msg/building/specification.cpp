#include "msg/building/specification.h"

#include "msg/building/parallel.h"

namespace taut::msg {

Specification::Specification(Document document)
    : document_(std::move(document)), bounds_(document_.declarations.written) {
  std::vector<bool>& reacts = document_.declarations.reacts_across_charts;
  reacts.resize(document_.declarations.instances.size());
  for (Diagram& diagram : document_.diagrams) {
    is_interleaved_ = is_interleaved_ && !std::holds_alternative<Parallel>(diagram.body);
    auto* chart = std::get_if<msc::Chart>(&diagram.body);
    charts_.push_back(chart != nullptr ? std::make_unique<msc::OrderedChart>(*chart) : nullptr);
    if (chart == nullptr) continue;
    // The charts that an interleaving adds come last, and their events keep the keys of their originals.
    for (msc::Event& event : chart->events) {
      if (!event.key.valid()) event.key = evidence::EventKey(events_.size());
      if (event.key == events_.size()) events_.push_back(&event);
    }
    name_in_order(*charts_.back());
    for (const auto& [event, above] : charts_.back()->reactions()) {
      if (above.empty()) reacts[chart->events[event].instance] = true;
    }
  }
}

const Specification& Specification::interleaved() const {
  if (is_interleaved_) return *this;
  std::call_once(once_, [&] {
    Document copy = document_;
    expand_parallels(copy);
    interleaved_ = std::make_unique<Specification>(std::move(copy));
  });
  return *interleaved_;
}

// The reader names a constraint from the event that carries it, which may be the later one.
void Specification::name_in_order(const msc::OrderedChart& ordered) {
  const std::vector<msc::Event>& events = ordered.chart().events;
  for (std::size_t index = 0; const auto& [written, event, other] : ordered.chart().constraints) {
    if (ordered.direction(index++) == msc::OrderedChart::Direction::backward && other.valid())
      document_.declarations.written[written].name = events[other].name + " to " + events[event].name;
  }
}

}  // namespace taut::msg
