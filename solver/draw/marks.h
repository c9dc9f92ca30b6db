// What a picture of a network or of charts marks: faults, races, worst cases and tightened sets.
#pragma once

#include <map>

#include "draw/findings.h"
#include "evidence/timed.h"

namespace taut::draw {

struct Label {
  std::string text;
  Ink ink = Ink::plain;
};

class Marks {
 public:
  // None.
  explicit Marks(const Scale& scale) : scale_(scale) {}
  // `answers` are those of the findings' report, and `tight` is by WrittenId or empty. All must outlive this.
  Marks(const Findings& findings, const std::vector<evidence::TimedAnswer>& answers,
        const std::vector<Written>& written, const Bounds& bounds, std::span<const IntervalSet> tight);

  [[nodiscard]] Ink ink_at(Position position) const {
    return findings_ != nullptr ? findings_->ink_at(position) : Ink::plain;
  }
  // "[0,9]", or "[0,9] → [2,5]" where it is tightened.
  [[nodiscard]] Label label_of(const Written& written) const;
  // "met: the worst case is 9, with a margin of 1". Empty unless the set was judged.
  [[nodiscard]] std::string_view judgement_of(const Written& written) const;
  // The label and the judgement, as lines for a graph.
  [[nodiscard]] std::string judged_text_of(const Written& written) const;
  [[nodiscard]] std::string time_text(evidence::Decimal time) const;
  [[nodiscard]] const std::vector<const evidence::Race*>& races() const { return races_; }
  // Of the chosen finding. Each may be null.
  [[nodiscard]] const evidence::Path* path() const { return path_; }
  [[nodiscard]] const evidence::Timing* timing() const { return timing_; }
  [[nodiscard]] const evidence::Judgement* judgement() const { return judgement_; }

 private:
  [[nodiscard]] std::string set_text(const IntervalSet& set) const;

  const Findings* findings_ = nullptr;
  Scale scale_;
  std::map<Position, IntervalSet> tight_;
  std::map<std::pair<Position, Written::Kind>, std::string_view> judgements_;
  const evidence::Judgement* judgement_ = nullptr;
  std::vector<const evidence::Race*> races_;
  const evidence::Path* path_ = nullptr;
  const evidence::Timing* timing_ = nullptr;
};

}  // namespace taut::draw
