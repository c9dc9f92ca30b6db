#include "proof/step.h"

#include "base/time.h"

namespace taut::proof {

Step& Step::time(Int128 value) {
  return value == static_cast<std::int64_t>(value) ? number(static_cast<std::int64_t>(value))
                                                   : word(" ").word(decimal_text(value, 0));
}

}  // namespace taut::proof
