// The zones of one discrete state in a row, for a state that has too many to follow them link by link.
//
// Such zones mostly differ in the order of their clocks. So each has a sketch beside it, with a bit for the cells that
// let one clock be ahead of another. A zone has all the bits of the core of one that it covers, and so few cells need
// be read.
#pragma once

#include <atomic>
#include <memory_resource>

#include "dbm/clock_cover.h"

namespace taut::automata {

// One thread adds to it while any others read. It lasts as long as its memory.
template <class Node>
class ZoneShelf {
 public:
  struct Sketch {
    std::uint64_t whole = 0;
    std::uint64_t core = 0;

    [[nodiscard]] bool may_cover(Sketch other) const { return (other.core & ~whole) == 0; }
  };
  struct Entry {
    Sketch sketch;
    Node* node;
  };

  template <class Lane>
  static Sketch sketch_of(std::span<const Lane> cells, const dbm::ClockCover<Lane>& cover, std::vector<Lane>& room) {
    return {bits_of(cells), bits_of(cover.core_of(cells, room))};
  }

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
  template <class Lane>
  static std::uint64_t bits_of(std::span<const Lane> cells) {
    constexpr std::size_t kBits = 63;  // odd, so that the columns of padded rows do not fall on each other
    std::uint64_t bits = 0;
    for (; !cells.empty(); cells = cells.subspan(std::min(kBits, cells.size()))) {
      for (std::size_t bit = 0; bit < std::min(kBits, cells.size()); ++bit)
        bits |= std::uint64_t{cells[bit] > dbm::ClockZone<Lane>::kZero} << bit;
    }
    return bits;
  }

  std::span<Entry> room_;
  std::atomic<std::size_t> size_ = 0;
};

}  // namespace taut::automata
