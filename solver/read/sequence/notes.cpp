// Timer events in notes, such as `Stop T3510; start T3511 (10 s)`.
//
// A note is cut into clauses, and a clause is an event if it begins like one. What merely speaks of an event, as in
// `if rejected, stop T3510`, gets a warning.
#include "read/sequence/builder.h"

namespace taut::read::sequence {
namespace {

struct Clause {
  text::Cursor text;
  bool begins_line;
};

struct TimerPhrase {
  std::optional<msc::Event::Kind> kind;  // none for a bare name, as the second in `Stop T1 and T2`
  std::string_view name;
  Position position;
  text::Cursor rest;
  bool has_verb_last = false;
};

// `Timer B`, or a name such as T3101.
std::string_view take_timer_name(text::Cursor& text) {
  const bool is_announced = text.accept_any("timer timers") &&
                            !text::Cursor(text).accept_any("expires expired for to with on of if when in at is");
  const std::string_view name = text.take_name();
  const bool looks_like_one =
      name.size() > 1 && text::same_letters(name.substr(0, 1), "t") && text::has_digit(name.substr(1, 1));
  return is_announced || looks_like_one ? name : std::string_view();
}

TimerPhrase timer_phrase(text::Cursor text) {
  TimerPhrase phrase{{}, {}, text.position(), text};
  text::Cursor& rest = phrase.rest;
  if (rest.accept_any("start restart")) {
    phrase.kind = msc::Event::Kind::start;
  } else if (rest.accept_word("stop")) {
    phrase.kind = msc::Event::Kind::stop;
  } else if (rest.accept_word("timeout")) {
    phrase.kind = msc::Event::Kind::timeout;
  }
  phrase.name = take_timer_name(rest);
  phrase.has_verb_last = !phrase.kind && rest.accept_any("expires expire expired expiry timeout");
  if (phrase.has_verb_last) phrase.kind = msc::Event::Kind::timeout;
  if (phrase.name.empty()) phrase.kind.reset();
  return phrase;
}

// The length of what parts two clauses here, or 0. `1,5` and `1.5` are numbers, and `1s..2s` is a range.
std::size_t separator_at(std::string_view text, char before) {
  for (const std::string_view sign : {";", "#59;", "&", "->", "=>"}) {
    if (text.starts_with(sign)) return sign.size();
  }
  if (text.starts_with(". ") && before != '.') return 1;
  if (text.starts_with(',')) return text::has_digit(text.substr(1, 1)) ? 0 : 1;
  if (text::is_name_character(before)) return 0;
  for (const std::string_view word : {"and ", "then "}) {
    if (text::same_letters(text.substr(0, word.size()), word)) return word.size();
  }
  return 0;
}

Clause take_clause(text::Cursor& text, bool& begins_line) {
  while (text.accept("*") || text.accept("- ") || text.accept("•")) continue;
  const std::string_view all = text.text();
  const TimerPhrase first = timer_phrase(text);
  std::size_t event_end = first.kind ? all.size() - first.rest.text().size() : SIZE_MAX;  // until prose follows it
  bool is_in_time = false;  // behind a number, where a unit may stand
  std::size_t end = 0;
  std::size_t gap = 0;
  bool ends_line = false;
  for (std::size_t depth = 0; end < all.size(); ++end) {
    const std::string_view rest = all.substr(end);
    const char before = end == 0 ? ' ' : all[end - 1];
    gap = std::max(line_break_at(rest), text::continuation_at(rest));
    ends_line = gap > 0;
    if (gap == 0 && depth == 0) gap = separator_at(rest, before);
    if (gap > 0) break;
    // A second event needs no word before it, as in `Stop T1 / Start T2`.
    if (depth == 0 && end >= event_end && !text::is_name_character(before) && text::is_name_character(rest.front())) {
      if (timer_phrase(text::Cursor(rest, {})).kind) break;
      if (!text::has_digit(rest.substr(0, 1)) && !is_in_time) event_end = SIZE_MAX;
      is_in_time = text::has_digit(rest.substr(0, 1));
    }
    if (rest.front() == '(' || rest.front() == '[') ++depth;
    if ((rest.front() == ')' || rest.front() == ']') && depth > 0) --depth;
  }
  return {text.take(end + gap).take(end), std::exchange(begins_line, ends_line)};
}

// The first place where one of the text's words begins something that `fits`.
template <class Fits>
std::optional<Position> find_at_word(text::Cursor text, Fits fits) {
  while (!text.empty()) {
    if (fits(text)) return text.position();
    if (text.take_name().empty()) text.take(1);
  }
  return std::nullopt;
}

bool sees_duration(const text::Cursor& text) {
  return !text.empty() && std::string_view("([=:0123456789").find(text.peek()) != std::string_view::npos;
}

class NoteReader {
 public:
  std::vector<TimerPhrase> events;
  std::vector<Position> passed_over;

