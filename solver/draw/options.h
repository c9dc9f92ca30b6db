// What a picture is to show.
#pragma once

#include <cstddef>
#include <functional>

namespace taut::draw {

struct PictureOptions {
  bool to_scale = false;    // one schedule, with time running down the page
  bool as_dot = false;      // the source for Graphviz, and no SVG
  bool as_graph = false;    // the states or automata, although a finding has a trace
  std::size_t finding = 1;  // whose path or schedule is drawn
  // Called often while `dot` runs. It ends that by throwing.
  std::function<void()> check_limits{};
};

}  // namespace taut::draw
