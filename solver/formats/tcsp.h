// Reads `.tcsp`: a network of differences, one constraint on each line.
#pragma once

#include <string_view>

#include "formats/constants.h"
#include "tcsp/problem.h"

namespace taut {

struct NetworkFile {
  std::vector<Written> written;
  Bounds bounds;
  Problem problem;
  std::vector<NamedPoint> points;
  std::vector<Remark> warnings;

  [[nodiscard]] Naming naming() const {
    return {written, bounds, [this] { return points; }};
  }
};

NetworkFile read_tcsp(std::string_view text, const Defines& defines = {});

}  // namespace taut
