// What a report has to show in a picture.
#pragma once

#include <map>
#include <set>

#include "draw/canvas.h"
#include "draw/options.h"
#include "write/report.h"

namespace taut::draw {

struct Label {
  std::string text;
  Ink ink = Ink::plain;
};

// The findings are the evidence of the properties that fail or, if none does, of those that hold.
class Findings {
 public:
  // Throws InputError if the options ask for a finding that there is not.
  Findings(const write::Report& report, const PictureOptions& options);

  // Null if there are no findings.
  [[nodiscard]] const evidence::Evidence* chosen() const { return chosen_; }
  [[nodiscard]] Ink ink_at(Position position) const { return faults_.contains(position) ? Ink::fault : Ink::plain; }
  [[nodiscard]] const std::vector<std::pair<Position, Position>>& races() const { return races_; }
  // "[0,9]", or "[0,9] → [2,5]" where it is tightened.
  [[nodiscard]] Label label_of(const Written& written) const;
  [[nodiscard]] std::string time_text(const std::string& plain) const {
    return report_.in_seconds ? with_units(plain) : plain;
  }

  // The verdicts and the findings, in words.
  [[nodiscard]] Panel caption() const;

 private:
  const write::Report& report_;
  std::vector<const evidence::Evidence*> all_;
  const evidence::Evidence* chosen_ = nullptr;
  std::set<Position> faults_;
  std::vector<std::pair<Position, Position>> races_;
  std::map<Position, std::string> tight_;
};

}  // namespace taut::draw
