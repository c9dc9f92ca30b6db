// The events and frames of a draft as a tree, and the order that its paths give to events.
#pragma once

#include "read/sequence/draft.h"

namespace taut::read::sequence {

class Outline {
 public:
  // An event or a frame.
  struct Item {
    std::uint32_t step;
    msc::EventId event{};
    msg::FrameId frame{};
  };

  // The draft must outlive this.
  explicit Outline(const Draft& draft);

  // From top to bottom.
  [[nodiscard]] std::span<const Item> items(msg::ScopeId scope) const { return items_[scope]; }
  // The innermost scope that holds all of these events.
  [[nodiscard]] msg::ScopeId around(std::span<const msc::EventId> from, std::span<const msc::EventId> to) const;

  // Whether each of `to` follows one of `from` in the visual order, on every path that has both kinds. Each round of a
  // loop around them all counts by itself. Throws Undecided if the paths differ in too many ways.
  [[nodiscard]] bool precedes(std::span<const msc::EventId> from, std::span<const msc::EventId> to) const;

 private:
  class Spread;

  const Draft& draft_;
  std::vector<std::vector<Item>> items_;  // by scope
};

}  // namespace taut::read::sequence
