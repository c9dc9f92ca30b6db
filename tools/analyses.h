// The commands about the files of models, and `smt`. Each returns its exit status.
#pragma once

#include "arguments.h"

namespace taut::command {

int analyse_files(const Arguments& arguments);
int answer_smtlib(const Arguments& arguments);

}  // namespace taut::command
