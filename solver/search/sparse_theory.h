// Difference bounds on any number of points, as a sparse graph with one solution. It implies no literal, and each step
// costs only as much as it disturbs that solution.
#pragma once

#include "search/theory.h"

namespace taut::search {

std::unique_ptr<Theory> make_sparse_theory(const Formula& formula, dbm::Weights weights, Control& control);
// It starts from these times, which meet the facts.
std::unique_ptr<Theory> make_sparse_theory(const Formula& formula, dbm::Weights weights, std::vector<Int128> home);

}  // namespace taut::search
