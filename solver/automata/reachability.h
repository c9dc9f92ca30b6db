// The questions about a network of timed automata.
#pragma once

#include "automata/options.h"
#include "automata/system.h"
#include "evidence/untyped.h"
#include "explain/options.h"

namespace taut::automata {

// No reachable state has all these labels. Throws InputError if the method cannot take the network, or if there is no
// such state but a reachable step is in error.
evidence::OldAnswer check_never(const System& system, const std::vector<std::string>& labels, Method method,
                                Control& control);

// No reachable step is in error. The count is that of the reachable locations and integers.
evidence::OldAnswer check_error_free(const System& system, std::uint64_t& discrete_states, Control& control);

}  // namespace taut::automata
