// The zones of one discrete state in a row, for a state that has too many to follow them link by link.
//
// Each has its sketch beside it, so few cells need be read.
#pragma once

#include <atomic>
#include <memory_resource>
#include <span>

namespace taut::automata {

// One thread adds to it while any others read. It lasts as long as its memory.
template <class Node, class Sketch>
class ZoneShelf {
 public:
  struct Entry {
    Sketch sketch;
    Node* node;
  };

  ZoneShelf(std::size_t capacity, std::pmr::memory_resource& memory)
      : room_(static_cast<Entry*>(memory.allocate(capacity * sizeof(Entry), alignof(Entry))), capacity) {}

  // The oldest first.
  [[nodiscard]] std::span<const Entry> entries() const { return room_.first(size_.load(std::memory_order_acquire)); }
  [[nodiscard]] bool is_full() const { return entries().size() == room_.size(); }
  void add(Entry entry) {
    const std::size_t size = size_.load(std::memory_order_relaxed);
    room_[size] = entry;
    size_.store(size + 1, std::memory_order_release);
  }

 private:
  std::span<Entry> room_;
  std::atomic<std::size_t> size_ = 0;
};

}  // namespace taut::automata
