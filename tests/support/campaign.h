// Seeded problems of every family, each with a question and a number of threads, for proofs to be written and checked.
#pragma once

#include "run/request.h"

namespace taut::test {

struct Trial {
  std::string family;
  std::string name;  // of a file in its format
  std::string text;
  run::Request request;
};

// Most are small, so that many run. With `scale` 1, about one in a hundred takes a real search; 0 makes none do so.
Trial trial_for(std::uint64_t seed, unsigned scale = 1);

}  // namespace taut::test
