// Typed indices. An index reads as a number, but no number and no other kind of index turns into it by accident.
#pragma once

#include <cstddef>
#include <cstdint>

namespace taut::inline base {

template <class Tag>
class Id {
 public:
  constexpr Id() = default;
  constexpr explicit Id(std::size_t index) : index_(static_cast<std::uint32_t>(index)) {}
  constexpr operator std::uint32_t() const { return index_; }
  [[nodiscard]] constexpr bool valid() const { return index_ != UINT32_MAX; }

 private:
  std::uint32_t index_ = UINT32_MAX;
};

using PointId = Id<struct PointTag>;

}  // namespace taut::inline base
