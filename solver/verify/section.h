// Checks the part of a proof that is about one question. This is the top of the checker's core.
#pragma once

#include "verify/cells.h"
#include "verify/lines.h"
#include "verify/question.h"

namespace taut::verify {

struct Conclusion {
  enum class Kind : std::uint8_t { open, refuted, solved };
  // Among the cells in question. The cell `horizon` stands for all from there on, and its negative likewise.
  struct Values {
    Cells possible{};       // no solution has another
    bool has_some = false;  // some solution has one of them
    bool has_all = true;    // each of them is some solution's
  };

  Kind kind = Kind::open;
  std::vector<Values> targets{};  // if it is solved
  Integer horizon{};
};

// Reads from the line that says the kind of conclusion to its `end`. Throws Rejection, and Stopped.
Conclusion check_section(const Question& question, Lines& lines);

}  // namespace taut::verify
