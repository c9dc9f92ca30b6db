// Reads a subset of machine-readable CSP, with the timing of CSP+T and assertions in CCTL.
#pragma once

#include "csp/script.h"

namespace taut::read {

// The text must outlive the script.
csp::Script read_cspm(std::string_view text);

}  // namespace taut::read
