// The network of a sequence of charts, joined by weak concatenation.
//
// All that the charts so far hand on to later ones is the frontier: one point for each slot. A caller may start from
// a frontier of free points, and so get the effect of one chart on any past.
#pragma once

#include <map>

#include "msc/order.h"
#include "tcsp/problem.h"

namespace taut {

struct Slot {
  // The kinds from `origin` on are passive: they only keep later events from happening before them.
  enum class Kind : std::uint8_t { timer, link, span, gap, top, bottom, origin, seam };

  Kind kind;
  std::uint32_t id = 0;
  std::uint32_t detail = 0;  // a timer's duration, or a seam's sender

  static Slot of(const Seam& seam) { return {Kind::seam, seam.instance, seam.sender}; }
  [[nodiscard]] bool is_passive() const { return kind >= Kind::origin; }
  friend auto operator<=>(Slot, Slot) = default;
};

struct Rules {
  const Declarations& declarations;
  const Bounds& bounds;
  std::vector<bool> ignored{};  // by WrittenId, or empty
  bool watches_requirements = false;

  [[nodiscard]] bool applies(WrittenId id) const {
    return id.valid() && (ignored.empty() || !ignored[id]) &&
           (watches_requirements || !declarations.written[id].is_requirement());
  }
};

// Where one chart's events lie in the network.
struct Placement {
  const OrderedChart* ordered;
  const Order* order;
  std::uint32_t base;
  std::string context;  // goes before the names of its events

  [[nodiscard]] PointId point(Dag::Vertex event) const { return PointId(base + order->dag.rank(event)); }
  // The candidates for being the first event, and the last.
  [[nodiscard]] std::vector<PointId> minimal() const;
  [[nodiscard]] std::vector<PointId> maximal() const;
};

class Timing {
 public:
  explicit Timing(const Rules& rules) : rules_(&rules) {}

  // `order` is the chart's visual or causal one. Throws Undecided if a coregion leaves the order of a timer's events
  // open, and the timer has a duration.
  const Placement& add(const OrderedChart& ordered, const Order& order, std::string context = {});

  // The run ends here, so each timer that is required to stop, and still runs, expires.
  void finish();

  PointId add_point() { return problem.network.add_point(); }
  void apply(WrittenId written, Pair pair);
  // A point that is at the same time as the earliest, or the latest, of these.
  PointId earliest(std::span<const PointId> points) { return extreme(points, Interval::at_least(0)); }
  PointId latest(std::span<const PointId> points) { return extreme(points, Interval::up_to(kZero)); }

  [[nodiscard]] const Rules& rules() const { return *rules_; }
  [[nodiscard]] const std::vector<Placement>& placements() const { return placements_; }
  [[nodiscard]] Naming naming() const;

  Problem problem;
  std::map<Slot, PointId> frontier;

 private:
  PointId extreme(std::span<const PointId> points, Interval others);
  void add_seams(const Placement& placed);
  void add_constraints(const Placement& placed);
  void add_timers(const Placement& placed);
  void add_links(const Placement& placed);

  const Rules* rules_;
  std::vector<Placement> placements_;
};

}  // namespace taut
