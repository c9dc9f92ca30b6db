// A whole proof, which is put together from lines and from the logs of its questions, and then read once.
#pragma once

#include <deque>
#include <streambuf>

#include "proof/log.h"

namespace taut::proof {

class Text : public std::streambuf {
 public:
  [[nodiscard]] bool empty() const { return spools_.empty(); }

  void add(std::string_view text);
  void add_line(std::string_view line) {
    add(line);
    add("\n");
  }
  void add(Spool steps);
  void add(Text more);

  void add_section(bool is_solved, Log& log);
  // The values of the next target of the section just added.
  void add_values(const IntervalSet& values);

  // Calls `settle`. If that throws, the question gets a section that claims nothing.
  template <class Settle>
  auto or_leave_open(Settle settle) try {
    return settle();
  } catch (...) {
    add_line("open");
    throw;
  }

  // Takes the next piece from the front. It is empty at the end.
  std::string take();

 protected:
  int_type underflow() override;

 private:
  std::deque<Spool> spools_;
  std::string piece_;
};

}  // namespace taut::proof
