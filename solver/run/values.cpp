#include "run/values.h"

#include <fmt/format.h>

#include <charconv>

#include "text/constants.h"
#include "text/cursor.h"

namespace taut::run {
namespace {

using Unit = std::pair<std::string_view, std::uint64_t>;

// A number with one of these units, as a whole multiple of the smallest.
std::uint64_t read_amount(std::string_view text, std::initializer_list<Unit> units) {
  constexpr Int128 kThousandth = power_of_ten(kTimeDigits - 3);
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
  const std::string_view name = text.substr(std::min(text.find_first_not_of(' ', digits.size()), text.size()));
  const auto* unit = std::ranges::find_if(units, [&](Unit known) { return text::same_letters(name, known.first); });
  const std::optional<Time> number = std::ranges::count(digits, '.') <= 1 ? parse_time(digits) : std::nullopt;
  if (!number || *number == 0 || unit == units.end())
    throw InputError({}, fmt::format("`{}` is no positive amount with a known unit", text));
  return static_cast<std::uint64_t>(
      std::clamp<Int128>(*number / kThousandth * unit->second / 1000, 1, Int128{1} << 42));
}

}  // namespace

std::chrono::milliseconds read_duration(std::string_view text) {
  return std::chrono::milliseconds(
      read_amount(text, {{"", 1000}, {"ms", 1}, {"s", 1000}, {"m", 60'000}, {"min", 60'000}, {"h", 3'600'000}}));
}

std::uint64_t read_bytes(std::string_view text) {
  constexpr std::uint64_t kK = 1024;
  constexpr std::uint64_t kM = kK * kK;
  constexpr std::uint64_t kG = kK * kM;
  return read_amount(text, {{"", kM},
                            {"b", 1},
                            {"k", kK},
                            {"kb", kK},
                            {"kib", kK},
                            {"m", kM},
                            {"mb", kM},
                            {"mib", kM},
                            {"g", kG},
                            {"gb", kG},
                            {"gib", kG},
                            {"t", kK * kG},
                            {"tb", kK * kG},
                            {"tib", kK * kG}});
}

std::vector<std::string> names_listed(std::string_view list) {
  std::vector<std::string> names;
  for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
    end = std::min(list.find(',', start), list.size());
    if (names.emplace_back(text::trimmed(list.substr(start, end - start))).empty())
      throw InputError({}, "a list of names has an empty entry");
  }
  return names;
}

std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size() || count < least || count > most)
    throw InputError({}, fmt::format("`{}` is no whole number from {} to {}", text, least, most));
  return count;
}

}  // namespace taut::run
