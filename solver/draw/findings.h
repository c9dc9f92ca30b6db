// Which findings of a report a picture shows, and its caption.
#pragma once

#include <set>

#include "draw/canvas.h"
#include "draw/options.h"
#include "write/report.h"

namespace taut::draw {

// The findings are the evidence of the properties that fail or, if none does, of those that hold.
class Findings {
 public:
  // Throws InputError if the options ask for a finding that there is not.
  Findings(const write::Report& report, const PictureOptions& options);

  // The evidence behind the chosen finding, among the answers for the report's properties. Null if there is none.
  template <class Evidence>
  [[nodiscard]] const Evidence* chosen_in(const std::vector<evidence::Answer<Evidence>>& answers) const {
    return all_.empty() ? nullptr : &answers.at(all_[chosen_].property).evidence.at(all_[chosen_].index);
  }
  // The words for a piece of evidence among those answers.
  [[nodiscard]] const std::string& message_of(std::size_t property, std::size_t index) const {
    return report_.properties.at(property).answer.evidence.at(index).message;
  }
  [[nodiscard]] Ink ink_at(Position position) const { return faults_.contains(position) ? Ink::fault : Ink::plain; }
  [[nodiscard]] bool has_failure() const { return report_.answer.verdict == Verdict::fails; }

  // The verdicts and the findings, in words.
  [[nodiscard]] Panel caption() const;

 private:
  struct Shown {
    const write::Finding* finding;
    std::size_t property;
    std::size_t index;
  };

  const write::Report& report_;
  std::vector<Shown> all_;
  const write::Finding* unscheduled_ = nullptr;  // the first failure that cannot be drawn to scale
  std::size_t chosen_;
  std::set<Position> faults_;
};

}  // namespace taut::draw
