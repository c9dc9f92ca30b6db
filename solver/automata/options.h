// How reachability is decided.
#pragma once

#include <cstdint>

namespace taut::automata {

enum class Method : std::uint8_t { by_shape, zones, unfolding };

struct Options {
  Method method = Method::by_shape;
};

}  // namespace taut::automata
