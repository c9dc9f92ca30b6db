#include "text/sets.h"

namespace taut::text {
namespace {

constexpr Time kEndless = Time{1} << 124;

struct End {
  Time value;
  bool absolute;
};

End read_end(Scanner& scanner, Constants& constants) {
  const bool absolute = scanner.accept('@');
  if (is_digit(scanner.peek())) return {constants.read_time(scanner), absolute};
  Scanner ahead = scanner;
  const bool negative = ahead.accept('-');
  if (!negative) ahead.accept('+');
  if (!ahead.accept("inf")) return {constants.read_time(scanner), absolute};
  scanner = ahead;
  return {negative ? -kEndless : kEndless, absolute};
}

TimeCut cut_at(Time value, bool is_above) {
  if (magnitude(value) == kEndless) return value > 0 ? TimeCut::infinity() : TimeCut::minus_infinity();
  return TimeCut::beside(value, is_above);
}

// Returns whether the interval is absolute.
bool read_interval(Scanner& scanner, Constants& constants, std::vector<TimeInterval>& pieces) {
  const Position start = scanner.position();
  const bool marked = scanner.accept('@');
  if (scanner.accept('{')) {
    scanner.expect('}');
    return marked;
  }
  const bool open_low = scanner.accept('(');
  if (!open_low && !scanner.accept('[')) scanner.fail_expecting("an interval such as `[1,2]`");
  const End low = read_end(scanner, constants);
  End high = low;
  const bool two_ends = scanner.accept(',');
  if (two_ends) high = scanner.peek() == ')' ? End{kEndless, low.absolute} : read_end(scanner, constants);
  const bool open_high = scanner.accept(')');
  if (!open_high && !scanner.accept(']')) scanner.fail_expecting(two_ends ? "`]` or `)`" : "`,` or `]`");
  if (low.value > high.value) throw InputError(start, "this interval is reversed: its lower end is the larger");
  if (!marked && low.absolute != high.absolute && high.value != kEndless) {
    throw InputError(start, "this interval has one absolute and one relative end");
  }
  pieces.push_back({cut_at(low.value, open_low), cut_at(high.value, !open_high)});
  return marked || low.absolute;
}

}  // namespace

bool sees_set(const Scanner& scanner) {
  return std::string_view("[({@").find(scanner.peek()) != std::string_view::npos;
}

Written read_set(Scanner& scanner, Constants& constants) {
  Written written;
  written.position = scanner.position();
  written.offset = scanner.offset();
  std::vector<TimeInterval> pieces;
  const bool absolute = read_interval(scanner, constants, pieces);
  while (scanner.accept('+')) {
    const Position start = scanner.position();
    if (read_interval(scanner, constants, pieces) && !absolute)
      throw InputError(start, "this set mixes absolute and relative times");
  }
  written.kind = absolute ? Written::Kind::absolute : Written::Kind::relative;
  written.length = scanner.last_end() - written.offset;
  written.given = TimeSet(std::move(pieces));
  written.in_seconds = constants.in_seconds();
  return written;
}

Written read_single_time(Scanner& scanner, Constants& constants) {
  Written written;
  written.position = scanner.position();
  written.offset = scanner.offset();
  const Time time = constants.read_time(scanner);
  written.length = scanner.last_end() - written.offset;
  written.given = TimeInterval::closed(time, time);
  written.in_seconds = constants.in_seconds();
  return written;
}

Written stop_in_time(const Written& duration, Position position) {
  Written requirement = duration;
  requirement.kind = Written::Kind::requirement;
  requirement.position = position;
  requirement.name = "running time of " + duration.name;
  const TimeCut due = duration.given.empty() ? TimeCut::infinity() : duration.given.hull().low;
  requirement.given = TimeInterval{TimeCut::below(0), due};
  return requirement;
}

}  // namespace taut::text
