// The evidence about an SMT-LIB script, in words.
#pragma once

#include "evidence/scripts.h"
#include "write/finding.h"

namespace taut::write {

Finding describe(const evidence::OfScript& evidence);

}  // namespace taut::write
