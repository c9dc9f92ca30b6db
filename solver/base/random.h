// Seeded random numbers that are the same on every platform: SplitMix64, with no library distribution on top.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace taut::inline base {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
    return bits ^ (bits >> 31);
  }

  std::size_t below(std::size_t count) { return next() % count; }
  // Both ends are included.
  std::int64_t between(std::int64_t low, std::int64_t high) {
    return low + static_cast<std::int64_t>(below(high - low + 1));
  }
  bool percent(unsigned chance) { return below(100) < chance; }

  // Two different numbers below `count`.
  std::pair<std::size_t, std::size_t> two_below(std::size_t count) {
    const std::size_t first = below(count);
    return {first, (first + 1 + below(count - 1)) % count};
  }

  template <class Item>
  void shuffle(std::vector<Item>& items) {
    for (std::size_t count = items.size(); count > 1; --count) std::swap(items[count - 1], items[below(count)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace taut::inline base
