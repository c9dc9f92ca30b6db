// The pictures of a page. Each is drawn afresh from its file, within a limit of its own and one for the whole page.
#pragma once

#include "batch/results.h"

namespace taut::batch {

struct Illustration {
  std::string svg;
  std::string excuse{};  // why there is none
};

class Illustrator {
 public:
  // Those that are asked for first get the page's time.
  Illustration draw(const Result& result, const write::Report& report);

 private:
  std::size_t tried_ = 0;
  std::chrono::steady_clock::duration spent_{};
};

}  // namespace taut::batch
