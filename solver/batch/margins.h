// What a report says about each requirement and implied limit, in a form that can be compared and ranked.
#pragma once

#include "write/report.h"

namespace taut::batch {

struct Standing {
  std::string name;
  Position position;
  std::string demand;  // such as "must be in [0,2s]"
  std::string state;   // met, violated, undecided, or "on no path"
  // Exact figures as in JSON. Each is empty if there is none.
  std::string margin{};
  std::string worst{};
  bool is_implied = false;
  bool is_bound = false;  // the figures prove the state, but the true ones may lie further from the limit
  bool in_seconds = false;

  // Such as "7s", "at least 7s" or "none".
  [[nodiscard]] std::string margin_text() const;
  [[nodiscard]] std::string worst_text() const;
};

// In the order of the file.
std::vector<Standing> standings_in(const write::Report& report);

// Of two margins that are not empty. It is exact at any size, and knows `inf` and `-inf`.
bool is_less_margin(std::string_view a, std::string_view b);

}  // namespace taut::batch
