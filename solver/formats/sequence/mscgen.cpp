// mscgen, with the inline expressions of its dialect xu.
#include "formats/diagrams.h"
#include "formats/sequence/builder.h"

namespace taut {
namespace sequence {
namespace {

Cursor& skip_to_token(Cursor& text, std::vector<Cursor>* comments = nullptr) {
  return text.skip_comments({"#", "//"}, comments);
}

class MscgenReader {
 public:
  MscgenReader(std::string_view text, const Defines& defines) : text_(Cursor::whole(text)), builder_(text, defines) {}

  Document read() && {
    builder_.begin_chart(rest().position());
    if (!text_.accept_any("msc xu")) text_.fail_expecting("`msc`");
    expect("{");
    while (sees_option()) {
      take_word();
      expect("=");
      take_word();
      if (!rest().accept(",")) expect(";");
    }
    for (bool more = true; more; more = rest().accept(",")) {
      const Cursor name = take_word();
      entities_.push_back(builder_.party(name.text(), name.position(), read_attributes().label.text()));
    }
    expect(";");
    read_rows();
    if (!rest().empty()) text_.fail_expecting("the end of the file");
    pass_on_comments();
    builder_.end_chart();
    return std::move(builder_).finish();
  }

 private:
  struct Attributes {
    Cursor label;
    std::size_t rows_skipped = 0;
  };

  Cursor& rest() { return skip_to_token(text_, &comments_); }
  // A comment is about the arc before it, so it waits until that is read.
  void pass_on_comments() {
    for (const Cursor& comment : std::exchange(comments_, {})) builder_.comment(comment);
  }
  void expect(std::string_view symbol) {
    if (!rest().accept(symbol)) text_.fail_expecting("`" + std::string(symbol) + "`");
  }

  Cursor take_word() {
    if (rest().peek() == '"') return text_.take_quoted();
    const Position position = text_.position();
    const bool is_number = text_.peek() >= '0' && text_.peek() <= '9';
    const Cursor word({text_.peek() == '*' ? text_.take(1).text() : text_.take_name(is_number ? "." : ""), position});
    if (word.empty()) text_.fail_expecting("a name");
    return word;
  }

  bool sees_option() {
    Cursor ahead = rest();
    ahead.take_name();
    return skip_to_token(ahead).peek() == '=';
  }

  Attributes read_attributes() {
    Attributes attributes{rest().take(0)};
    if (!text_.accept("[")) return attributes;
    while (!rest().accept("]")) {
      const Cursor name = take_word();
      expect("=");
      const Cursor value = take_word();
      if (same_letters(name.text(), "label")) attributes.label = value;
      if (same_letters(name.text(), "arcskip")) {
        const std::optional<Time> rows =
            value.text().find_first_not_of("0123456789") == std::string_view::npos ? parse_time(value.text()) : 0;
        if (!rows) value.fail("this number is too large");
        attributes.rows_skipped = static_cast<std::size_t>(*rows / power_of_ten(kTimeDigits));
      }
      if (rest().peek() != ']') expect(",");
    }
    return attributes;
  }

  // Up to and including `}`.
  void read_rows() {
    for (rest(), pass_on_comments(); !text_.accept("}"); rest(), pass_on_comments()) {
      for (bool more = true; more; more = rest().accept(",")) {
        pass_on_comments();
        read_arc();
      }
      expect(";");
      deliver(++row_);
    }
    deliver(SIZE_MAX);
  }

  // The messages that arrive above the row after this one.
  void deliver(std::size_t row) {
    for (; !under_way_.empty() && under_way_.begin()->first <= row; under_way_.erase(under_way_.begin()))
      builder_.receive(under_way_.begin()->second.first, under_way_.begin()->second.second);
  }

  [[nodiscard]] InstanceId entity(const Cursor& name) const {
    const InstanceId instance = builder_.find(name.text());
    if (!instance.valid()) name.fail("no entity of this name is declared");
    return instance;
  }

  void read_arc() {
    const Position position = rest().position();
    if (text_.accept("|||")) return static_cast<void>(read_attributes());
    if (text_.accept("...")) return builder_.pause(read_attributes().label);
    if (text_.accept("---")) return read_divider(position);
    const Cursor left = take_word();
    if (rest().accept_any("box abox rbox note")) {
      const InstanceId other = entity(take_word());
      const Cursor label = read_attributes().label;
      if (entity(left) == other) builder_.note(other, label);
    } else if (!read_block(position)) {
      read_message(left);
    }
  }

  void read_divider(Position position) {
    Cursor label = read_attributes().label;
    if (builder_.has_operands()) {
      deliver(SIZE_MAX);
      builder_.next_operand(position);
    } else if (label.accept_any("if else alt opt loop") && !std::exchange(has_warned_, true)) {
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
      builder_.obstruct(position, "this kind of inline expression has no meaning here");
      block = Block::plain;
    }
    if (!block) return false;
    static_cast<void>(entity(take_word()));
    deliver(SIZE_MAX);
    builder_.open(*block, read_attributes().label, position);
    expect("{");
    read_rows();
    builder_.close(position);
    return true;
  }

  void read_message(const Cursor& left) {
    const bool is_lost_left = text_.accept("x-") || text_.accept("X-");
    const bool is_lost = is_lost_left || text_.accept("-x") || text_.accept("-X");
    const std::string_view shaft = is_lost ? "" : text_.take(text_.text().find_first_not_of("<>=-:.")).text();
    if (!is_lost && shaft.size() < 2) text_.fail_expecting("an arrow such as `->`, or `box`");
    const Cursor right = take_word();
    const auto [label, rows_skipped] = read_attributes();
    const bool points_left = is_lost_left || shaft.starts_with('<');
    const bool points_right = (is_lost && !is_lost_left) || shaft.ends_with('>');
    if (!points_left && !points_right)
      return builder_.warn(left.position(), "a line without a direction is no message");
    const InstanceId from = entity(points_right ? left : right);
    const Cursor& target = points_right ? right : left;
    for (const InstanceId to : target.text() == "*" ? entities_ : std::vector{entity(target)}) {
      if (target.text() == "*" && to == from) continue;
      const Builder::Arrow arrow{from, to, label.text(), left.position(), is_lost};
      if (points_left && points_right) {
        builder_.crossing_messages(arrow);
      } else if (rows_skipped == 0) {
        builder_.message(arrow);
      } else {
        under_way_.emplace(row_ + 1 + rows_skipped, std::pair(arrow, builder_.send(arrow)));
      }
    }
  }

  Cursor text_;
  Builder builder_;
  std::vector<Cursor> comments_;
  std::vector<InstanceId> entities_;
  std::multimap<std::size_t, std::pair<Builder::Arrow, EventId>> under_way_;
  std::size_t row_ = 0;
  bool has_warned_ = false;
};

}  // namespace
}  // namespace sequence

bool looks_like_mscgen(std::string_view text) {
  Cursor cursor = Cursor::whole(text);
  return sequence::skip_to_token(cursor).accept_any("msc xu") && sequence::skip_to_token(cursor).peek() == '{';
}

Document read_mscgen(std::string_view text, const Defines& defines) {
  return sequence::MscgenReader(text, defines).read();
}

}  // namespace taut
