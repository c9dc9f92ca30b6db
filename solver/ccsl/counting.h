// The number of schedules of one length. It goes a step at a time, and each state counts the schedules that reach it.
#pragma once

#include <boost/multiprecision/cpp_int.hpp>

#include "base/control.h"
#include "ccsl/specification.h"

namespace taut::ccsl {

struct ScheduleCounts {
  boost::multiprecision::cpp_int schedules;  // of exactly so many steps
  boost::multiprecision::cpp_int deadlocks;  // of at most so many
};

// Throws Undecided if the states of one length are beyond the budget of work.
ScheduleCounts count_schedules(const Specification& specification, std::uint32_t steps, Control& control);

}  // namespace taut::ccsl
