// Reads `.tcsp`: a network of differences, one constraint on each line.
#pragma once

#include "tcsp/problem.h"
#include "text/constants.h"

namespace taut::read {

struct NetworkFile {
  std::vector<Written> written;
  Bounds bounds;
  tcsp::Problem problem;
  std::vector<tcsp::NamedPoint> points;
  std::vector<Remark> warnings;
};

NetworkFile read_tcsp(text::Input input, const text::Defines& defines = {});

}  // namespace taut::read
