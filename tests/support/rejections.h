// What a checker says of some evidence.
#pragma once

#include <functional>
#include <string>

#include "base/reason.h"

namespace taut::test {

// "confirmed", "undecided", or why it is rejected.
inline std::string ruling_of(const std::function<bool()>& confirm) {
  try {
    return confirm() ? "confirmed" : "undecided";
  } catch (const Undecided& undecided) {
    if (undecided.reason.doubt != Doubt::rejected) throw;
    return "rejected: " + undecided.reason.name;
  }
}

}  // namespace taut::test
