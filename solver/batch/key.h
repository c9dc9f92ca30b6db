// 128 bits that stand for some texts, the same on every platform (XXH3).
#pragma once

#include <compare>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>

namespace taut::batch {

struct Key {
  std::uint64_t high = 0;
  std::uint64_t low = 0;

  static Key of(std::initializer_list<std::string_view> texts);
  // Throws std::invalid_argument unless these are 32 hexadecimal digits.
  static Key parse(std::string_view digits);
  [[nodiscard]] std::string text() const;

  friend auto operator<=>(Key, Key) = default;
};

}  // namespace taut::batch
