// The visual and the causal order of a chart, each as a graph of linear size.
//
// Vertices below the number of events are those events. The others are junctions, which stand between two coregions.
#pragma once

#include <map>
#include <mutex>

#include "base/control.h"
#include "msc/chart.h"
#include "msc/dag.h"

namespace taut::msc {

// One instance's part of a chart. A step is one event or a coregion.
struct Line {
  InstanceId instance;
  std::vector<std::span<const EventId>> steps;
};

// Where a chart's order meets that of the charts before and after it: along an instance or, with a sender, a channel.
struct Seam {
  InstanceId instance;
  InstanceId sender;
  std::vector<Dag::Vertex> first;  // come after all that earlier charts put into this seam
  std::vector<Dag::Vertex> last;   // come before all that later charts take from it
};

// An event with an `after`, and the events directly above it on its instance. It counts from the latest of them.
struct Reaction {
  EventId event;
  std::vector<EventId> above;
};

struct Order {
  Dag dag;
  std::vector<Seam> seams;
};

class OrderedChart {
 public:
  enum class Direction : std::uint8_t { forward, backward, unordered };

  // The chart must outlive this.
  explicit OrderedChart(const Chart& chart, Control* control = nullptr);
  OrderedChart(const OrderedChart&) = delete;
  OrderedChart& operator=(const OrderedChart&) = delete;
  ~OrderedChart() = default;

  [[nodiscard]] const Chart& chart() const { return chart_; }
  [[nodiscard]] const std::vector<Line>& lines() const { return lines_; }
  [[nodiscard]] const Order& visual() const { return visual_; }
  // From `event` to `other`, by the constraint's index.
  [[nodiscard]] Direction direction(std::size_t constraint) const { return directions_[constraint]; }
  [[nodiscard]] const std::vector<Reaction>& reactions() const { return reactions_; }
  // In visual order, for two events of one instance.
  [[nodiscard]] bool precedes(EventId a, EventId b) const;

 private:
  // A large coregion, as `par` makes them. Its order is tabled when it is first asked for.
  struct WideStep {
    std::vector<Dag::Vertex> events;  // by rank
    std::once_flag once;
    std::vector<std::uint64_t> order;
  };

  void find_lines();
  void find_visual_order();
  void rank_steps();
  void find_directions(Control* control);
  void find_reactions();

  const Chart& chart_;
  std::vector<EventId> by_line_;
  std::vector<Line> lines_;
  Order visual_;
  std::vector<Direction> directions_;
  std::vector<Reaction> reactions_;
  mutable std::map<std::pair<std::uint32_t, std::uint32_t>, WideStep> wide_steps_;  // by instance and step
};

// The visual order must have no cycle.
Order causal_order(const OrderedChart& ordered, const Control& control);

}  // namespace taut::msc
