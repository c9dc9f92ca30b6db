// Difference bounds on few points, as a matrix that is kept closed.
//
// A literal follows as soon as the matrix contradicts the edge of its negation. A second matrix holds, for each cell,
// the value below which that next happens, so the SIMD update finds implied literals with one comparison per vector
// and no atom is ever scanned. Explanations are searched only when conflict analysis asks for them.
#pragma once

#include "dbm/matrix.h"
#include "search/theory.h"

namespace taut::search {

// `closed` is the closure of the facts. No finite entry will ever exceed `reach` in magnitude.
template <class Lane>
std::unique_ptr<Theory> make_dense_theory(const Formula& formula, dbm::Weights weights,
                                          const dbm::Matrix<Ticks>& closed, Ticks reach, Control& control);

}  // namespace taut::search
