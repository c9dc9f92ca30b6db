// Timer events in notes, such as `Start T3101 (3 s)`.
#include "formats/sequence/builder.h"

namespace taut::sequence {
namespace {

// `Timer B`, or a name such as T3101.
std::string_view take_timer_name(Cursor& text) {
  const bool is_announced = text.accept_word("timer");
  const std::string_view name = text.take_name();
  const bool looks_like_one = name.size() > 1 && same_letters(name.substr(0, 1), "t") && has_digit(name.substr(1, 1));
  return (is_announced && !same_letters(name, "expires")) || looks_like_one ? name : std::string_view();
}

}  // namespace

void Builder::note(InstanceId instance, Cursor text) {
  const Position position = text.position();
  std::optional<Event::Kind> kind;
  if (text.accept_any("start restart")) {
    kind = Event::Kind::start;
  } else if (text.accept_word("stop")) {
    kind = Event::Kind::stop;
  } else if (text.accept_word("timeout")) {
    kind = Event::Kind::timeout;
  }
  const std::string_view name = take_timer_name(text);
  if (!kind && text.accept_any("expires expired expiry timeout")) kind = Event::Kind::timeout;
  if (!kind || name.empty()) return;
  const bool has_duration = kind == Event::Kind::start && !text.empty();
  if (has_duration && !text.accept("(") && !text.accept("=")) text.accept(":");
  add_timer_event(*kind, instance, name, position, has_duration ? read_mark(text, ")") : std::nullopt);
}

}  // namespace taut::sequence
