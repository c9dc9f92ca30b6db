// All shortest paths of a distance matrix: blocked Floyd-Warshall, O(n^3).
//
// Each round closes one diagonal tile, carries it into its row of tiles, and then updates the other rows of tiles
// independently, as parallel tasks with no barrier between rounds (Venkataraman, Sahni and Mukhopadhyaya, "A blocked
// all-pairs shortest-paths algorithm", 2003).
#pragma once

#include "base/control.h"
#include "dbm/kernels.h"

namespace taut::dbm {

// False on a negative cycle, which leaves the entries meaningless. The range must satisfy Matrix::fits.
template <class Lane>
[[nodiscard]] bool close(Matrix<Lane>& matrix, Control& control, const Kernels<Lane>& kernels = best_kernels<Lane>());

}  // namespace taut::dbm
