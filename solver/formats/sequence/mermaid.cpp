// Mermaid's `sequenceDiagram`.
#include "formats/diagrams.h"
#include "formats/sequence/builder.h"

namespace taut {
namespace sequence {
namespace {

// A `;` ends a statement, unless it ends a character's code such as `#59;`.
std::size_t statement_length(std::string_view line) {
  bool is_in_code = false;
  for (std::size_t index = 0; index < line.size(); ++index) {
    if ((line[index] == ';' && !is_in_code) || line.substr(index).starts_with("%%")) return index;
    is_in_code = line[index] == '#' || line[index] == '&' || (is_in_code && is_name_character(line[index]));
  }
  return line.size();
}

class MermaidReader {
 public:
  MermaidReader(std::string_view text, const Defines& defines) : lines_(split_lines(text)), builder_(text, defines) {}

  Document read() && {
    while (next_ < lines_.size()) read_line(Cursor(lines_[next_++]));
    if (!has_begun_) throw InputError({1, 1}, "the file has no `sequenceDiagram`");
    builder_.end_chart();
    return std::move(builder_).finish();
  }

 private:
  void skip_past(std::string_view closing, const Cursor& rest) {
    for (std::string_view text = rest.text(); text.find(closing) == std::string_view::npos;
         text = lines_[next_++].text) {
      if (next_ == lines_.size()) rest.fail("this is never closed");
    }
  }

  void read_line(Cursor line) {
    if (line.accept("```")) return;
    if (!has_begun_ && line.accept("---")) return skip_past("---", line);
    if (line.accept("%%{")) return skip_past("}%%", line);
    while (!line.empty()) {
      if (line.accept("%%")) return builder_.comment(line);
      if (!line.accept(";")) read_statement(line.take(statement_length(line.text())));
    }
  }

  void read_statement(Cursor text) {
    const Position position = text.position();
    if (!has_begun_) {
      if (!text.accept_word("sequencediagram")) text.fail_expecting("`sequenceDiagram`");
      has_begun_ = true;
      return builder_.begin_chart(position);
    }
    // A participant may be named like a keyword.
    Cursor ahead = text;
    ahead.take_name();
    if (ahead.peek() == '-' && ahead.text().find(':') != std::string_view::npos) return read_message(text);
    if (!read_block(text) && !read_decoration(text)) read_message(text);
  }

  bool read_block(Cursor& text) {
    using Block = Builder::Block;
    const Position position = text.position();
    for (const auto& [words, block] :
         std::initializer_list<std::pair<std::string_view, Block>>{{"alt opt", Block::alt},
                                                                   {"critical", Block::critical},
                                                                   {"par par_over", Block::par},
                                                                   {"loop", Block::loop},
                                                                   {"break", Block::leave},
                                                                   {"rect box", Block::plain}}) {
      if (!text.accept_any(words)) continue;
      builder_.open(block, text, position);
      return true;
    }
    if (text.accept_any("else and option")) {
      builder_.next_operand(position);
    } else if (text.accept_word("end")) {
      builder_.close(position);
    } else {
      return false;
    }
    return true;
  }

  bool read_decoration(Cursor& text) {
    text.accept_word("create");
    if (text.accept_any("participant actor")) {
      const std::string folded = lower_case(text.text());
      const Cursor name = text.take(std::min({folded.find(" as "), folded.find("\tas "), folded.find("@{")}));
      if (text.accept("@{")) text.take(text.text().find('}') + 1);
      builder_.party(name.text(), name.position(), text.accept_word("as") ? text.text() : "");
    } else if (text.accept_word("note")) {
      if (!text.accept_word("over") && !(text.accept_any("left right") && text.accept_word("of")))
        text.fail_expecting("`over`, `left of` or `right of`");
      const Cursor name = text.take_until(",:");
      const InstanceId instance = builder_.party(name.text(), name.position());
      if (text.accept(":")) builder_.note(instance, text);
    } else if (text.accept_word("accdescr")) {
      if (text.accept("{")) skip_past("}", text);
    } else {
      return text.accept_any("activate deactivate destroy autonumber title acctitle link links properties details");
    }
    return true;
  }

  void read_message(Cursor text) {
    const Position position = text.position();
    const std::string_view head = text.text().substr(0, text.text().find(':'));
    std::size_t arrow = std::min({head.find("<<-"), head.find("->"), head.find("-)")});
    if (arrow == std::string_view::npos) arrow = lower_case(head).find("-x");
    if (arrow == std::string_view::npos) text.fail_expecting("a message, a note or a block");
    if (arrow > 0 && head[arrow - 1] == '-') --arrow;
    const InstanceId from = builder_.party(text.take(arrow).text(), position);
    const bool is_mutual = text.accept("<<");
    if (!text.accept("--")) text.accept("-");
    const bool is_lost = text.accept("x") || text.accept("X");
    if (!is_lost && !text.accept(">>") && !text.accept(">") && !text.accept(")"))
      text.fail_expecting("the head of an arrow");
    if (!text.accept("+")) text.accept("-");
    const Cursor name = text.take_until(":");
    text.accept(":");
    const Builder::Arrow message{from, builder_.party(name.text(), name.position()), text.text(), position, is_lost};
    is_mutual ? builder_.crossing_messages(message) : builder_.message(message);
  }

  std::vector<SourceLine> lines_;
  Builder builder_;
  std::size_t next_ = 0;
  bool has_begun_ = false;
};

}  // namespace
}  // namespace sequence

Document read_mermaid(std::string_view text, const Defines& defines) {
  return sequence::MermaidReader(text, defines).read();
}

}  // namespace taut
