// How the assertions of a script are decided.
#pragma once

#include <cstdint>

namespace taut::csp {

enum class Method : std::uint8_t {
  deduction,  // from the assertions about components first
  whole,
};

struct Options {
  Method method = Method::deduction;
};

}  // namespace taut::csp
