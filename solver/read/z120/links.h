// What a chart's statements say about events, frames and instances that may only come further down.
#pragma once

#include "read/z120/context.h"
#include "read/z120/layout.h"

namespace taut::read::z120 {

class Links {
 public:
  struct Ordering {
    msc::EventId event;
    text::Token other;
    bool is_before;
  };

  // Those of a later part of the chart, which has no frames, and counts its events from `first_event`.
  void append(const Links& later, std::size_t first_event, std::span<const msc::InstanceId> instances);
  // Adds them all to the finished sketch. Throws InputError for a name that means nothing, or several things.
  void resolve(msg::Sketch& sketch, msc::Declarations& declarations, Control* control) const;

  std::vector<std::pair<std::string_view, msc::EventId>> labels;
  std::vector<text::Token> targets;  // by constraint; empty for an absolute time
  std::vector<Ordering> orderings;
  std::vector<std::pair<msc::EventId, msc::InstanceId>> creations;
  std::vector<std::pair<msg::FrameId, ReferenceClause>> clauses;

 private:
  void resolve_creations(msc::Chart& chart) const;
};

}  // namespace taut::read::z120
