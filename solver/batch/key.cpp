#include "batch/key.h"

#include <fmt/format.h>

#include <charconv>
#include <stdexcept>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace taut::batch {

Key Key::of(std::initializer_list<std::string_view> texts) {
  Key key;
  for (const std::string_view text : texts) {
    const XXH128_hash_t hash = XXH3_128bits_withSeed(text.data(), text.size(), key.low);
    key = {key.high ^ hash.high64, hash.low64};
  }
  return key;
}

Key Key::parse(std::string_view digits) {
  constexpr std::size_t kHalf = 16;
  if (digits.size() != 2 * kHalf || digits.find_first_not_of("0123456789abcdef") != std::string_view::npos)
    throw std::invalid_argument("no key");
  const auto half = [](std::string_view text) {
    std::uint64_t value = 0;
    std::from_chars(text.data(), text.data() + text.size(), value, 16);
    return value;
  };
  return {half(digits.substr(0, kHalf)), half(digits.substr(kHalf))};
}

std::string Key::text() const { return fmt::format("{:016x}{:016x}", high, low); }

}  // namespace taut::batch
