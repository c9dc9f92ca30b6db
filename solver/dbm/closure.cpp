#include "dbm/closure.h"

#include <algorithm>
#include <array>

namespace taut {
namespace {

// Below this, a round is over before a second thread has woken up.
constexpr std::size_t kParallelTiles = 8;

template <class Lane>
bool close_by_tiles(Matrix<Lane>& matrix, Control& control, const Kernels<Lane>& kernels) {
  const std::size_t tiles = (matrix.size() + kTile - 1) / kTile;
  const auto tile = [&](std::size_t from, std::size_t to) { return matrix.row(from * kTile) + (to * kTile); };
  const auto each_but = [&](std::size_t skipped, const auto& step) {
    const auto task = [&](std::size_t index) { step(index < skipped ? index : index + 1); };
    if (tiles >= kParallelTiles) return control.workers().for_each(tiles - 1, task);
    for (std::size_t index = 0; index + 1 < tiles; ++index) task(index);
  };
  const auto pack = [&](std::size_t from, std::size_t to, Lane* copy) {
    for (std::size_t row = 0; row < kTile; ++row)
      std::copy_n(tile(from, to) + (row * matrix.stride()), kTile, copy + (row * kTile));
  };
  Lanes<Lane> pivots(tiles * kTile * kTile);
  const auto pivot = [&](std::size_t to) { return pivots.data() + (to * kTile * kTile); };
  for (std::size_t via = 0; via < tiles; ++via) {
    control.check();
    if (!kernels.close_square(tile(via, via), kTile, matrix.stride())) return false;
    pack(via, via, pivot(via));
    each_but(via, [&](std::size_t to) {
      pack(via, to, pivot(to));
      kernels.multiply_tiles(tile(via, to), pivot(via), pivot(to), matrix.stride());
      pack(via, to, pivot(to));
    });
    // The pivots are closed by now, so the tile of this row needs no update before it is used.
    each_but(via, [&](std::size_t from) {
      alignas(kVectorBytes) std::array<Lane, kTile * kTile> left;
      pack(from, via, left.data());
      for (std::size_t to = 0; to < tiles; ++to)
        kernels.multiply_tiles(tile(from, to), left.data(), pivot(to), matrix.stride());
    });
  }
  return true;
}

}  // namespace

template <class Lane>
bool close(Matrix<Lane>& matrix, Control& control, const Kernels<Lane>& kernels) {
  const bool consistent = matrix.size() <= kSmallMatrix
                              ? kernels.close_square(matrix.row(0), matrix.size(), matrix.stride())
                              : close_by_tiles(matrix, control, kernels);
  const std::size_t rows = matrix.size() <= kSmallMatrix ? matrix.size() : matrix.stride() / kTile * kTile;
  kernels.restore_no_path(matrix.row(0), rows * matrix.stride());
  return consistent;
}

template bool close(Matrix<std::int16_t>&, Control&, const Kernels<std::int16_t>&);
template bool close(Matrix<std::int32_t>&, Control&, const Kernels<std::int32_t>&);
template bool close(Matrix<std::int64_t>&, Control&, const Kernels<std::int64_t>&);

}  // namespace taut
