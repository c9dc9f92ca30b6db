// Pieces of Z.120 text from which the tests of graphs are put together.
#pragma once

#include <fmt/format.h>

#include <string>

namespace taut::test {

// One line. The instance p asks q, and has the answer after a time in `set`.
inline std::string round_trip(std::string_view name, std::string_view set, std::string_view then = "") {
  return fmt::format("msc {}; p: label a; out x to q; in y from q; time a {}; {} q: in x from p; out y to p; endmsc;\n",
                     name, set, then);
}

// The start leads to A, and F is final. The nodes begin on line 2.
inline std::string graph_of(std::string_view nodes) {
  return fmt::format("msc main; initial connect A;\n{}\nF: final; endmsc;\n", nodes);
}

// A, then L once or more, then Z, on lines 2 to 4. A and Z take no time, and the chart of L is on line 7.
inline std::string loop_under(std::string_view span, std::string_view round) {
  return graph_of(fmt::format("A: reference edge top bottom Z {}; connect L;\nL: reference body connect L, Z;\n"
                              "Z: reference edge connect F;",
                              span)) +
         round_trip("edge", "[0]") + round_trip("body", round);
}

}  // namespace taut::test
