#include "base/time.h"

#include <fmt/format.h>

namespace taut {
namespace {

template <class Word>
std::string set_text(const BasicIntervalSet<Word>& set, int exponent) {
  std::string text;
  for (const auto piece : set.pieces()) {
    if (!text.empty()) text += '+';
    text += piece.low.is_above() ? '(' : '[';
    text += piece.low.finite() ? decimal_text(piece.low.value(), exponent) : "-inf";
    text += ',';
    text += piece.high.finite() ? decimal_text(piece.high.value(), exponent) : "inf";
    text += piece.high.is_above() ? ']' : ')';
  }
  return text.empty() ? "{}" : text;
}

}  // namespace

std::optional<Time> parse_time(std::string_view digits) {
  const std::size_t point = std::min(digits.find('.'), digits.size());
  std::string_view whole = digits.substr(0, point);
  std::string_view fraction = digits.substr(std::min(point + 1, digits.size()));
  while (whole.starts_with('0')) whole.remove_prefix(1);
  while (fraction.ends_with('0')) fraction.remove_suffix(1);
  if (whole.size() > kTimeDigits || fraction.size() > kTimeDigits) return std::nullopt;
  Time time = 0;
  for (const char digit : whole) time = (10 * time) + (digit - '0');
  for (const char digit : fraction) time = (10 * time) + (digit - '0');
  return time * power_of_ten(kTimeDigits - static_cast<int>(fraction.size()));
}

std::string decimal_text(Int128 mantissa, int exponent) {
  if (mantissa == 0) return "0";
  std::string text = fmt::to_string(magnitude(mantissa));
  for (; exponent < 0 && text.ends_with('0'); ++exponent) text.pop_back();
  if (exponent >= 0) {
    text.append(exponent, '0');
  } else {
    const std::size_t places = -exponent;
    if (text.size() <= places) text.insert(0, places + 1 - text.size(), '0');
    text.insert(text.size() - places, 1, '.');
  }
  return mantissa < 0 ? '-' + text : text;
}

std::string to_string(const TimeSet& set) { return set_text(set, -kTimeDigits); }

void Scale::admit(const TimeSet& set) {
  for (const TimeInterval piece : set.pieces()) {
    for (const TimeCut end : {piece.low, piece.high}) {
      for (; end.finite() && end.value() % tick_ != 0; --digits_) tick_ /= 10;
    }
  }
}

Int128 Scale::extent(const TimeSet& set) const {
  Time largest = 0;
  for (const TimeInterval piece : set.pieces()) {
    for (const TimeCut end : {piece.low, piece.high}) {
      if (end.finite()) largest = std::max(largest, magnitude(end.value()));
    }
  }
  return largest / tick_;
}

IntervalSet Scale::ticks(const TimeSet& set) const {
  const auto convert = [&](TimeCut end, Cut infinite) {
    return end.finite() ? Cut::beside(static_cast<Ticks>(end.value() / tick_), end.is_above()) : infinite;
  };
  IntervalSet result;
  for (const TimeInterval piece : set.pieces()) {
    result.add({convert(piece.low, Cut::minus_infinity()), convert(piece.high, Cut::infinity())});
  }
  return result;
}

std::string Scale::text(const IntervalSet& set) const { return set_text(set, exponent()); }

}  // namespace taut
