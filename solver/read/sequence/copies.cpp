#include "read/sequence/copies.h"

#include <fmt/format.h>

#include "base/limits.h"

namespace taut::read::sequence {
namespace {

constexpr std::uint32_t kFirstTraced = 1U << 31;
constexpr std::uint32_t kRoomForEach = 128;  // a comment may have several lines

}  // namespace

Position Copies::place(Position site, std::string_view file, Position own) {
  has_sites_ = true;
  if (!is_tracing_) return site;
  lines_.push_back({site, file, own.line});
  return {kFirstTraced + (kRoomForEach * static_cast<std::uint32_t>(lines_.size() - 1)), own.column};
}

void Copies::throw_if_copied(Position position, std::string_view cause) const {
  if (position.line < kFirstTraced) return;
  const std::uint32_t number = position.line - kFirstTraced;
  const auto& [site, file, line] = lines_[std::min<std::size_t>(number / kRoomForEach, lines_.size() - 1)];
  throw error_within(site, file, {line + (number % kRoomForEach), position.column}, cause);
}

void Copies::spend(std::size_t bytes, Position position) {
  limit("macro-steps").check(++steps_, position);
  limit("macro-text").check(bytes_ += bytes, position);
}

InputError error_within(Position site, std::string_view file, Position own, std::string_view cause) {
  return {site, file.empty() ? fmt::format("in the macro, at {}:{}: {}", own.line, own.column, cause)
                             : fmt::format("in {}:{}:{}: {}", file, own.line, own.column, cause)};
}

}  // namespace taut::read::sequence
