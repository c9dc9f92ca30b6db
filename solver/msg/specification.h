// A document made ready for questions: its times in ticks, and the order of each chart.
#pragma once

#include <memory>

#include "msc/timing.h"
#include "msg/document.h"

namespace taut {

class Specification {
 public:
  explicit Specification(Document document) : document_(std::move(document)), bounds_(document_.declarations.written) {
    for (const Diagram& diagram : document_.diagrams) {
      const auto* chart = std::get_if<Chart>(&diagram.body);
      charts_.push_back(chart != nullptr ? std::make_unique<OrderedChart>(*chart) : nullptr);
      if (chart != nullptr) name_in_order(*charts_.back());
    }
  }

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const Declarations& declarations() const { return document_.declarations; }
  [[nodiscard]] const Bounds& bounds() const { return bounds_; }
  [[nodiscard]] Rules rules() const { return {declarations(), bounds_}; }
  // Null unless the diagram is a basic chart.
  [[nodiscard]] const OrderedChart* chart(DiagramId id) const { return charts_[id].get(); }

 private:
  // The reader names a constraint from the event that carries it, which may be the later one.
  void name_in_order(const OrderedChart& ordered) {
    const std::vector<Event>& events = ordered.chart().events;
    for (std::size_t index = 0; const auto& [written, event, other] : ordered.chart().constraints) {
      if (ordered.direction(index++) == OrderedChart::Direction::backward && other.valid())
        document_.declarations.written[written].name = events[other].name + " to " + events[event].name;
    }
  }

  Document document_;
  Bounds bounds_;
  std::vector<std::unique_ptr<OrderedChart>> charts_;
};

}  // namespace taut
