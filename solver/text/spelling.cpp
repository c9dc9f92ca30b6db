#include "text/spelling.h"

#include <cstdint>
#include <numeric>
#include <vector>

#include "text/characters.h"

namespace taut::text {
namespace {

// The letters to add, drop or replace, and the neighbours to swap, that make one word of the other.
std::size_t edits_between(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> old(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(old);
    old.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      row[j] = std::min({old[j] + 1, row[j - 1] + 1, old[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) row[j] = std::min(row[j], older[j - 2] + 1);
    }
  }
  return row.back();
}

}  // namespace

std::string_view nearest_name(std::string_view name, std::span<const std::string_view> names) {
  constexpr std::size_t kLongestCompared = 100;
  std::string_view nearest;
  std::size_t fewest = SIZE_MAX;
  for (const std::string_view other : names) {
    const std::size_t length = std::max(name.size(), other.size());
    const std::size_t edits = length > kLongestCompared ? length : edits_between(lower_case(name), lower_case(other));
    if (edits > length / 3 || edits >= fewest) continue;
    nearest = other;
    fewest = edits;
  }
  return nearest;
}

}  // namespace taut::text
