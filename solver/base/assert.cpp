#include "base/assert.h"

#include <fmt/format.h>

#include <filesystem>
#include <stdexcept>

namespace taut::inline base {

void fail_assertion(const char* condition, std::source_location where) {
  throw std::logic_error(fmt::format("`{}` does not hold at {}:{}", condition,
                                     std::filesystem::path(where.file_name()).filename().string(), where.line()));
}

}  // namespace taut::inline base
