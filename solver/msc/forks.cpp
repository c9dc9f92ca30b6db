// How `par` forks and joins the frontier. Its parts share no event, so their order in a path makes no difference.
#include <array>

#include "msc/timing.h"

namespace taut::msc {
namespace {

// What an instance hands on.
std::array<Slot, 2> slots_of(InstanceId instance) {
  return {{{Slot::Kind::last, instance}, {Slot::Kind::seam, instance, InstanceId()}}};
}

Slot at_fork(Slot slot, std::uint32_t depth) { return {slot.kind, slot.id, slot.detail, (2 * depth) + 1}; }
Slot at_join(Slot slot, std::uint32_t depth) { return {slot.kind, slot.id, slot.detail, (2 * depth) + 2}; }

}  // namespace

void Timing::fork(std::span<const InstanceId> instances, std::uint32_t depth) {
  for (const InstanceId instance : instances) {
    for (const Slot slot : slots_of(instance)) {
      if (const PointId point = held(slot); point.valid()) frontier[at_fork(slot, depth)] = point;
    }
    // An instance that begins in the frame begins all of its parts at one time.
    if (!carries_last(instance) || held({Slot::Kind::last, instance}).valid() || start_of(instance).valid()) continue;
    const PointId start = rules_->semantics == Semantics::least ? start_of_run() : add_point();
    frontier[{Slot::Kind::start, instance, depth}] = start;
  }
}

void Timing::end_part(std::span<const InstanceId> instances, std::uint32_t depth) {
  for (const InstanceId instance : instances) {
    for (const Slot slot : slots_of(instance)) {
      const auto own = frontier.extract(slot);
      if (const PointId point = held(at_fork(slot, depth)); point.valid()) frontier[slot] = point;
      if (!own) continue;
      PointId& joined = frontier[at_join(slot, depth)];
      if (!joined.valid()) {
        joined = own.mapped();
      } else if (slot.is_passive()) {
        joined = later_than(joined);
        problem.add_order(own.mapped(), joined);
      } else {
        joined = latest(std::array{joined, own.mapped()});
      }
    }
  }
}

void Timing::join(std::span<const InstanceId> instances, std::uint32_t depth) {
  for (const InstanceId instance : instances) {
    for (const Slot slot : slots_of(instance)) {
      frontier.erase(at_fork(slot, depth));
      if (const auto joined = frontier.extract(at_join(slot, depth))) frontier[slot] = joined.mapped();
    }
    frontier.erase({Slot::Kind::start, instance, depth});
  }
}

}  // namespace taut::msc
