// mscgen, with the inline expressions of its dialect xu.
#include "base/limits.h"
#include "read/diagrams.h"
#include "read/sequence/readers.h"

namespace taut::read {
namespace sequence {
namespace {

constexpr std::string_view kMscgenAdvice = "write it in a comment, behind `# taut:`";
constexpr text::Comments kMscgenComments{{"#", "//"}, "/*", "*/"};

class MscgenReader {
 public:
  MscgenReader(const text::Cursor& text, Builder& builder) : text_(text), builder_(builder) {}

  void read(bool is_bare) && {
    builder_.begin_chart(rest().position());
    if (!is_bare && !text_.accept_any("msc xu")) text_.fail_expecting("`msc`");
    if (!is_bare) expect("{");
    while (sees_option()) {
      take_word();
      expect("=");
      take_word();
      if (!rest().accept(",")) expect(";");
    }
    for (bool more = true; more; more = rest().accept(",")) {
      const text::Cursor name = take_word();
      if (builder_.find(name.text()).valid()) name.fail("this entity is declared twice");
      entities_.push_back(builder_.party(name.text(), name.position(), read_attributes().label.text()));
    }
    expect(";");
    read_rows(is_bare);
    if (!rest().empty()) fail_expecting("the end of the file");
    pass_on_comments();
    builder_.end_chart();
  }

 private:
  struct Attributes {
    text::Cursor label;
    std::size_t rows_skipped = 0;
  };

  text::Cursor& rest() { return text_.skip_comments(kMscgenComments, &comments_); }
  // A comment is about the arc before it, so it waits until that is read.
  void pass_on_comments() {
    for (const text::Cursor& comment : std::exchange(comments_, {})) builder_.comment(comment);
  }
  // One that opens the line of an arc could as well be about that arc.
  void pass_on_comments_before_arc() {
    const std::uint32_t line = rest().position().line;
    for (const text::Cursor& comment : std::exchange(comments_, {})) {
      if (comment.position().line == line && line != last_line_ && text_.peek() != '}' && !text_.empty())
        builder_.forget_last();
      builder_.comment(comment);
    }
  }
  void expect(std::string_view symbol) {
    last_line_ = rest().position().line;
    if (!text_.accept(symbol)) fail_expecting("`" + std::string(symbol) + "`");
  }
  // The likely cause may be the comment sign of another tool.
  [[noreturn]] void fail_expecting(std::string_view what) const {
    builder_.expect_no_timing(text::Cursor(text_).take_line(), kMscgenAdvice);
    text_.fail_expecting(what);
  }

  text::Cursor take_word() {
    if (rest().peek() == '"') {
      const text::Cursor quoted = text_.take_quoted();
      builder_.expect_no_timing(quoted, kMscgenAdvice);
      return quoted;
    }
    const Position position = text_.position();
    // `1.5` is a number, and `1..b` a line between two entities.
    const std::size_t digits = text::digits_at(text_.text());
    const bool is_number = digits > 0 && !text_.text().substr(digits).starts_with("..");
    const text::Cursor word(text_.peek() == '*' ? text_.take(1).text() : text_.take_name(is_number ? "." : ""),
                            position);
    if (word.empty()) fail_expecting("a name");
    return word;
  }

  bool sees_option() {
    text::Cursor ahead = rest();
    ahead.take_name();
    return ahead.skip_comments(kMscgenComments).peek() == '=';
  }

  Attributes read_attributes() {
    Attributes attributes{rest().take(0)};
    if (!text_.accept("[")) return attributes;
    while (!rest().accept("]")) {
      const text::Cursor name = take_word();
      expect("=");
      const text::Cursor value = take_word();
      if (text::same_letters(name.text(), "label")) attributes.label = value;
      if (text::same_letters(name.text(), "arcskip")) {
        const std::string_view digits = value.text().substr(0, text::digits_at(value.text()));
        const std::optional<Time> rows = digits.empty() ? 0 : parse_time(digits);
        if (!rows) limit("digits").exceed(value.position());
        attributes.rows_skipped = static_cast<std::size_t>(*rows / power_of_ten(kTimeDigits));
      }
      if (rest().peek() != ']') expect(",");
    }
    return attributes;
  }

  // Up to and including `}`, or else to the end.
  void read_rows(bool is_bare = false) {
    for (pass_on_comments_before_arc(); is_bare ? !text_.empty() : !text_.accept("}"); pass_on_comments_before_arc()) {
      for (read_arc(); rest().peek() == ','; read_arc()) {
        expect(",");
        pass_on_comments_before_arc();
      }
      expect(";");
      builder_.end_row();
    }
  }

  [[nodiscard]] msc::InstanceId entity(const text::Cursor& name) const {
    const msc::InstanceId instance = builder_.find(name.text());
    if (!instance.valid()) name.fail("no entity of this name is declared");
    return instance;
  }

