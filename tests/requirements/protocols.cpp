#include "requirements/protocols.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <random>
#include <utility>

namespace taut::test {

struct Protocol::Part {
  enum class Kind : std::uint8_t { message, start, stop, timeout, alt, opt, loop, endless, par, leave };
  struct Range {
    int low = 0;
    int high = 0;
    std::string text{};  // empty if it is unstated
  };

  Kind kind;
  int from = 0;
  int to = 0;  // or the timer
  Range after{};
  Range delay{};  // or the duration
  char label = ' ';
  bool is_bounded = false;  // of a stop
  bool is_assumed = false;  // of a start
  std::vector<std::vector<Part>> operands{};
};

namespace {

using Part = Protocol::Part;
using Parts = std::vector<Part>;
using Kind = Part::Kind;

constexpr int kParties = 3;
constexpr int kNever = 1'000'000;

class Author {
 public:
  Author(std::uint64_t seed, ProtocolOptions options) : random_(seed), options_(options) {}

  int below(int limit) { return static_cast<int>(random_() % limit); }

  Parts all() {
    Parts parts{message(0, 1), message(0, 2)};
    for (int count = below(3); count > 0; --count) add(parts, 1);
    asker_ = below(kParties);
    parts.push_back(message(asker_, other_than(asker_)));
    parts.back().label = 'a';
    is_asked_ = true;
    for (int count = 1 + below(3); count > 0; --count) add(parts, 0);
    parts.push_back(message(other_than(asker_), asker_));
    parts.back().label = 'b';
    parts.push_back(message(asker_, other_than(asker_)));
    parts.back().label = 'z';
    return parts;
  }

 private:
  int other_than(int party) { return (party + 1 + below(kParties - 1)) % kParties; }

  Part::Range range(int most) {
    const int low = below(most);
    const int high = low + std::array{0, 0, 0, 1, 2}.at(below(5));
    Part::Range made{low, high, fmt::format("[{},{}]", low, high)};
    const int roughness = options_.is_rough ? below(16) : -1;
    if (roughness == 0) made.text.clear();
    if (roughness == 1) made.text = fmt::format("({},{}]", low, high + 1);
    if (roughness == 2) made.text = fmt::format("[{},{})", low, high + 1);
    if (roughness == 3) made.text += fmt::format("+[{}]", high + 3);
    return made;
  }

  Part message(int from, int to) {
    Part part{Kind::message, from, to, range(3), range(6)};
    if (is_asked_ && to == asker_ && below(5) == 0) part.label = 'b';
    if (is_asked_ && from == asker_ && part.label == ' ' && options_.is_rough && below(12) == 0) part.label = 'a';
    return part;
  }

  void add_call(Parts& parts) {
    const int caller = below(kParties);
    const int callee = other_than(caller);
    const int timer = timers_++;
    const int way = below(options_.has_assumptions ? 4 : 2);
    const int duration = 4 + below(10);
    const Part::Range set{duration, duration + 1, fmt::format("[{},{}]", duration, duration + 1)};
    parts.push_back(message(caller, callee));
    parts.push_back({.kind = Kind::start, .from = caller, .to = timer, .delay = set, .is_assumed = way == 2});
    const Parts answered{message(callee, caller),
                         {.kind = Kind::stop, .from = caller, .to = timer, .delay = set, .is_bounded = way >= 2}};
    const Part timeout{.kind = Kind::timeout, .from = caller, .to = timer, .delay = set};
    if (way == 3)
      return parts.push_back({.kind = Kind::alt, .operands = {answered, {timeout, message(caller, callee)}}});
    parts.push_back(answered.front());
    parts.push_back(way == 0 ? timeout : answered.back());
  }

  void add(Parts& parts, int depth) {
    const int choice = depth >= 2 ? 11 : below(12);
    if (choice == 6 || choice == 7) return add_call(parts);
    if (choice > 7) {
      const int from = below(kParties);
      return parts.push_back(message(from, other_than(from)));
    }
    Part frame{std::array{Kind::alt, Kind::opt, Kind::loop, Kind::par, Kind::par, Kind::leave}.at(choice)};
    if (options_.has_endless_loops && (frame.kind == Kind::loop || frame.kind == Kind::opt)) frame.kind = Kind::endless;
    frame.operands.resize(frame.kind == Kind::alt || frame.kind == Kind::par ? 2 : 1);
    for (Parts& operand : frame.operands) {
      for (int count = 1 + below(2); count > 0; --count) add(operand, depth + 1);
    }
    parts.push_back(std::move(frame));
  }

