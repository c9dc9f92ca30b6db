#include "batch/marks.h"

namespace taut::batch {

// No text from a file can pass for these keys: within a string of JSON, the quotes would have backslashes.
Marks marks_of(std::string_view result) {
  // The first verdict is that of the whole, and write::to_json puts its `verified` right behind it.
  const std::size_t comma = result.find(',', result.find(R"("verdict":")"));
  const bool is_rejected = result.find(R"("cause":"rejected")") != std::string_view::npos;
  return {.has_warnings = result.find(R"("warnings":[)") != std::string_view::npos,
          .is_verified = !is_rejected && comma != std::string_view::npos &&
                         result.substr(comma).starts_with(R"(,"verified":true)"),
          .is_rejected = is_rejected};
}

}  // namespace taut::batch
