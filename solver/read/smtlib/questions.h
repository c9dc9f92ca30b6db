// The questions of an SMT-LIB file.
#pragma once

#include <functional>

#include "read/smtlib/assertions.h"

namespace taut::read::smtlib {

using Question = std::function<void(AssertionStack&, std::vector<Assertion>, Position)>;

// Asks each `check-sat`, or about the assertions at the end if there is none. Throws InputError and Stopped.
void for_each_question(std::string_view text, const Question& ask, const Control& control);

}  // namespace taut::read::smtlib
