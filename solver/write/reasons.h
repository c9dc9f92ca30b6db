// The reason for `unknown`, for people and for scripts.
#pragma once

#include "base/reason.h"

namespace taut::write {

std::string words_of(const Reason& reason);
// One of a few fixed words, such as `time-limit` or `internal-error`. docs/commands.md lists them.
std::string_view cause_of(const Reason& reason);

}  // namespace taut::write
