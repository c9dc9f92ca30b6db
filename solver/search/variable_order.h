// Which variable to decide next: the one most active in recent conflicts (VSIDS), from a binary heap.
#pragma once

#include <vector>

#include "search/formula.h"

namespace taut::search {

class VariableOrder {
 public:
  void grow(std::size_t variables) {
    activity_.resize(variables);
    place_.resize(variables, kAbsent);
  }

  [[nodiscard]] bool empty() const { return heap_.empty(); }

  [[nodiscard]] float activity(Variable variable) const { return activity_[variable]; }

  void insert(Variable variable) {
    if (place_[variable] != kAbsent) return;
    heap_.emplace_back();
    rise({activity_[variable], variable}, heap_.size() - 1);
  }

  Variable pop() {
    const Variable top = heap_.front().variable;
    const Entry last = heap_.back();
    heap_.pop_back();
    place_[top] = kAbsent;
    if (heap_.empty()) return top;
    // The last entry nearly always belongs at the bottom, so the hole moves down all the way without looking at it.
    std::size_t hole = 0;
    for (std::size_t child = 1; child < heap_.size(); child = (2 * hole) + 1) {
      const std::size_t sibling = std::min(child + 1, heap_.size() - 1);
      child += static_cast<std::size_t>(heap_[sibling].activity > heap_[child].activity);
      put(heap_[child], hole);
      hole = child;
    }
    rise(last, hole);
    return top;
  }

  void bump(Variable variable) {
    activity_[variable] += increment_;
    if (place_[variable] != kAbsent) rise({activity_[variable], variable}, place_[variable]);
  }

  void decay() {
    increment_ /= kDecay;
    if (increment_ < kRescaleAt) return;
    increment_ /= kRescaleAt;
    for (float& activity : activity_) activity /= kRescaleAt;
    for (Entry& entry : heap_) entry.activity = activity_[entry.variable];
  }

 private:
  static constexpr std::uint32_t kAbsent = UINT32_MAX;
  static constexpr float kDecay = 0.97F;
  static constexpr float kRescaleAt = 1e20F;

  struct Entry {
    float activity = 0;
    Variable variable;
  };

  void put(Entry entry, std::size_t place) {
    heap_[place] = entry;
    place_[entry.variable] = place;
  }

  void rise(Entry entry, std::size_t hole) {
    for (; hole > 0 && heap_[(hole - 1) / 2].activity < entry.activity; hole = (hole - 1) / 2) {
      put(heap_[(hole - 1) / 2], hole);
    }
    put(entry, hole);
  }

  std::vector<float> activity_;
  std::vector<std::uint32_t> place_;
  std::vector<Entry> heap_;
  float increment_ = 1;
};

}  // namespace taut::search
