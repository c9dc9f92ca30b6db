// What a page takes from the problems' files: pictures, and the lines that were refused.
//
// A journal has neither, so each is made afresh, within a limit of its own and one for the whole page. A file is used
// only if it has the problem's key, and so is the very text that was solved.
//
// While it reads a file, this changes the working folder of the process. The caller must have no other thread.
#pragma once

#include "batch/results.h"

namespace taut::batch {

struct Illustration {
  std::string content;   // a picture as SVG, or a line with a caret below it
  std::string excuse{};  // why there is none
};

// Those that are asked for first get the page's time and room.
class Illustrator {
 public:
  explicit Illustrator(const Results& results) : results_(results) {}

  Illustration draw(const Result& result);
  // Of a problem that was refused at a line.
  Illustration quote(const Result& result);

 private:
  const Results& results_;
  std::size_t pictures_ = 0;
  std::size_t bytes_ = 0;
  std::chrono::steady_clock::duration drawing_{};
  std::chrono::steady_clock::duration quoting_{};
};

}  // namespace taut::batch
