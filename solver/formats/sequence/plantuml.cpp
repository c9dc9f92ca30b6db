// PlantUML's sequence diagrams. Each `@startuml` begins a chart of its own.
#include "formats/diagrams.h"
#include "formats/sequence/builder.h"

namespace taut {
namespace sequence {
namespace {

struct Shaft {
  bool points_left = false;
  bool points_right = false;
  bool is_crossed_left = false;
  bool is_crossed_right = false;
  bool is_dotted = false;
};

// Such as `->`, `<<--`, `o-[#red]>x` or `-\`.
std::optional<Shaft> take_shaft(Cursor& text) {
  const std::string_view rest = text.text();
  std::size_t end = 0;
  const auto take_all = [&](std::string_view symbols) {
    const std::size_t start = std::exchange(end, std::min(rest.find_first_not_of(symbols, end), rest.size()));
    return end - start;
  };
  Shaft shaft;
  if (rest.find_first_of("oxX") == 0) shaft.is_crossed_left = rest[end++] != 'o';
  shaft.points_left = take_all("</\\") > 0;
  std::size_t dashes = take_all("-");
  if (rest.substr(end).starts_with('[') && dashes > 0) {
    end = std::min(rest.find(']', end), rest.size() - 1) + 1;
    dashes += take_all("-");
  }
  shaft.is_dotted = dashes > 1;
  shaft.points_right = take_all(">/\\") > 0;
  if (dashes == 0 || !(shaft.points_left || shaft.points_right)) return std::nullopt;
  if (rest.find_first_of("oxX", end) == end && (end + 1 == rest.size() || !is_name_character(rest[end + 1])))
    shaft.is_crossed_right = rest[end++] != 'o';
  text.take(end);
  if (text.peek() == '(') text.take(text.text().find(')') + 1);
  return shaft;
}

class PlantUmlReader {
 public:
  PlantUmlReader(std::string_view text, const Defines& defines) : lines_(split_lines(text)), builder_(text, defines) {}

  Document read() && {
    std::optional<Position> begun;
    bool has_chart = false;
    while (next_ < lines_.size()) {
      Cursor line(lines_[next_++]);
      const Position position = line.position();
      if (!begun) {
        if (!line.accept_word("@startuml")) continue;
        builder_.begin_chart(*(begun = position));
        calls_.clear();
        last_ = {};
      } else if (line.accept_word("@enduml")) {
        builder_.end_chart();
        begun.reset();
        has_chart = true;
      } else {
        read_line(line);
      }
    }
    if (begun) throw InputError(*begun, "no `@enduml` follows this");
    if (!has_chart) throw InputError({1, 1}, "the file has no `@startuml`");
    return std::move(builder_).finish();
  }

 private:
  // Returns the lines before the one that closes.
  template <class Closes>
  std::vector<Cursor> skip_until(Position opened, Closes closes) {
    for (std::vector<Cursor> inside; next_ < lines_.size();) {
      const Cursor line(lines_[next_++]);
      if (closes(line)) return inside;
      inside.push_back(line);
    }
    throw InputError(opened, "this is never closed");
  }
  std::vector<Cursor> skip_to_end(Position opened, std::string_view keywords) {
    return skip_until(opened, [&](Cursor line) {
      if (!same_letters(line.text().substr(0, 3), "end")) return false;
      line.take(3);
      return line.accept_any(keywords);
    });
  }
  void skip_past(std::string_view closing, Position opened) {
    skip_until(opened, [&](const Cursor& line) { return line.text().starts_with(closing); });
  }

  void read_line(Cursor line) {
    if (line.accept("/'")) {
      for (; line.text().find("'/") == std::string_view::npos; line = Cursor(lines_[next_++])) {
        if (next_ == lines_.size()) line.fail("a comment is never closed");
        builder_.comment(line);
      }
      builder_.comment(line.take(line.text().find("'/")));
      line.take(2);
    }
    if (line.accept("'")) return builder_.comment(line);
    line.accept("&");
    if (line.empty() || read_message(line) || read_block(line) || read_about_party(line) || read_note(line) ||
        skip_styling(line))
      return;
    if (line.accept("...") || line.accept("…")) return builder_.pause(line.take(line.text().rfind("...")));
    if (line.peek() == '!')
      return builder_.obstruct(line.position(), "the preprocessor is not run; `plantuml -preproc` does that");
    line.fail_expecting("a message, a participant, a note or a block");
  }

  static Cursor take_party(Cursor& text) {
    if (text.peek() == '"') return text.take_quoted();
    const Position position = text.position();
    return Cursor({text.take_name(".@"), position});
  }

  // `Name`, `"Long name" as Name` or `Name as "Long name"`.
  InstanceId read_party(Cursor& text) {
    Cursor name = take_party(text);
    if (!text.accept_word("as")) return builder_.party(name.text(), name.position());
    const bool is_shown_last = text.peek() == '"';
    Cursor shown = take_party(text);
    if (!is_shown_last) std::swap(name, shown);
    return builder_.party(name.text(), name.position(), shown.text());
  }

  static Cursor take_anchor(Cursor& text) {
    const Cursor name = text.take_until("}");
    if (!text.accept("}")) text.fail_expecting("`}`");
    return name;
  }

