// SMT-LIB 2, in the logics QF_IDL and QF_RDL: as a dialogue, as a file to check, and as an export.
#pragma once

#include <functional>
#include <memory>
#include <streambuf>

#include "tcsp/problem.h"

namespace taut {

struct Dialogue {
  std::function<void(std::string_view)> answer;  // one response, with the end of its line
  std::function<void(std::string_view)> remark;  // what is no response: an ignored option, the cause of `unknown`
  Resources resources;                           // for each `check-sat`
};

// Answers each command as it arrives, until `exit`, the end of the input or an interrupt.
void hold_smtlib_dialogue(std::streambuf& input, const Dialogue& dialogue);

// Whether every `check-sat` is satisfiable or, without one, the assertions at the end. Throws InputError and Undecided.
Answer check_smtlib(std::string_view text, const Settings& settings, Control& control);

// Declarations and assertions in QF_RDL that have a model exactly if the problem has a solution, with the same times.
std::string to_smtlib(const Problem& problem, const Naming& naming);

}  // namespace taut
