// A distance matrix in the layout that the SIMD kernels need: aligned rows, padded with "no path".
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <new>
#include <vector>

#include "base/cut.h"

namespace taut::dbm {

inline constexpr std::size_t kVectorBytes = 64;

template <class Item>
struct VectorAligned {
  using value_type = Item;

  VectorAligned() = default;
  template <class Other>
  explicit VectorAligned(const VectorAligned<Other>& /*other*/) {}

  Item* allocate(std::size_t count) {
    return static_cast<Item*>(operator new(count * sizeof(Item), std::align_val_t{kVectorBytes}));
  }
  void deallocate(Item* items, std::size_t /*count*/) { operator delete(items, std::align_val_t{kVectorBytes}); }
  friend bool operator==(VectorAligned, VectorAligned) = default;
};

template <class Lane>
using Lanes = std::vector<Lane, VectorAligned<Lane>>;

// Matrices above kSmallMatrix points are closed tile by tile.
inline constexpr std::size_t kTile = 64;
inline constexpr std::size_t kSmallMatrix = 160;

template <class Lane>
class Matrix {
 public:
  static constexpr Lane kNoPath = std::numeric_limits<Lane>::max() / 2;

  // Whether the kernels are safe when no simple path weighs more than `range` in magnitude.
  static constexpr bool fits(Int128 range) { return range + 1 < kNoPath / 2; }

  Matrix() = default;
  explicit Matrix(std::size_t size, Lane fill = kNoPath)
      : size_(size),
        // The extra vector keeps the rows of a tile out of each other's cache sets.
        stride_(size <= kSmallMatrix ? round_up(size, kPerVector) : round_up(size, kTile) + kPerVector),
        cells_(stride_ * (size <= kSmallMatrix ? size : round_up(size, kTile)), fill) {
    if (fill != kNoPath) return;
    for (std::size_t point = 0; point < size; ++point) row(point)[point] = 0;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::size_t stride() const { return stride_; }
  [[nodiscard]] Lane* row(std::size_t from) { return cells_.data() + (from * stride_); }
  [[nodiscard]] const Lane* row(std::size_t from) const { return cells_.data() + (from * stride_); }

  // Enters an edge without closing the matrix again.
  void lower(std::size_t from, std::size_t to, Lane weight) {
    if (weight < row(from)[to]) row(from)[to] = weight;
  }

  friend bool operator==(const Matrix&, const Matrix&) = default;

 private:
  static constexpr std::size_t kPerVector = kVectorBytes / sizeof(Lane);
  static constexpr std::size_t round_up(std::size_t count, std::size_t step) {
    return (count + step - 1) / step * step;
  }

  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  Lanes<Lane> cells_;
};

}  // namespace taut::dbm
