// The values of written sets over all runs of a file's roots, and single runs that show them.
#pragma once

#include "msg/specification.h"
#include "tcsp/observer.h"

namespace taut {

// Throws Undecided.
std::unique_ptr<Observer> observe_diagrams(const Specification& specification, std::span<const WrittenId> requirements,
                                           const Settings& settings, Control& control);

}  // namespace taut
