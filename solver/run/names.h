// Rows of a constant table, known by their names. A name that the table lacks does not compile.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string_view>

namespace taut::run {

template <const auto& kTable>
class Name {
 public:
  using Row = std::remove_cvref_t<decltype(kTable[0])>;

  consteval Name(const char* name) : Name(std::string_view(name)) {}
  consteval explicit Name(std::string_view name)
      : Name(kTable.at(std::ranges::find(kTable, name, &Row::name) - kTable.begin())) {}
  // The row is one of the table's.
  constexpr Name(const Row& row) : index_(&row - kTable.data()) {}

  [[nodiscard]] constexpr std::size_t index() const { return index_; }
  constexpr const Row* operator->() const { return &kTable.at(index_); }
  friend bool operator==(Name, Name) = default;

 private:
  std::uint8_t index_;
};

template <const auto& kTable>
class Names {
 public:
  constexpr Names() = default;
  // With a space between two. `*` stands for all.
  consteval Names(const char* list) {
    for (std::string_view rest = list; !rest.empty();) {
      const std::string_view name = rest.substr(0, rest.find(' '));
      bits_ |= name == "*" ? (1U << kTable.size()) - 1 : 1U << Name<kTable>(name).index();
      rest.remove_prefix(std::min(name.size() + 1, rest.size()));
    }
  }

  constexpr void add(Name<kTable> name) { bits_ |= 1U << name.index(); }
  [[nodiscard]] constexpr bool has(Name<kTable> name) const { return (bits_ >> name.index() & 1U) != 0; }
  [[nodiscard]] constexpr bool meets(Names other) const { return (bits_ & other.bits_) != 0; }
  friend bool operator==(Names, Names) = default;

 private:
  std::uint32_t bits_ = 0;
};

}  // namespace taut::run
