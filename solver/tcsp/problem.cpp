#include "tcsp/problem.h"

namespace taut::tcsp {

void require_room(const Network& network) {
  if (network.extent() >= kMaxTicks) throw Undecided("sums of times could reach 2^60 of the finest decimal place");
}

}  // namespace taut::tcsp
