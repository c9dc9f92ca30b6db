// A chart as it is drawn, with frames in it: inline expressions and references. And how it becomes a graph.
//
// The frames of a scope are put in one order, and the events between them become basic charts. Weak concatenation
// makes the order harmless wherever instances are independent. A message or constraint that cannot be kept within one
// of those charts becomes a link.
#pragma once

#include <set>

#include "msg/building/document.h"

namespace taut::msg {

using ScopeId = Id<struct ScopeTag>;
using FrameId = Id<struct FrameTag>;

struct Sketch {
  using Operator = Graph::Frame::Operator;

  // A frame takes a step of each instance that it covers, and the steps of its content follow that one.
  struct Entry {
    msc::InstanceId instance;
    std::uint32_t step;
  };
  struct Frame {
    Operator op;
    Position position;
    std::string name;
    ScopeId scope;  // in which it stands
    std::vector<ScopeId> operands{};
    std::vector<Entry> entries{};
    Repetition repetition{};
    DiagramId target{};
    std::vector<std::string> guards{};  // as drawn, by operand; that of a loop is its label. Z.120 has none.
    std::string keyword{};              // as drawn, such as `critical`, if that is not the operator's own
  };
  struct Clause {
    WrittenId written;
    FrameId frame;
    Graph::End end;
    FrameId other;
    Graph::End other_end;
  };

  // A link whose order the reader has looked at.
  struct Span {
    msc::Link link;
    std::vector<msc::EventId> from;
    std::vector<msc::EventId> to;

    // In the order of the text.
    [[nodiscard]] std::vector<msc::Chart::LinkEnd> ends(msc::LinkId id) const;
  };

  static constexpr ScopeId kWhole = ScopeId(0);

  msc::Chart chart;
  std::vector<ScopeId> scopes;             // by event
  std::vector<FrameId> owners{FrameId()};  // by scope
  std::vector<Frame> frames;
  std::vector<Clause> clauses;
  std::vector<Span> spans;
  std::set<msc::Precedence> crossings;  // those of the chart's connections that are messages between two scopes
  // The first thing that was read but cannot be analysed.
  std::optional<Reason> obstacle;

  // The scope in which this one's frame stands.
  [[nodiscard]] ScopeId around(ScopeId scope) const { return frames[owners[scope]].scope; }
  // The innermost scope that holds both.
  [[nodiscard]] ScopeId common(ScopeId a, ScopeId b) const {
    // A scope is made after those around it.
    while (a != b) (a > b ? a : b) = around(std::max(a, b));
    return a;
  }
  // The frame of the outer scope that holds the inner one.
  [[nodiscard]] FrameId frame_in(ScopeId outer, ScopeId inner) const {
    while (around(inner) != outer) inner = around(inner);
    return owners[inner];
  }
  // Whether the inner scope is, or lies in, an operand of such a frame within the outer one.
  [[nodiscard]] bool lies_in(Operator op, ScopeId inner, ScopeId outer) const {
    for (; inner != outer; inner = around(inner)) {
      if (frames[owners[inner]].op == op) return true;
    }
    return false;
  }
  // The frame of which the two lie in different operands, if there is one.
  [[nodiscard]] const Frame* parting(ScopeId a, ScopeId b) const {
    const ScopeId both = common(a, b);
    if (a == both || b == both) return nullptr;
    const FrameId frame = frame_in(both, a);
    return frame == frame_in(both, b) ? &frames[frame] : nullptr;
  }
};

// Adds the diagram and its parts. Without frames it is a basic chart.
DiagramId add_sketch(Document& document, Sketch sketch, std::string name, Position position);

}  // namespace taut::msg
