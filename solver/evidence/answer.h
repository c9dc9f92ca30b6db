// What an analysis hands back: a verdict, and the evidence for it.
//
// Each model has a variant of its own kinds of evidence, which hold numbers and ids and no words. write/ puts them into
// words, and draw/ into pictures.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "base/reason.h"
#include "base/verdict.h"

namespace taut::evidence {

// Whether the worse of two verdicts is verified. One failure is enough, but `holds` rests on both parts.
inline bool is_verified_with(Verdict own, bool is_own_verified, Verdict other, bool is_other_verified) {
  if (worse(own, other) == Verdict::holds) return is_own_verified && is_other_verified;
  return worse(own, other) == Verdict::fails &&
         ((own == Verdict::fails && is_own_verified) || (other == Verdict::fails && is_other_verified));
}

template <class Evidence>
struct Answer {
  Verdict verdict = Verdict::holds;
  std::optional<Reason> reason{};  // exactly if the verdict is `unknown`
  std::vector<Evidence> evidence{};
  bool is_verified = false;  // a checker in verify/ has confirmed the verdict

  static Answer unknown(Reason reason) { return {Verdict::unknown, std::move(reason)}; }
  static Answer with(Verdict verdict, Evidence evidence) {
    Answer answer{verdict};
    answer.evidence.push_back(std::move(evidence));
    return answer;
  }

  [[nodiscard]] bool is_rejected() const { return reason && reason->doubt == Doubt::rejected; }

  // Adds the answer for another part of the same file.
  void merge(Answer other) {
    // No verdict may hide that a checker has rejected one.
    if (is_rejected()) return;
    if (other.is_rejected()) {
      *this = unknown(*other.reason);
      return;
    }
    is_verified = is_verified_with(verdict, is_verified, other.verdict, other.is_verified);
    verdict = worse(verdict, other.verdict);
    if (!reason) reason = std::move(other.reason);
    if (verdict != Verdict::unknown) reason.reset();
    std::ranges::move(other.evidence, std::back_inserter(evidence));
  }
};

}  // namespace taut::evidence
