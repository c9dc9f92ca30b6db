// SMT-LIB 2, in the logics QF_IDL and QF_RDL: as a dialogue, and as a file to check.
#pragma once

#include <functional>
#include <memory>
#include <streambuf>

#include "evidence/scripts.h"
#include "explain/options.h"
#include "run/request.h"

namespace taut::run {

struct Dialogue {
  std::function<void(std::string_view)> answer;  // one response, with the end of its line
  std::function<void(std::string_view)> remark;  // what is no response: an ignored option, the cause of `unknown`
  Resources resources;                           // for each `check-sat`
};

// Answers each command as it arrives, until `exit`, the end of the input or an interrupt.
void hold_smtlib_dialogue(std::streambuf& input, const Dialogue& dialogue);

// Whether every `check-sat` is satisfiable or, without one, the assertions at the end. Throws InputError and Undecided.
evidence::ScriptAnswer check_smtlib(std::string_view text, const explain::Options& options, Control& control);

// `minimize` or `maximize`, under the assertions of the script's one question.
void optimise_smtlib(const Job& job, write::Report& report);

}  // namespace taut::run
