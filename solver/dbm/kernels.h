// The SIMD loops over distance matrices, in 16, 32 and 64 bits, for the best instruction set of this processor.
//
// No kernel checks for overflow. Callers prove the range first, with Matrix::fits.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "dbm/matrix.h"

namespace taut::dbm {

// One edge going into a closed matrix that it does not contradict. The buffers belong to the caller.
template <class Lane>
struct Update {
  Lane* cells;
  const Lane* alarms;  // laid out as `cells`
  std::size_t size;
  std::size_t stride;
  std::uint64_t* scratch;  // room for a bit for each vector of a row

  // Each overwritten vector and the cell where it starts are appended here, at index `saved`, unless it is saved
  // already.
  Lane* saved_lanes;
  std::uint32_t* saved_cells;
  std::size_t saved;
  std::uint64_t* is_saved;  // a bit for each vector: one word for each 64 rows and each vector of a row

  // Out: the vectors with cells below their alarm. Each has its first cell in the lower half, and above that a bit for
  // each such lane.
  std::uint64_t* alarmed;
  std::size_t alarmed_count;
};

template <class Lane>
struct Kernels {
  const char* name;
  std::size_t lanes;

  // Floyd-Warshall on the square at `corner`, whose rows are padded to whole vectors. False on a negative cycle.
  bool (*close_square)(Lane* corner, std::size_t size, std::size_t stride);
  // result = min(result, left + right) in the (min, +) algebra, on kTile x kTile tiles. `left` and `right` are
  // contiguous copies, since rows that lie a page apart would exhaust the TLB.
  void (*multiply_tiles)(Lane* result, const Lane* left, const Lane* right, std::size_t stride);
  // Closure lets "no path" fall by the weight of negative edges. This puts it back.
  void (*restore_no_path)(Lane* cells, std::size_t count);
  // O(n^2) at worst; it skips the rows and the vectors of columns that the edge cannot improve.
  void (*insert)(Update<Lane>& update, std::size_t from, std::size_t to, Lane weight);
  // Writes the saved vectors back, newest first, until `keep` are left.
  void (*undo)(Update<Lane>& update, std::size_t keep);
  // The latest solution of a closed matrix that is nowhere later than `limits`, none of which is positive.
  void (*column_minima)(const Lane* cells, std::size_t size, std::size_t stride, const Lane* limits, Lane* minima);
  // Does `rounds` rounds of independent adds and mins in registers, and returns how many pairs of lanes that was.
  std::uint64_t (*spin)(std::uint64_t rounds, Lane* scratch);
};

template <class Lane>
const Kernels<Lane>& best_kernels();

// One table for each instruction set that this processor has, best first.
template <class Lane>
std::vector<Kernels<Lane>> supported_kernels();

}  // namespace taut::dbm
