// The questions of an SMT-LIB file, for the commands that answer them.
#pragma once

#include "evidence/scripts.h"
#include "read/smtlib/questions.h"

namespace taut::run {

using read::smtlib::Question;

// Reads the whole script. If it has a second question, that is refused with this advice.
void require_one_question(std::string_view text, std::string_view advice, const Control& control);

evidence::Valuation show_model(const read::smtlib::Vocabulary& vocabulary, const smt::Valuation& model);

}  // namespace taut::run
