// A chart as it is drawn, with frames in it: inline expressions and references. And how it becomes a graph.
//
// The frames of a scope are put in one order, and the events between them become basic charts. Weak concatenation
// makes the order harmless wherever instances are independent. A message or constraint that cannot be kept within one
// of those charts becomes a link.
#pragma once

#include "msg/document.h"

namespace taut {

using ScopeId = Id<struct ScopeTag>;
using FrameId = Id<struct FrameTag>;

struct Sketch {
  enum class Operator : std::uint8_t { alt, par, seq, opt, loop, exc, reference, leave };

  // A frame takes a step of each instance that it covers, and the steps of its content follow that one.
  struct Entry {
    InstanceId instance;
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
  };
  struct Clause {
    WrittenId written;
    FrameId frame;
    Graph::End end;
    FrameId other;
    Graph::End other_end;
  };

  static constexpr ScopeId kWhole = ScopeId(0);

  Chart chart;
  std::vector<ScopeId> scopes;             // by event
  std::vector<FrameId> owners{FrameId()};  // by scope
  std::vector<Frame> frames;
  std::vector<Clause> clauses;
  // The first thing that was read but cannot be analysed.
  std::optional<Remark> obstacle;
};

// Adds the diagram and its parts. Without frames it is a basic chart.
DiagramId add_sketch(Document& document, Sketch sketch, std::string name, Position position);

}  // namespace taut
