// The questions of an SMT-LIB file, for the commands that answer them.
#pragma once

#include <functional>

#include "evidence/scripts.h"
#include "read/smtlib/assertions.h"

namespace taut::run {

using Question = std::function<void(read::smtlib::AssertionStack&, std::vector<read::smtlib::Assertion>, Position)>;

// Asks each `check-sat`, or about the assertions at the end if there is none. Throws InputError and Stopped.
void for_each_question(std::string_view text, const Question& ask, const Control& control);
// Reads the whole script. If it has a second question, that is refused with this advice.
void require_one_question(std::string_view text, std::string_view advice, const Control& control);

evidence::Valuation show_model(const read::smtlib::Vocabulary& vocabulary, const smt::Valuation& model);

}  // namespace taut::run