  void read(const Clause& clause) {
    if (clause.begins_line) {
      verb_.reset();
      names_.clear();
      is_conditional_ = false;
    }
    if (clause.text.empty()) return;
    TimerPhrase phrase = timer_phrase(clause.text);
    const bool lacks_duration = std::exchange(lacks_duration_, false);
    if (!phrase.kind && !phrase.name.empty() && (phrase.rest.empty() || sees_duration(phrase.rest))) {
      if (!verb_) return names_.push_back(phrase);
      phrase.kind = verb_;
    }
    if (phrase.kind && !is_conditional_) return add(phrase);
    if (lacks_duration && sees_duration(clause.text)) {
      events.back().rest = clause.text;
      return;
    }
    verb_.reset();
    names_.clear();
    look_for_mentions(clause.text);
  }

 private:
  void add(const TimerPhrase& phrase) {
    for (TimerPhrase& bare : std::exchange(names_, {})) {
      bare.kind = phrase.kind;
      if (phrase.has_verb_last) events.push_back(bare);
    }
    events.push_back(phrase);
    verb_ = phrase.has_verb_last ? std::nullopt : phrase.kind;
    lacks_duration_ = phrase.kind == msc::Event::Kind::start && phrase.rest.empty();
    look_for_mentions(phrase.rest);
  }

  void look_for_mentions(const text::Cursor& prose) {
    if (const auto mention = find_at_word(prose, [](text::Cursor text) { return timer_phrase(text).kind.has_value(); }))
      passed_over.push_back(*mention);
    is_conditional_ |= find_at_word(prose, [](text::Cursor text) {
                         return text.accept_any("if when unless on upon otherwise else or not never may until");
                       }).has_value();
  }

  std::optional<msc::Event::Kind> verb_;  // for the bare names that follow it
  std::vector<TimerPhrase> names_;        // that `expire` may still follow
  bool is_conditional_ = false;
  bool lacks_duration_ = false;
};

}  // namespace

void Builder::note(msc::InstanceId instance, std::vector<text::Cursor> lines) {
  caption();
  in_turn([this, instance, lines = std::move(lines)] { read_note(instance, lines); });
}

void Builder::read_note(msc::InstanceId instance, const std::vector<text::Cursor>& lines) {
  NoteReader reader;
  for (text::Cursor line : lines) {
    for (bool begins_line = true; !line.empty();) reader.read(take_clause(line, begins_line));
  }
  for (const Position position : reader.passed_over)
    warn(position, "this timer event is part of a sentence, and demands nothing; give it a line of its own");
  for (TimerPhrase& event : reader.events) {
    if (!instance.valid())
      return warn(event.position, "this timer event demands nothing, since its note is not on one participant");
    text::Cursor& rest = event.rest;
    const bool has_duration = event.kind == msc::Event::Kind::start && !rest.empty();
    if (has_duration && !rest.accept("(") && !rest.accept("=")) rest.accept(":");
    rest = rest.take(rest.text().find_last_not_of(".*/|+- ") + 1);
    add_timer_event(*event.kind, instance, event.name, event.position,
                    has_duration ? read_mark(rest, ")") : std::nullopt);
  }
}

}  // namespace taut::read::sequence
