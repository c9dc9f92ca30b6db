#include "tcsp/problem.h"

namespace taut::tcsp {

void require_room(const Network& network) {
  if (network.extent() >= kMaxTicks) limit("sum-size").exceed();
}

}  // namespace taut::tcsp