  void read_arc() {
    const Position position = rest().position();
    if (text_.accept("|||")) return static_cast<void>(read_attributes());
    if (text_.accept("...")) return builder_.mark_pause(read_attributes().label);
    if (text_.accept("---")) return read_divider(position);
    const text::Cursor left = take_word();
    if (rest().accept_any("box abox rbox note")) {
      const msc::InstanceId other = entity(take_word());
      const text::Cursor label = read_attributes().label;
      builder_.note(entity(left) == other ? other : msc::InstanceId(), {label});
    } else if (!read_block(position)) {
      read_message(left);
    }
  }

  void read_divider(Position position) {
    text::Cursor label = read_attributes().label;
    if (builder_.has_operands()) return builder_.next_operand(label, position);
    builder_.caption();
    if (label.accept_any("if else alt opt loop") && !std::exchange(has_warned_, true)) {
      builder_.warn(
          position,
          "a divider is only a caption, so what it parts is read as one sequence; `a alt b { }` makes alternatives");
    }
  }

  bool read_block(Position position) {
    using Block = Builder::Block;
    std::optional<Block> block;
    for (const auto& [words, kind] :
         std::initializer_list<std::pair<std::string_view, Block>>{{"alt opt", Block::alt},
                                                                   {"par", Block::par},
                                                                   {"loop", Block::loop},
                                                                   {"break exc", Block::leave},
                                                                   {"seq critical assert", Block::plain}}) {
      if (!block && text_.accept_any(words)) block = kind;
    }
    if (!block && text_.accept_any("strict neg ignore consider ref else")) {
      builder_.obstruct({Doubt::inline_expression, position});
      block = Block::plain;
    }
    if (!block) return false;
    static_cast<void>(entity(take_word()));
    builder_.open(*block, read_attributes().label, position);
    expect("{");
    read_rows();
    builder_.close(position);
    return true;
  }

  std::string_view take_shaft() {
    for (const std::string_view shaft : {"<<=>>", "<<>>", "<<=", "=>>", "<->", "<=>", "<:>", "->", "<-", "=>", "<=",
                                         ">>",    "<<",   ":>",  "<:",  "-x",  "x-",  "--",  "==", "..", "::"}) {
      if (!text::same_letters(text_.text().substr(0, shaft.size()), shaft)) continue;
      text_.take(shaft.size());
      return shaft;
    }
    fail_expecting("an arrow such as `->`, or `box`");
  }

  void read_message(const text::Cursor& left) {
    const std::string_view shaft = take_shaft();
    const text::Cursor right = take_word();
    const auto [label, rows_skipped] = read_attributes();
    const bool points_left = shaft.front() == '<' || shaft.front() == 'x';
    const bool points_right = shaft.back() == '>' || shaft.back() == 'x';
    if (!points_left && !points_right) {
      builder_.forget_last();
      return builder_.warn(left.position(), "a line without a direction is no message");
    }
    const msc::InstanceId from = entity(points_right ? left : right);
    const text::Cursor& target = points_right ? right : left;
    std::vector<msc::InstanceId> receivers = target.text() == "*" ? entities_ : std::vector{entity(target)};
    if (target.text() == "*") std::erase(receivers, from);
    if (receivers.empty()) return builder_.forget_last();
    builder_.add_to_row({.from = from,
                         .to = receivers.front(),
                         .label = label.text(),
                         .position = left.position(),
                         .is_lost = shaft.find('x') != std::string_view::npos,
                         .is_mutual = points_left && points_right,
                         .also_to = {receivers.begin() + 1, receivers.end()},
                         .rows_skipped = rows_skipped});
  }

  text::Cursor text_;
  Builder& builder_;
  std::vector<text::Cursor> comments_;
  std::vector<msc::InstanceId> entities_;
  std::uint32_t last_line_ = 0;  // of the newest `;`, `,` or the like
  bool has_warned_ = false;
};

}  // namespace

void read_mscgen(const text::Cursor& text, Builder& builder) { MscgenReader(text, builder).read(false); }

void read_mscgen_body(const text::Cursor& text, Builder& builder) {
  MscgenReader(text, builder).read(!looks_like_mscgen(text.text()));
}

}  // namespace sequence

bool looks_like_mscgen(std::string_view text) {
  text::Cursor cursor = text::Cursor::whole(text);
  return cursor.skip_comments(sequence::kMscgenComments).accept_any("msc xu") &&
         cursor.skip_comments(sequence::kMscgenComments).peek() == '{';
}

msg::Document read_mscgen(text::Input input, const text::Defines& defines) {
  return sequence::Builder::build(
      input, defines, [&](sequence::Builder& builder) { sequence::read_mscgen(text::Cursor::whole(input), builder); });
}

}  // namespace taut::read
