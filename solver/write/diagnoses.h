// A report as a list of what needs attention, each at one place, as compilers and code scanners have it.
#pragma once

#include "write/report.h"

namespace taut::write {

struct Diagnosis {
  enum class Kind : std::uint8_t { warning, refusal, rejection, failure, doubt };

  Kind kind;
  std::string rule;  // the property, or what else it is about
  Position position;
  std::string message;
  std::vector<Remark> places{};
};

// Whether the finding is a reason why the answer is no `holds`.
bool is_fault(const Finding& finding, const Answer& answer);
// Its first place, or else that of the answer, or else the start of the file.
Position place_of(const Finding& finding, const Answer& answer);
// `file:line:column: `
std::string prefix_for(std::string_view file, Position position);

// What the checkers say of each answer that they have rejected. Another property may well decide the verdict.
std::vector<Remark> rejections_in(const Report& report);

std::vector<Diagnosis> diagnoses_of(const Report& report);
// One line for each failure and each `unknown`.
std::string to_brief_text(const Report& report);

}  // namespace taut::write
