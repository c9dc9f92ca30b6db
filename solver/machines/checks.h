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

// Questions share their searches.
class Checker {
 public:
  Checker(const System& system, std::optional<std::uint32_t> capacity, Control& control);

  Answer check(std::string_view property);
  // Counts the states and the transitions, and gives the longest queues.
  Answer explore(std::map<std::string, std::string>& counts);
  // The search of the last question.
  [[nodiscard]] Reachability& reachability() const { return *reachability_; }

 private:
  // Whether the search so far shows that this capacity is not the last word.
  [[nodiscard]] bool is_too_small() const;
  // False if the next capacity is beyond the effort that is spent unasked.
  bool grow();
  [[nodiscard]] std::string doubt() const;

  const System& system_;
  bool is_bounded_;
  Control& control_;
  std::unique_ptr<Reachability> reachability_;
};

}  // namespace taut::machines
