// One line of a proof while it is being spelled. docs/proofs.md has the format.
#pragma once

#include <charconv>
#include <span>
#include <string>

#include "base/difference.h"

namespace taut::proof {

// As the checker numbers them, from 1. A negative literal is a negation, and a negative clause one of the lemmas.
using Literal = std::int32_t;
using Clause = std::int32_t;

class Step {
 public:
  Step() = default;
  explicit Step(std::string_view rule) { begin(rule); }

  // Starts the next line, in the same memory.
  Step& begin(std::string_view rule) {
    size_ = 0;
    return word(rule);
  }
  Step& word(std::string_view text) {
    text.copy(room_for(text.size()), text.size());
    size_ += text.size();
    return *this;
  }
  Step& number(std::int64_t value) {
    constexpr std::size_t kLongest = 21;
    char* next = room_for(kLongest);
    if (size_ > 0 && next[-1] != '(') *next++ = ' ';
    size_ = std::to_chars(next, next + kLongest - 1, value).ptr - text_.data();
    return *this;
  }
  Step& time(Int128 value);

  // The last cell below an upper end.
  Step& cell(Cut high) { return high.finite() ? number((2 * high.value()) - (high.is_above() ? 0 : 1)) : word(" *"); }
  Step& cells(Interval range) {
    return (range.low.finite() ? number((2 * range.low.value()) + (range.low.is_above() ? 1 : 0)) : word(" *"))
        .cell(range.high);
  }
  Step& bound(Edge edge) { return number(edge.from).number(edge.to).cell(edge.bound); }
  Step& cycle(Literal implied, std::span<const PointId> points) {
    word(" (").number(implied);
    for (const PointId point : points) number(point);
    return word(")");
  }

  [[nodiscard]] std::string_view text() const { return {text_.data(), size_}; }

 private:
  char* room_for(std::size_t more) {
    if (size_ + more > text_.size()) text_.resize(2 * (size_ + more));
    return text_.data() + size_;
  }

  std::string text_;
  std::size_t size_ = 0;
};

}  // namespace taut::proof
