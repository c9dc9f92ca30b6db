#include "proof/text.h"

namespace taut::proof {

void Text::add(std::string_view text) {
  if (spools_.empty()) spools_.emplace_back();
  spools_.back().append(text);
}

// Small ones are merged, so that their sum is spilled too.
void Text::add(Spool steps) {
  if (spools_.empty() || !steps.is_small()) {
    spools_.push_back(std::move(steps));
  } else {
    spools_.back().append(steps.take());
  }
}

void Text::add(Text more) {
  for (Spool& spool : more.spools_) add(std::move(spool));
}

void Text::add_section(bool is_solved, Log& log) {
  add_line(is_solved ? "solved" : "refuted");
  add(log.take());
  add_line("end");
}

void Text::add_values(const IntervalSet& values) {
  Step line("values");
  for (const Interval piece : values.pieces()) line.cells(piece);
  add_line(line.text());
}

std::string Text::take() {
  for (; !spools_.empty(); spools_.pop_front()) {
    if (std::string piece = spools_.front().take(); !piece.empty()) return piece;
  }
  return {};
}

Text::int_type Text::underflow() {
  piece_ = take();
  setg(piece_.data(), piece_.data(), piece_.data() + piece_.size());
  return piece_.empty() ? traits_type::eof() : traits_type::to_int_type(piece_.front());
}

}  // namespace taut::proof
