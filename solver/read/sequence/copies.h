// Text that a reader has made or included, and that so stands nowhere in the file.
#pragma once

#include <deque>

#include "text/cursor.h"

namespace taut::read::sequence {

class Copies {
 public:
  // It lives as long as this.
  std::string_view keep(std::string text) { return texts_.emplace_back(std::move(text)); }

  // Where a line counts as standing that stands at `own` in `file`, and that the line at `site` has brought in.
  Position place(Position site, std::string_view file, Position own);
  [[nodiscard]] bool has_no_sites() const { return !has_sites_; }

  // From now on, `place` gives each line a number of its own, beyond those of any file.
  void trace() { is_tracing_ = true; }
  // If the position is such a line's, throws InputError at its site, with its own place before the cause.
  void throw_if_copied(Position position, std::string_view cause) const;

  // Counts work against the limits, which hold for the whole file.
  void spend(std::size_t bytes, Position position);

 private:
  struct Line {
    Position site;
    std::string_view file;
    std::uint32_t line;
  };

  std::deque<std::string> texts_;
  std::vector<Line> lines_;
  bool has_sites_ = false;
  bool is_tracing_ = false;
  std::uint64_t steps_ = 0;
  std::uint64_t bytes_ = 0;
};

// The file is empty for a macro of the file that is being read.
InputError error_within(Position site, std::string_view file, Position own, std::string_view cause);

}  // namespace taut::read::sequence
