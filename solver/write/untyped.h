// TRANSITIONAL
#pragma once

#include "evidence/untyped.h"
#include "write/finding.h"

namespace taut::write {

inline Finding describe_untyped(const evidence::Evidence& old) {
  Finding found{old.kind,        old.message, old.path,    old.places, {},
                old.irreducible, old.sum,     old.figures, old.trace,  old.steps};
  for (const auto& [name, position, time] : old.schedule) found.schedule.push_back({name, position, time});
  found.is_brief = old.is_brief;
  if (old.kind == "schedule") found.role = Finding::Role::witness;
  for (const char* kind : {"met", "assumption", "ruled-out", "undecided-race", "method", "remark"}) {
    if (old.kind == kind) found.role = Finding::Role::result;
  }
  return found;
}

}  // namespace taut::write