  std::mt19937_64 random_;
  ProtocolOptions options_;
  int asker_ = 0;
  bool is_asked_ = false;
  int timers_ = 0;
};

std::string text_of(const Parts& parts);

std::string text_of(const Part& part) {
  const std::string timer = fmt::format("T{} at P{}", part.to, part.from);
  if (part.kind == Kind::start)
    return fmt::format("%% taut: start {} {}{}\n", timer, part.delay.text, part.is_assumed ? " assume stopped" : "");
  if (part.kind == Kind::stop) return fmt::format("%% taut: stop {}\n", timer);
  if (part.kind == Kind::timeout) return fmt::format("%% taut: timeout {}\n", timer);
  if (part.kind == Kind::message) {
    std::string text = fmt::format("P{}->>P{}: m\n", part.from, part.to);
    if (!part.after.text.empty()) text += fmt::format("%% taut: after {}\n", part.after.text);
    if (!part.delay.text.empty()) text += fmt::format("%% taut: delay {}\n", part.delay.text);
    return part.label == ' ' ? text : text + fmt::format("%% taut: label {}\n", part.label);
  }
  constexpr std::array kWords{"alt", "opt", "loop 1..2", "loop", "par", "break"};
  std::string text = kWords.at(static_cast<int>(part.kind) - static_cast<int>(Kind::alt));
  text += "\n" + text_of(part.operands.front());
  if (part.operands.size() > 1) text += (part.kind == Kind::par ? "and\n" : "else\n") + text_of(part.operands.back());
  return text + "end\n";
}

std::string text_of(const Parts& parts) {
  std::string text;
  for (const Part& part : parts) text += text_of(part);
  return text;
}

struct Clocks {
  std::array<int, kParties> ready{};
  int started = 0;  // no two timers of one part overlap
  int a = kNever;
  int b = kNever;
  int z = kNever;
  bool has_left = false;  // by a `break`

  friend auto operator<=>(const Clocks&, const Clocks&) = default;
};
using AllClocks = std::set<Clocks>;

AllClocks after(const Parts& parts, AllClocks all);

void add_after_message(const Part& part, const Clocks& before, AllClocks& next) {
  for (int wait = part.after.low; wait <= part.after.high; ++wait) {
    for (int delay = part.delay.low; delay <= part.delay.high; ++delay) {
      Clocks now = before;
      const int sent = now.ready.at(part.from) += wait;
      const int taken = now.ready.at(part.to) = std::max(now.ready.at(part.to), sent + delay);
      if (part.label == 'a') now.a = std::min(now.a, sent);
      if (part.label == 'b') now.b = std::min(now.b, taken);
      if (part.label == 'z') now.z = taken;
      next.insert(now);
    }
  }
}

void add_after_par(const Part& part, const Clocks& before, AllClocks& next) {
  const AllClocks others = after(part.operands.back(), {before});
  for (const Clocks& one : after(part.operands.front(), {before})) {
    for (Clocks both : others) {
      for (int party = 0; party < kParties; ++party)
        both.ready.at(party) = std::max(both.ready.at(party), one.ready.at(party));
      next.insert(
          {both.ready, 0, std::min(both.a, one.a), std::min(both.b, one.b), kNever, both.has_left || one.has_left});
    }
  }
}

void add_after_frame(const Part& part, const Clocks& before, AllClocks& next) {
  AllClocks once = after(part.operands.front(), {before});
  if (part.kind == Kind::alt) once.merge(after(part.operands.back(), {before}));
  if (part.kind == Kind::loop) once.merge(after(part.operands.front(), once));
  if (part.kind == Kind::opt || part.kind == Kind::leave) next.insert(before);
  for (Clocks now : once) {
    now.has_left = part.kind == Kind::leave || (now.has_left && part.kind != Kind::loop);
    next.insert(now);
  }
}

void add_after(const Part& part, Clocks now, AllClocks& next) {
  if (part.kind == Kind::message) return add_after_message(part, now, next);
  if (part.kind == Kind::par) return add_after_par(part, now, next);
  if (!part.operands.empty()) return add_after_frame(part, now, next);
  int& ready = now.ready.at(part.from);
  const int started = std::exchange(now.started, part.kind == Kind::start ? ready : 0);
  if (part.kind != Kind::timeout) {
    if (!part.is_bounded || ready - started <= part.delay.high) next.insert(now);
    return;
  }
  for (int duration = part.delay.low; duration <= part.delay.high; ++duration) {
    ready = std::max(ready, started + duration);
    next.insert(now);
  }
}

AllClocks after(const Parts& parts, AllClocks all) {
  for (const Part& part : parts) {
    AllClocks next;
    for (const Clocks& clocks : all)
      clocks.has_left ? static_cast<void>(next.insert(clocks)) : add_after(part, clocks, next);
    all = std::move(next);
  }
  return all;
}

}  // namespace

Protocol::Protocol(std::uint64_t seed, ProtocolOptions options) {
  Author author(seed, options);
  parts_ = author.all();
  if (options.has_assumptions && author.below(2) == 0) assumed_ = 12 + author.below(25);
}

Protocol::~Protocol() = default;

std::string Protocol::text() const {
  return fmt::format("sequenceDiagram\n{}{}%% taut: require time a to b ", text_of(parts_),
                     assumed_ ? fmt::format("%% taut: assume time a to z [0,{}]\n", *assumed_) : "");
}

Protocol::Outcome Protocol::play() const {
  Outcome outcome;
  for (const Clocks& end : after(parts_, {Clocks()})) {
    if (end.a == kNever || (assumed_ && end.z != kNever && end.z - end.a > *assumed_)) continue;
    if (end.b == kNever) {
      outcome.is_missed = true;
    } else {
      outcome.values.insert(end.b - end.a);
    }
  }
  return outcome;
}

}  // namespace taut::test
