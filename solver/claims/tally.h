// What the sections of one claim come to: a verdict and, for `tighten`, values.
#pragma once

#include <set>

#include "claims/posing.h"
#include "verify/section.h"

namespace taut::claims {

// Its members throw verify::Rejection.
class Tally {
 public:
  Tally(Claim claim, verify::Lines& lines) : claim_(claim), lines_(lines) {}

  // Each checks the next section. False if the proof has none left for this claim.
  bool take(const Posed& posed);
  bool take(const verify::Question& question);

  // `unknown` if the sections settle nothing. The sets are the file's.
  [[nodiscard]] Verdict verdict(const std::vector<Written>& written) const;

  std::map<WrittenId, IntervalSet> values;
  std::vector<evidence::PairValues> pairs;

 private:
  std::optional<verify::Conclusion> conclude(const verify::Question& question);
  IntervalSet exact_values(const verify::Conclusion::Values& found, const verify::Integer& horizon);

  Claim claim_;
  verify::Lines& lines_;
  std::set<verify::Conclusion::Kind> kinds_;
  // Of requirements and limits.
  std::set<WrittenId> judged_;
  std::set<WrittenId> timed_;  // in a network that has a solution
  bool is_violated_ = false;
  bool may_be_violated_ = false;
};

}  // namespace taut::claims
