// Discrete states of a fixed number of words: how fields are packed into them, and a set that numbers them.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include "base/id.h"

namespace taut::explore {

using StateId = Id<struct StateTag>;
using StateWord = std::uint64_t;

// Some bits of one word.
struct Field {
  std::uint32_t word = 0;
  std::uint32_t shift = 0;
  StateWord mask = 0;

  [[nodiscard]] StateWord get(const StateWord* state) const { return (state[word] >> shift) & mask; }
  void set(StateWord* state, StateWord value) const {
    state[word] = (state[word] & ~(mask << shift)) | (value << shift);
  }
};

class Packing {
 public:
  // At most 64 bits.
  Field add_bits(std::uint32_t bits) {
    if (bits == 0) return {};
    if (used_ + bits > 64) {
      ++width_;
      used_ = 0;
    }
    return {width_ - 1, std::exchange(used_, used_ + bits), ~StateWord{0} >> (64 - bits)};
  }
  Field add_up_to(std::uint64_t largest) { return add_bits(std::bit_width(largest)); }
  [[nodiscard]] std::size_t width() const { return width_; }

 private:
  std::uint32_t width_ = 1;
  std::uint32_t used_ = 0;
};

// Open addressing. A slot holds half of the hash, so a state itself is read only when it is almost surely the one.
class StateSet {
 public:
  explicit StateSet(std::size_t width) : width_(width), slots_(16) {}

  // The lowest 8 bits are free for choosing among several sets.
  static std::uint64_t hash(const StateWord* state, std::size_t width) {
    std::uint64_t bits = 0;
    for (std::size_t index = 0; index < width; ++index) {
      bits = (bits ^ state[index]) * 0x9e3779b97f4a7c15;
      bits = (bits ^ (bits >> 32)) * 0xbf58476d1ce4e5b9;
      bits ^= bits >> 29;
    }
    return bits;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  // Valid until the next insertion.
  [[nodiscard]] const StateWord* operator[](std::size_t index) const { return &words_[index * width_]; }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&slots_[(hash >> 32) & (slots_.size() - 1)]); }
  [[nodiscard]] std::optional<std::uint32_t> find(const StateWord* state, std::uint64_t hash) const {
    const std::uint64_t slot = slots_[place_of(state, hash)];
    return slot == 0 ? std::nullopt : std::optional(static_cast<std::uint32_t>(slot) - 1);
  }
  // The state's number, and whether it is new.
  std::pair<std::uint32_t, bool> insert(const StateWord* state, std::uint64_t hash) {
    std::uint64_t& slot = slots_[place_of(state, hash)];
    if (slot != 0) return {static_cast<std::uint32_t>(slot) - 1, false};
    slot = (hash >> 32 << 32) | ++size_;
    for (std::size_t index = 0; index < width_; ++index) words_.push_back(state[index]);
    if (3 * std::size_t{size_} > 2 * slots_.size()) grow();
    return {size_ - 1, true};
  }
  std::pair<std::uint32_t, bool> insert(const StateWord* state) { return insert(state, hash(state, width_)); }

 private:
  [[nodiscard]] std::size_t place_of(const StateWord* state, std::uint64_t hash) const {
    for (std::size_t place = hash >> 32;; ++place) {
      const std::uint64_t slot = slots_[place &= slots_.size() - 1];
      if (slot == 0) return place;
      if ((slot ^ hash) >> 32 != 0) continue;
      const StateWord* known = (*this)[static_cast<std::uint32_t>(slot) - 1];
      std::size_t same = 0;
      while (same < width_ && known[same] == state[same]) ++same;
      if (same == width_) return place;
    }
  }

  void grow() {
    for (const std::uint64_t slot : std::exchange(slots_, std::vector<std::uint64_t>(2 * slots_.size()))) {
      if (slot == 0) continue;
      std::size_t place = slot >> 32;
      while (slots_[place &= slots_.size() - 1] != 0) ++place;
      slots_[place] = slot;
    }
  }

  std::size_t width_;
  std::uint32_t size_ = 0;
  std::vector<StateWord> words_;
  std::vector<std::uint64_t> slots_;
};

}  // namespace taut::explore
