// Numbers names in the order of their first use. A flat table, since with a million labels the nodes of a
// std::unordered_map made reading grow faster than the file.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>
#include <vector>

#include "base/id.h"

namespace taut::text {

using NameId = Id<struct NameTag>;

class NameTable {
 public:
  // The text must outlive the table.
  NameId add(std::string_view name) {
    if (2 * names_.size() >= slots_.size()) grow();
    const std::uint32_t hash = std::hash<std::string_view>()(name);
    Slot& slot = slots_[place_of(name, hash)];
    if (slot.id.valid()) return slot.id;
    slot = {hash, NameId(names_.size())};
    names_.push_back(name);
    return slot.id;
  }

  // Not valid for a name that was never added.
  [[nodiscard]] NameId find(std::string_view name) const {
    return slots_[place_of(name, std::hash<std::string_view>()(name))].id;
  }

 private:
  struct Slot {
    std::uint32_t hash = 0;
    NameId id;
  };

  [[nodiscard]] std::size_t place_of(std::string_view name, std::uint32_t hash) const {
    for (std::size_t place = hash;; ++place) {
      const Slot slot = slots_[place &= slots_.size() - 1];
      if (!slot.id.valid() || (slot.hash == hash && names_[slot.id] == name)) return place;
    }
  }

  void grow() {
    for (const Slot slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (!slot.id.valid()) continue;
      std::size_t place = slot.hash;
      while (slots_[place &= slots_.size() - 1].id.valid()) ++place;
      slots_[place] = slot;
    }
  }

  std::vector<Slot> slots_{16};
  std::vector<std::string_view> names_;
};

}  // namespace taut::text
