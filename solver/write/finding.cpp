#include "write/finding.h"

#include "base/limits.h"
#include "write/reasons.h"

namespace taut::write {

Answer Answer::unknown(const Reason& reason) {
  return {Verdict::unknown,
          words_of(reason),
          std::string(cause_of(reason)),
          std::string(reason.limit != nullptr ? reason.limit->name : ""),
          {},
          {},
          reason.position};
}

void Answer::include(const Answer& part) {
  const Verdict both = worse(verdict, part.verdict);
  if (both == verdict) return;
  verdict = both;
  reason = part.reason;
  cause = part.cause;
  limit = part.limit;
  position = part.position;
}

}  // namespace taut::write
