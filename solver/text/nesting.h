// Keeps a reader that calls itself from using up the stack.
#pragma once

#include "base/limits.h"

namespace taut::text {

// Counts one level in `depth` while it lives, and refuses more than the limit allows.
class Level {
 public:
  Level(std::size_t& depth, const Limit& deepest, Position position) : depth_(depth) {
    deepest.check(depth + 1, position);
    ++depth;
  }
  ~Level() { --depth_; }
  Level(const Level&) = delete;
  Level& operator=(const Level&) = delete;

 private:
  std::size_t& depth_;
};

}  // namespace taut::text
