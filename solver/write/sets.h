// A file again, with other sets in it.
#pragma once

#include <optional>
#include <string_view>

#include "base/source.h"

namespace taut::write {

// The text with each set that has a replacement spelled anew. The replacements go by WrittenId.
std::string rewrite_sets(std::string_view text, const std::vector<Written>& written, const Scale& scale,
                         const std::vector<std::optional<IntervalSet>>& replacements);

}  // namespace taut::write
