// Difference bounds on any number of points, in 128 bits and linear memory. It finds conflicts but implies nothing.
#pragma once

#include "search/theory.h"

namespace taut::search {

// Null if the facts have no solution.
std::unique_ptr<Theory> make_sparse_theory(const Formula& formula, dbm::Weights weights, Control& control);

}  // namespace taut::search
