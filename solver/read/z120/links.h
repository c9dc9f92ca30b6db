// What a chart's statements say about events, frames and instances that may only come further down.
#pragma once

#include "read/z120/context.h"
#include "read/z120/layout.h"
#include "text/name_table.h"

namespace taut::read::z120 {

class Links {
 public:
  struct Ordering {
    msc::EventId event;
    text::Token other;
    bool is_before;
  };

  void label(std::string_view name, msc::EventId event);
  // Adds them all to the finished sketch. Throws InputError for a name that means nothing, or several things.
  void resolve(msg::Sketch& sketch, msc::Declarations& declarations) const;

  std::vector<text::Token> targets;  // by constraint; empty for an absolute time
  std::vector<Ordering> orderings;
  std::vector<std::pair<msc::EventId, msc::InstanceId>> creations;
  std::vector<std::pair<msg::FrameId, ReferenceClause>> clauses;

 private:
  [[nodiscard]] msc::EventId find_event(text::Token label) const;
  void resolve_creations(msc::Chart& chart) const;

  text::NameTable labels_;
  std::vector<msc::EventId> labelled_;  // not valid where a label is given twice
};

}  // namespace taut::read::z120
