// Shrinks a conflict by dropping chunks of its members, which halve down to single ones.
#pragma once

#include <bit>
#include <optional>
#include <vector>

namespace taut::inline base {

// `conflicts(members)` gives nothing once it cannot tell any more. Returns whether no member can be spared.
template <class Member, class Conflicts>
bool shrink(std::vector<Member>& members, Conflicts conflicts) {
  for (std::size_t chunk = std::bit_floor(members.size()); chunk > 0; chunk /= 2) {
    for (std::size_t start = 0; start < members.size();) {
      std::vector<Member> rest;
      for (std::size_t index = 0; index < members.size(); ++index) {
        if (index < start || index >= start + chunk) rest.push_back(members[index]);
      }
      const std::optional<bool> still = rest.empty() ? false : conflicts(rest);
      if (!still) return false;
      if (*still) {
        members = std::move(rest);
      } else {
        start += chunk;
      }
    }
  }
  return true;
}

}  // namespace taut::inline base
