#include "read/sequence/plantuml_lines.h"

namespace taut::read::sequence {
namespace {

class PlantUmlSplitter {
  using Kind = PlantUmlLine::Kind;

 public:
  PlantUmlSplitter(const text::Cursor& text, Builder& builder)
      : text_(text.text()), lines_(text.lines()), builder_(builder) {}

  std::vector<PlantUmlSource> split(bool may_be_bare) && {
    const auto is_start = [](text::Cursor line) { return text::same_letters(line.text().substr(0, 6), "@start"); };
    const bool has_start = std::ranges::any_of(lines_, is_start);
    if (may_be_bare && !has_start && !lines_.empty()) read_diagram(lines_.front(), true);
    while (next_ < lines_.size()) {
      const text::Cursor& first = lines_[next_++];
      builder_.expect_no_timing(first, has_start ? "write it on a line of its own, between `@startuml` and `@enduml`"
                                                 : "add `@startuml`, or name a file that is only included `.iuml`");
      if (text::Cursor(first).accept_word("@startuml")) {
        read_diagram(first, false);
      } else if (is_start(first)) {
        builder_.pass_over(first.position(), "a diagram of another kind", first);
      }
    }
    return std::move(sources_);
  }

 private:
  void add(Kind kind, const text::Cursor& text) {
    if (!text.empty()) sources_.back().lines.push_back({kind, text});
  }

  // Not if a blank or a second backslash goes with the backslash.
  [[nodiscard]] bool is_continued(std::string_view line) const {
    return line.ends_with('\\') && !line.ends_with("\\\\") && next_ < lines_.size() &&
           text::continuation_at(text_.substr(&line.back() - text_.data())) > 0;
  }

  // From the start of `first` to the end of the newest line.
  [[nodiscard]] text::Cursor through_newest(const text::Cursor& first) const {
    const std::string_view last = lines_[next_ - 1].text();
    return {{std::string_view(first.text().begin(), last.end()), first.input().control}, first.position()};
  }

  void read_diagram(const text::Cursor& start, bool is_bare) {
    const Position position = start.position();
    sources_.push_back({position});
    bool has_statement = false;
    for (bool is_swallowed = false; next_ < lines_.size();) {
      const text::Cursor& first = lines_[next_++];
      text::Cursor line = first;
      sources_.back().whole = through_newest(start);
      if (line.accept_word("@enduml") || line.accept("@end")) {
        return builder_.expect_no_timing(line, "write it on a line of its own, above `@enduml`");
      }
      if (line.accept_word("@startuml")) {
        // PlantUML begins anew, which is harmless only if nothing was drawn so far.
        if (has_statement) break;
      } else if (line.accept("'")) {
        add(Kind::comment, line);
        is_swallowed |= is_continued(first.text());
      } else if (line.accept("/'") &&
                 (first.text().find("'/", 1) == std::string_view::npos || first.text().ends_with("'/"))) {
        read_block_comment(first);
      } else if (std::exchange(is_swallowed, false) && !first.text().empty()) {
        throw InputError(first.position(),
                         "PlantUML does not draw this line, since a comment above it ends in a backslash");
      } else {
        read_statement(first);
        has_statement |= !first.text().empty();
      }
    }
    if (!is_bare) throw InputError(position, "no `@enduml` follows this");
  }

  // Only a `'/` at the end of a line closes it.
  void read_block_comment(const text::Cursor& first) {
    for (; !lines_[next_ - 1].text().ends_with("'/"); ++next_) {
      if (next_ == lines_.size())
        throw InputError(first.position(), "no line ends in the `'/` that would close this comment");
    }
    text::Cursor text = through_newest(first);
    text.take(2);
    add(Kind::comment, text.take(text.text().size() - std::min<std::size_t>(2, text.text().size())));
  }

  void read_statement(const text::Cursor& first) {
    while (is_continued(lines_[next_ - 1].text())) {
      const text::Cursor& next = lines_[next_++];
      if (next.text().starts_with('\'') || next.text().starts_with("/'"))
        throw InputError(next.position(), "this comment stands within a line that a backslash continues");
    }
    text::Cursor line = through_newest(first).continued();
    const std::size_t trailing = line.text().ends_with("'/") ? line.text().rfind("/'") : std::string_view::npos;
    if (line.accept("/'")) {
      add(Kind::leading_comment, line.take(line.text().find("'/")));
      line.take(2);
      return add(Kind::statement, line);
    }
    add(Kind::statement, line.take(trailing));
    if (line.accept("/'")) add(Kind::comment, line.take(line.text().rfind("'/")));
  }

  std::string_view text_;
  std::vector<text::Cursor> lines_;
  Builder& builder_;
  std::size_t next_ = 0;
  std::vector<PlantUmlSource> sources_;
};

}  // namespace

std::vector<PlantUmlSource> split_plantuml(const text::Cursor& text, Builder& builder, bool may_be_bare) {
  return PlantUmlSplitter(text, builder).split(may_be_bare);
}

}  // namespace taut::read::sequence
