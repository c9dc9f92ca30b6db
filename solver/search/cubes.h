// Divides the solutions of a formula among cubes, which are conjunctions of literals and can be searched apart.
//
// This is the first half of cube-and-conquer (Heule, Kullmann, Wieringa and Biere, 2011). The cube that leaves the most
// variables open is halved next. A short search under it shows which variables its conflicts are about. Of those, one
// is taken whose two sides both propagate far. No choice here can make an answer wrong: any halving keeps every
// solution.
#pragma once

#include "base/control.h"
#include "search/formula.h"

namespace taut::search {

struct Cube {
  std::vector<Literal> literals;
  std::size_t open = 0;  // the candidates that it leaves without a value; 0 if it is known to have no solution
};

struct CubeCount {
  std::size_t least;  // even if the formula is easy, as far as there are candidates
  std::size_t most;
};

// Every assignment lies in exactly one of the cubes, which use only the candidates. The result is always the same.
// Throws Stopped.
std::vector<Cube> choose_cubes(const Formula& formula, dbm::Weights weights, std::span<const Variable> candidates,
                               CubeCount count, Control& control);

// Whether a solution is found within about a second, and nearly all of some trial cubes have one too. Then a cube keeps
// most of the freedom of the whole, and questions about all solutions are no easier under it. Throws Stopped.
bool has_solutions_all_over(const Formula& formula, dbm::Weights weights, std::span<const Variable> candidates,
                            Control& control);

}  // namespace taut::search
