// A hash table that holds only indices, into items that its user keeps: eight bytes a slot, and no allocation for each.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>
#include <vector>

namespace taut::inline base {

constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9E37'79B9'7F4A'7C15;
  return hash ^ (hash >> 29);
}

// Names often come in the order of a number at their end, so those that differ only in the lowest bits of their last
// character share a cache line. Letters of both cases have the same hash.
constexpr std::uint64_t hash_of_name(std::string_view name) {
  std::uint64_t hash = 0;
  for (const char c : name) hash = (hash * 257) + static_cast<unsigned char>(c | ' ');
  const std::uint64_t last = name.empty() ? 0 : name.back() & 7;
  return (mixed(0, hash - last) & ~(std::uint64_t{7} << 32)) | (last << 32);
}

class IndexTable {
 public:
  // The index of the item for which `is_same` holds. If there is none, `fresh` is entered and returned.
  template <class IsSame>
  std::uint32_t find_or_add(std::uint64_t hash, std::uint32_t fresh, IsSame is_same) {
    if (2 * size_ >= slots_.size()) grow();
    const auto tag = static_cast<std::uint32_t>(hash >> 32);
    for (std::size_t place = tag;; ++place) {
      Slot& slot = at(place);
      if (slot.index == kFree) {
        slot = {tag, fresh};
        ++size_;
        return fresh;
      }
      if (slot.tag == tag && is_same(slot.index)) return slot.index;
    }
  }

  template <class IsSame>
  [[nodiscard]] std::optional<std::uint32_t> find(std::uint64_t hash, IsSame is_same) const {
    const auto tag = static_cast<std::uint32_t>(hash >> 32);
    for (std::size_t place = tag; size_ > 0; ++place) {
      const Slot slot = slots_[place & (slots_.size() - 1)];
      if (slot.index == kFree) break;
      if (slot.tag == tag && is_same(slot.index)) return slot.index;
    }
    return std::nullopt;
  }

  // The index must be there. The slots behind it are entered again, since a search ends at the first free one.
  void remove(std::uint64_t hash, std::uint32_t index) {
    std::size_t place = hash >> 32;
    while (at(place).index != index) ++place;
    at(place) = {};
    --size_;
    while (at(++place).index != kFree) put(std::exchange(at(place), {}));
  }

 private:
  static constexpr std::uint32_t kFree = UINT32_MAX;
  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t index = kFree;
  };

  Slot& at(std::size_t place) { return slots_[place & (slots_.size() - 1)]; }

  void put(Slot slot) {
    std::size_t place = slot.tag;
    while (at(place).index != kFree) ++place;
    at(place) = slot;
  }

  void grow() {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(slots_.empty() ? 16 : 2 * slots_.size()))) {
      if (slot.index != kFree) put(slot);
    }
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace taut::inline base
