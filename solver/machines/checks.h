// The design errors of a system of machines, each with a shortest trace.
//
// With a capacity, the answers are about the system whose sends block there. Without one they are about unbounded
// queues: capacities are doubled until no send blocks, and until then only what is found to be reachable counts.
#pragma once

#include <memory>

#include "machines/reachability.h"

namespace taut::machines {

inline constexpr std::array<std::string_view, 7> kProperties{"deadlock-free", "reception-complete", "overflow-free",
                                                             "never-stuck",   "all-executable",     "livelock-free",
                                                             "unambiguous"};

// Questions share their searches. Each starts at the least capacity, and a search gives up at a point that does not
// depend on who asks, so no answer depends on the questions before it.
class Checker {
 public:
  Checker(const System& system, std::optional<std::uint32_t> capacity, Control& control);

  evidence::OldAnswer check(std::string_view property);
  // Counts the states and the transitions, and gives the longest queues.
  evidence::OldAnswer explore(std::map<std::string, std::string>& counts);
  // The search at the largest capacity that a question has needed.
  [[nodiscard]] Reachability& reachability() const { return *searches_.back(); }

 private:
  // Whether the search so far shows that this capacity is not the last word.
  [[nodiscard]] bool is_too_small(const Reachability& found) const;
  // The search at twice the capacity. Null if that is beyond the effort that is spent unasked.
  Reachability* larger_than(const Reachability& found);
  // Nothing if it takes a larger capacity to tell.
  std::optional<evidence::OldAnswer> check_at(Reachability& found, std::string_view property);

  const System& system_;
  bool is_bounded_;
  Control& control_;
  std::vector<std::unique_ptr<Reachability>> searches_;  // by rising capacity
};

}  // namespace taut::machines
