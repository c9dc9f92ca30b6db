#include "verify/lines.h"

#include <charconv>

namespace taut::verify {

std::string Lines::next() {
  control_.check();
  if (std::exchange(is_held_, false)) {
    at_ = 0;
    return std::string(word());
  }
  require(at_end(), "the line should have ended");
  while (at_end()) {
    at_ = 0;
    line_.clear();
    if (!std::getline(input_, line_)) return {};
    if (++number_ == 1 && line_.starts_with("\xEF\xBB\xBF")) line_.erase(0, 3);
  }
  return std::string(word());
}

std::string_view Lines::word() {
  peek();
  const std::size_t start = at_;
  while (static_cast<unsigned char>(line_[at_]) > ' ') ++at_;
  return std::string_view(line_).substr(start, at_ - start);
}

std::string_view Lines::rest() {
  peek();
  const std::string_view text = std::string_view(line_).substr(std::exchange(at_, line_.size()));
  return text.substr(0, text.find_last_not_of(" \t\r") + 1);
}

Integer Lines::integer() {
  peek();
  std::int64_t value = 0;
  const char* const start = line_.data() + at_;
  const auto [stop, error] = std::from_chars(start, line_.data() + line_.size(), value);
  require(stop != start, "a number is missing");
  at_ += stop - start;
  if (error == std::errc()) return value;
  if (std::cmp_greater(stop - start, limit("proof-digits").most)) reject(limit("proof-digits").message());
  // Boost would read such a number as octal.
  require(start[*start == '-' ? 1 : 0] != '0', "a number begins with 0");
  return Integer(Whole(std::string(start, stop)));
}

std::int64_t Lines::number(std::int64_t least, std::int64_t most, const char* what) {
  peek();
  std::int64_t value = 0;
  const auto [stop, error] = std::from_chars(line_.data() + at_, line_.data() + line_.size(), value);
  if (error != std::errc()) reject(std::string("a ") + what + " is missing");
  if (value < least || value > most) reject(std::string("there is no ") + what + ' ' + std::to_string(value));
  at_ = stop - line_.data();
  return value;
}

}  // namespace taut::verify
