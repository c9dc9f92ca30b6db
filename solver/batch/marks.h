// What a suite needs to know of each result beside its verdict. It is found in the JSON without parsing that.
#pragma once

#include <string_view>

namespace taut::batch {

struct Marks {
  bool has_warnings = false;
  bool is_verified = false;  // the verdict of the whole problem
  bool is_rejected = false;  // any of its answers, also if another one decides the verdict
};

// Of the JSON of a report.
Marks marks_of(std::string_view result);

}  // namespace taut::batch
