// Which comments are meant for Taut, and which message they are about.
#include <fmt/format.h>

#include "read/sequence/builder.h"
#include "read/sequence/slips.h"

namespace taut::read::sequence {
namespace {

// Without the stars that frame the lines of a block comment.
text::Cursor take_comment_line(text::Cursor& text) {
  text::Cursor line = text.take_line();
  while (line.accept("*")) continue;
  return line.take(line.text().find_last_not_of('*') + 1);
}

Surroundings surroundings_in(const Builder& builder, bool mentions_taut) {
  return {mentions_taut, [&builder](std::string_view name) { return builder.find(name).valid(); }};
}

}  // namespace

void Builder::comment(text::Cursor text) {
  in_turn([this, text] { read_comment(text); });
}

void Builder::caption() {
  in_turn([this] { subject_.above_caption = draft_.last; });
}

void Builder::forget_last() {
  in_turn([this] { draft_.last = {}; });
}

void Builder::expect_no_timing(text::Cursor text, std::string_view advice) const {
  refuse_slip_in_text(text, surroundings_in(*this, mentions_taut_), advice);
}

void Builder::read_comment(text::Cursor text) {
  bool has_begun = false;
  for (text.take(0); !text.empty();) {
    if (text.accept("\n") || text.accept("\r")) continue;
    text::Cursor line = take_comment_line(text);
    if (text::Cursor rest = line; rest.accept_word("taut") && rest.accept(":")) {
      line = rest;
      has_begun = true;
    } else if (!has_begun || (!sees_keyword(line) && line.text().find('[') == std::string_view::npos)) {
      refuse_slip_in_comment(line, surroundings_in(*this, mentions_taut_));
      continue;
    }
    for (text::Scanner scanner = scan(line); !scanner.at_end();) {
      if (scanner.accept(';')) continue;
      read_statement(scanner);
      if (!scanner.at_end() && scanner.peek() != ';') scanner.fail_expecting("`;` or the end of the comment");
    }
  }
}

void Builder::expect_room_for_after(const text::Scanner& scanner) const {
  if (subject_.reference == draft_.last) scanner.fail("a `ref` has no `after`; `takes` says how long it lasts");
  if (subject_.above_caption == draft_.last)
    scanner.fail(
        "below a note or divider it is unclear which message `after` means; put it directly below that message");
  if (subject_.given_after == draft_.last) scanner.fail("the message or timer event above has an `after` already");
  if (pauses_.newest.valid() && draft_.timed[draft_.last].after == pauses_.newest) {
    scanner.fail(fmt::format("this `after` would replace the pause on line {}; keep one of the two",
                             document_.declarations.written[pauses_.newest].position.line));
  }
}

// An arrow with two heads or several receivers is several messages, and its `delay` and `after` are about them all.
void Builder::read_statement(text::Scanner& scanner) {
  const msc::EventId last = draft_.last;
  const bool is_delay = last.valid() && scanner.sees("delay");
  const bool is_after = last.valid() && scanner.sees("after");
  if (is_after) expect_room_for_after(scanner);
  if (is_delay && subject_.given_delay == last) scanner.fail("the message above has a `delay` already");
  if (text::Scanner label = scanner; last == subject_.first && subject_.is_broadcast && label.accept("label"))
    arrows_.broadcast_labels.insert(label.peek_word());
  read_annotation(scanner);
  if (is_delay) subject_.given_delay = last;
  if (is_after) subject_.given_after = last;
  if (last != subject_.first || (!is_delay && !is_after)) return;
  for (const msc::EventId other : subject_.others) {
    Timed& timed = draft_.timed[other];
    if (is_delay) timed.delay = draft_.timed[last].delay;
    if (is_after && !timed.follows_at_once) timed.after = draft_.timed[last].after;
  }
}

}  // namespace taut::read::sequence