  bool read_message(Cursor text) {
    const Position position = text.position();
    const std::optional<Cursor> anchor = text.accept("{") ? std::optional(take_anchor(text)) : std::nullopt;
    if (anchor && text.accept("<->")) {
      if (!text.accept("{")) text.fail_expecting("`{`");
      const Cursor other = take_anchor(text);
      text.accept(":");
      builder_.duration(*anchor, other, text);
      return true;
    }
    Cursor left = text;
    const bool has_left = !text.accept("[") && !text.accept("?") && !take_party(text).empty();
    if (has_left && text.accept_word("as")) take_party(text);
    const std::optional<Shaft> shaft = take_shaft(text);
    if (!shaft) return false;
    Builder::Arrow arrow{has_left ? read_party(left) : InstanceId(), {}, {}, position};
    if (!text.accept("]") && !text.accept("?") && text.peek() != ':' && !text.empty()) arrow.to = read_party(text);
    if (!arrow.from.valid() && !arrow.to.valid()) text.fail_expecting("a participant");
    if (text.peek() == '&') text.fail("write one message for each receiver");
    const std::string_view activations = text.take_until(":").text();
    text.accept(":");
    arrow.label = text.text();
    arrow.is_lost = shaft->points_right ? shaft->is_crossed_right : shaft->is_crossed_left;
    if (!shaft->points_right) std::swap(arrow.from, arrow.to);
    shaft->points_left && shaft->points_right ? builder_.crossing_messages(arrow) : builder_.message(arrow);
    if (anchor) builder_.label_last(anchor->text(), anchor->position());
    last_ = arrow;
    if (activations.find("--") != std::string_view::npos || (activates_ && shaft->is_dotted)) end_call(arrow.from);
    if (activations.find("++") != std::string_view::npos || (activates_ && !shaft->is_dotted)) calls_.push_back(arrow);
    return true;
  }

  void end_call(InstanceId callee) {
    const auto call =
        std::find_if(calls_.rbegin(), calls_.rend(), [&](const auto& arrow) { return arrow.to == callee; });
    if (call != calls_.rend()) calls_.erase(std::next(call).base());
  }

  bool read_block(Cursor text) {
    using Block = Builder::Block;
    const Position position = text.position();
    for (const auto& [words, block] :
         std::initializer_list<std::pair<std::string_view, Block>>{{"alt opt", Block::alt},
                                                                   {"par par2", Block::par},
                                                                   {"loop", Block::loop},
                                                                   {"break", Block::leave},
                                                                   {"group critical partition box", Block::plain}}) {
      if (!text.accept_any(words)) continue;
      while (text.accept("#")) text.take_name();
      builder_.open(block, text, position);
      return true;
    }
    if (text.accept_any("else also")) {
      builder_.next_operand(position);
    } else if (text.accept_any("end endbox")) {
      builder_.close(position);
    } else {
      return false;
    }
    return true;
  }

  bool read_about_party(Cursor text) {
    constexpr std::string_view kKinds = "participant actor boundary control entity database collections queue";
    const Position position = text.position();
    const bool creates = text.accept_word("create");
    if (text.accept_any(kKinds) || creates) {
      read_party(text);
      if (text.text().ends_with('[')) skip_past("]", position);
    } else if (text.accept_word("activate")) {
      if (read_party(text) == last_.to) calls_.push_back(last_);
    } else if (text.accept_any("deactivate destroy")) {
      end_call(text.empty() ? last_.from : read_party(text));
    } else if (text.accept_word("autoactivate")) {
      activates_ = !text.accept_word("off");
    } else if (text.accept_word("return")) {
      const Builder::Arrow call = calls_.empty() ? last_ : calls_.back();
      if (!call.to.valid()) throw InputError(position, "there is no call to return from");
      end_call(call.to);
      builder_.message(last_ = {call.to, call.from, text.text(), position});
    } else {
      return false;
    }
    return true;
  }

  bool read_note(Cursor text) {
    const Position position = text.position();
    text.accept("/");
    if (text.accept_word("ref")) {
      builder_.obstruct(position, "`ref` stands for messages that the diagram does not show");
      if (text.text().find(':') == std::string_view::npos) skip_to_end(position, "ref");
      return true;
    }
    if (!text.accept_any("note hnote rnote")) return false;
    const bool has_party = text.accept_word("over") || (text.accept_any("left right") &&
                                                        (text.accept_word("of") || is_name_character(text.peek())));
    const InstanceId instance = has_party ? read_party(text) : InstanceId();
    const bool is_on_one = has_party && text.peek() != ',';
    text.take_until(":");
    const std::vector<Cursor> lines = text.accept(":") ? std::vector{text} : skip_to_end(position, "note hnote rnote");
    for (const Cursor& line : lines) {
      if (is_on_one) builder_.note(instance, line);
    }
    return true;
  }

  bool skip_styling(Cursor text) {
    const Position position = text.position();
    constexpr std::string_view kTexts = "title header footer legend caption";
    text.accept_any("left right center");
    const bool is_legend = Cursor(text).accept_word("legend");
    if (text.accept_any(kTexts)) {
      while (is_legend && text.accept_any("top bottom left right center")) continue;
      if (text.empty()) skip_to_end(position, kTexts);
    } else if (text.accept_any("skinparam sprite")) {
      for (int depth = text.text().ends_with('{') ? 1 : 0; depth > 0; --depth) {
        skip_until(position, [&](const Cursor& line) {
          depth += line.text().ends_with('{') ? 1 : 0;
          return line.text().starts_with('}');
        });
      }
    } else if (text.accept("<style>")) {
      if (!text.text().ends_with("</style>")) skip_past("</style>", position);
    } else {
      return text.accept("==") || text.accept("||") ||
             text.accept_any("autonumber hide show newpage ignore scale skin mainframe footbox url !pragma !theme");
    }
    return true;
  }

  std::vector<SourceLine> lines_;
  Builder builder_;
  std::size_t next_ = 0;
  Builder::Arrow last_{};
  std::vector<Builder::Arrow> calls_;  // that `return` may answer
  bool activates_ = false;
};

}  // namespace
}  // namespace sequence

Document read_plantuml(std::string_view text, const Defines& defines) {
  return sequence::PlantUmlReader(text, defines).read();
}

}  // namespace taut
