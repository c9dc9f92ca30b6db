#include "dbm/closure.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace taut::dbm {
namespace {

// Below this, the closure is over before a second thread has woken up.
constexpr std::size_t kParallelTiles = 8;

template <class Lane>
class TiledClosure {
 public:
  TiledClosure(Matrix<Lane>& matrix, Control& control, const Kernels<Lane>& kernels)
      : matrix_(matrix),
        control_(control),
        kernels_(kernels),
        tiles_((matrix.size() + kTile - 1) / kTile),
        pivots_(2 * tiles_ * kTile * kTile),
        rounds_done_(tiles_) {}

  // Each round begins with the row that has the next pivots, so they are ready long before they are needed.
  bool run() {
    make_pivots(0);
    const auto task = [&](std::size_t index) {
      const std::size_t via = index / (tiles_ - 1);
      const std::size_t from = (via + 1 + (index % (tiles_ - 1))) % tiles_;
      if (!await(via, via + 1) || !await(from, via)) return;
      relax_row(from, via);
      if (from == via + 1) make_pivots(from);
    };
    if (tiles_ >= kParallelTiles) {
      control_.workers().for_each(tiles_ * (tiles_ - 1), task);
    } else {
      for (std::size_t index = 0; index < tiles_ * (tiles_ - 1); ++index) task(index);
    }
    return consistent_;
  }

 private:
  Lane* tile(std::size_t from, std::size_t to) { return matrix_.row(from * kTile) + (to * kTile); }
  Lane* pivot(std::size_t via, std::size_t to) { return pivots_.data() + (((via % 2 * tiles_) + to) * kTile * kTile); }

  void pack(std::size_t from, std::size_t to, Lane* copy) {
    for (std::size_t row = 0; row < kTile; ++row)
      std::memcpy(copy + (row * kTile), tile(from, to) + (row * matrix_.stride()), kTile * sizeof(Lane));
  }

  // Tasks start in order and wait only for earlier ones. False after a negative cycle.
  bool await(std::size_t row, std::size_t rounds) {
    for (control_.check(); consistent_ && rounds_done_[row].load(std::memory_order_acquire) < rounds; control_.check())
      std::this_thread::yield();
    return consistent_;
  }

  void make_pivots(std::size_t via) {
    // Their place is that of the pivots two rounds ago.
    for (std::size_t row = 0; via > 1 && row < tiles_; ++row) {
      if (!await(row, via - 1)) return;
    }
    if (!kernels_.close_square(tile(via, via), kTile, matrix_.stride())) {
      consistent_ = false;
      return;
    }
    pack(via, via, pivot(via, via));
    for (std::size_t to = 0; to < tiles_; ++to) {
      if (to == via) continue;
      pack(via, to, pivot(via, to));
      kernels_.multiply_tiles(tile(via, to), pivot(via, via), pivot(via, to), matrix_.stride());
      pack(via, to, pivot(via, to));
    }
    rounds_done_[via].store(via + 1, std::memory_order_release);
  }

  // The pivots are closed, so the row's own tile in their column needs no update before it is used.
  void relax_row(std::size_t from, std::size_t via) {
    alignas(kVectorBytes) std::array<Lane, kTile * kTile> left;
    pack(from, via, left.data());
    for (std::size_t to = 0; to < tiles_; ++to)
      kernels_.multiply_tiles(tile(from, to), left.data(), pivot(via, to), matrix_.stride());
    rounds_done_[from].store(via + 1, std::memory_order_release);
  }

  Matrix<Lane>& matrix_;
  Control& control_;
  const Kernels<Lane>& kernels_;
  std::size_t tiles_;
  Lanes<Lane> pivots_;
  std::vector<std::atomic<std::size_t>> rounds_done_;  // by row of tiles
  std::atomic<bool> consistent_ = true;
};

}  // namespace

template <class Lane>
bool close(Matrix<Lane>& matrix, Control& control, const Kernels<Lane>& kernels) {
  const bool consistent = matrix.size() <= kSmallMatrix
                              ? kernels.close_square(matrix.row(0), matrix.size(), matrix.stride())
                              : TiledClosure<Lane>(matrix, control, kernels).run();
  const std::size_t rows = matrix.size() <= kSmallMatrix ? matrix.size() : matrix.stride() / kTile * kTile;
  kernels.restore_no_path(matrix.row(0), rows * matrix.stride());
  return consistent;
}

template bool close(Matrix<std::int16_t>&, Control&, const Kernels<std::int16_t>&);
template bool close(Matrix<std::int32_t>&, Control&, const Kernels<std::int32_t>&);
template bool close(Matrix<std::int64_t>&, Control&, const Kernels<std::int64_t>&);

}  // namespace taut::dbm
