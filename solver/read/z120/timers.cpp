#include "read/z120/timers.h"

#include "text/sets.h"

namespace taut::read::z120 {
namespace {

// Whether what stands in round brackets can only be a set: `(1,2]`, `(1,inf)` or `(1,2)+[4]`.
bool sees_only_set(text::Scanner ahead) {
  ahead.expect('(');
  for (; std::string_view(";])").find(ahead.peek()) == std::string_view::npos && !ahead.at_end(); ahead.skip_item()) {
    if (ahead.sees("inf")) return true;
  }
  return ahead.accept(']') || (ahead.accept(')') && ahead.accept('+'));
}

// Round brackets hold parameters. But where they hold one time or two, and no duration follows, they are meant as one.
std::optional<Written> read_in_round_brackets(Context& context) {
  text::Scanner ahead = context.scanner;
  ahead.skip_item();
  if (ahead.peek() == '[') return std::nullopt;
  try {
    ahead = context.scanner;
    ahead.expect('(');
    text::Constants constants = context.constants;
    Written duration = text::read_single_time(ahead, constants);
    const bool is_single = ahead.accept(')');
    if (!is_single) {
      ahead = context.scanner;
      duration = text::read_set(ahead, constants);
    }
    if (is_single) {
      context.document.warnings.push_back(
          {duration.position, "this is read as the timer's duration, which Z.120 writes in square brackets"});
    }
    context.scanner = ahead;
    context.constants = std::move(constants);
    return duration;
  } catch (const InputError&) {
    context.document.warnings.push_back(
        {context.scanner.position(), "these are read as parameters, so the timer has no duration"});
    return std::nullopt;
  }
}

}  // namespace

std::optional<Written> read_duration(Context& context, bool is_start, bool is_old_start) {
  text::Scanner& scanner = context.scanner;
  std::optional<Written> duration;
  if (is_old_start && scanner.accept('(')) {
    duration = text::read_single_time(scanner, context.constants);
    scanner.expect(')');
  } else if (is_start && scanner.peek() == '(') {
    duration = sees_only_set(scanner) ? text::read_set(scanner, context.constants) : read_in_round_brackets(context);
  }
  if (!duration && scanner.peek() == '(') scanner.skip_item();
  if (!duration && is_start && scanner.peek() == '[') duration = text::read_set(scanner, context.constants);
  if (!duration) return std::nullopt;
  if (duration->kind == Written::Kind::absolute)
    throw InputError(duration->position, "a timer's duration is not an absolute time");
  if (scanner.peek() == '(') scanner.skip_item();
  duration->kind = Written::Kind::timer;
  duration->role = Written::Role::limit;
  return duration;
}

}  // namespace taut::read::z120
