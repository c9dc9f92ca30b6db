#include "msg/building/crossings.h"

namespace taut::msg {
namespace {

using Operator = Sketch::Operator;

bool exclude_each_other(const Sketch& sketch, msc::EventId a, msc::EventId b) {
  const Sketch::Frame* parting = sketch.parting(sketch.scopes[a], sketch.scopes[b]);
  return parting != nullptr && parting->op == Operator::alt;
}

bool are_exclusive(const Sketch& sketch, std::span<const msc::EventId> events) {
  return std::ranges::all_of(events, [&](msc::EventId a) {
    return std::ranges::all_of(events, [&](msc::EventId b) { return a == b || exclude_each_other(sketch, a, b); });
  });
}

}  // namespace

bool always_meets(const Sketch& sketch, msc::EventId event, std::span<const msc::EventId> others) {
  std::set<std::uint32_t> certain;  // every way through these scopes passes one
  for (const msc::EventId other : others) {
    for (ScopeId scope = sketch.scopes[other]; certain.insert(scope).second && scope != Sketch::kWhole;
         scope = sketch.around(scope)) {
      const Sketch::Frame& frame = sketch.frames[sketch.owners[scope]];
      const auto is_certain = [&](ScopeId operand) { return certain.contains(operand); };
      const bool is_passed = frame.op == Operator::seq || frame.op == Operator::par ||
                             (frame.op == Operator::alt && std::ranges::all_of(frame.operands, is_certain));
      if (!is_passed) break;
    }
  }
  ScopeId scope = sketch.scopes[event];
  while (!certain.contains(scope) && scope != Sketch::kWhole) scope = sketch.around(scope);
  return certain.contains(scope);
}

bool add_crossings(Sketch& sketch, std::span<const msc::EventId> sends, std::span<const msc::EventId> receipts) {
  constexpr std::size_t kMostEnds = 1'000;
  if (sends.size() + receipts.size() > kMostEnds || !are_exclusive(sketch, sends) || !are_exclusive(sketch, receipts))
    return false;
  for (const msc::EventId receipt : receipts) {
    if (!always_meets(sketch, receipt, sends)) return false;
    for (const msc::EventId send : sends) {
      if (exclude_each_other(sketch, send, receipt)) continue;
      sketch.crossings.insert({send, receipt});
      sketch.chart.connections.push_back({send, receipt});
    }
  }
  return true;
}

}  // namespace taut::msg
