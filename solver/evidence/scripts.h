// The evidence about an SMT-LIB script.
#pragma once

#include <variant>

#include "base/rational.h"
#include "evidence/answer.h"

namespace taut::evidence {

// A constant lasts only until it is popped, so it is known by its name.
struct Valuation {
  struct Constant {
    std::string name;
    Position position;
    std::variant<bool, Rational> value;
  };

  std::vector<Constant> constants;
};

// Assertions that cannot all hold.
struct Core {
  std::vector<Position> assertions;
  bool is_irreducible = false;
};

using OfScript = std::variant<Valuation, Core>;
using ScriptAnswer = Answer<OfScript>;

}  // namespace taut::evidence
