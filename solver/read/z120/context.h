// What the parts of the Z.120 reader share: the text, the document so far, and the phrases that occur everywhere.
#pragma once

#include <map>
#include <unordered_map>

#include "msg/building/document.h"
#include "text/constants.h"

namespace taut::read::z120 {

// A name in the text, with its place.
struct Mention {
  std::string_view name;
  Position position;
};

// `time`, `top` or `bottom` on a reference. A duration names no other reference.
struct ReferenceClause {
  WrittenId written;
  msg::Graph::End end = msg::Graph::End::top;
  Mention other{};
  msg::Graph::End other_end = msg::Graph::End::bottom;
};

class Context {
 public:
  // Counts one level of nesting while it lives, and refuses too many.
  class Level {
   public:
    explicit Level(Context& context);
    ~Level() { --context_.depth_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    Context& context_;
  };

  Context(std::string_view text, const text::Defines& defines)
      : scanner(text, text::Scanner::Style::statements), constants(defines) {}

  Mention mention(std::string_view what) {
    const Position position = scanner.position();
    return {scanner.word(what), position};
  }
  msc::InstanceId instance(std::string_view name);
  msc::TimerId timer(msc::InstanceId instance, const std::string& name);
  Written& written(WrittenId id) { return document.declarations.written[id]; }
  WrittenId keep(Written written);

  // Reads `[comment '...'] ;`.
  void end_statement();
  // Skips free-form text, and the `;` after it.
  void skip_statement();

  [[nodiscard]] bool sees_timing() const;
  // A set, a measurement, or a set that is also measured.
  WrittenId read_timing(Position start, std::string name, bool is_required);
  [[nodiscard]] bool sees_clause() const;
  // Reads any run of `time`, `top` and `bottom` clauses, each with its `;`, and with `require` before it or not.
  void read_clauses(std::string_view owner, std::vector<ReferenceClause>& clauses);
  // `<least,most>` after `loop`, if it is there.
  msg::Repetition read_repetition();

  // A diagram's name, or an expression over names with `seq`, `alt`, `par`, `opt` and `loop`.
  msg::DiagramId read_expression();
  msg::DiagramId read_operand();
  // The diagrams that were added since a mark can be dropped again, if nothing refers to them.
  using Mark = std::pair<std::size_t, std::size_t>;
  [[nodiscard]] Mark mark() const { return {document.diagrams.size(), references_.size()}; }
  void forget_since(Mark mark) {
    document.diagrams.resize(mark.first);
    references_.resize(mark.second);
  }
  // Points each reference at the diagram of that name.
  void resolve_references();

  text::Scanner scanner;
  text::Constants constants;
  msg::Document document;

 private:
  msg::DiagramId read_operands(std::size_t strength);
  msg::Graph::End read_end();

  std::unordered_map<std::string_view, msc::InstanceId> instances_;
  std::map<std::pair<std::uint32_t, std::string>, msc::TimerId> timers_;
  std::vector<std::pair<msg::DiagramId, std::string_view>> references_;
  unsigned depth_ = 0;
};

// Each reads the body of an `msc`, up to its `endmsc`.
msg::DiagramId read_chart(Context& context, Mention name, const std::vector<msc::InstanceId>& declared);
msg::DiagramId read_graph(Context& context, Mention name);
msg::DiagramId read_old_graph(Context& context, Mention name);

}  // namespace taut::read::z120
