// HMSCs, in the spelling of 2000 and in that of 1996.
#include <fmt/format.h>

#include "read/z120/context.h"
#include "read/z120/references.h"

namespace taut::read::z120 {
namespace {

class GraphReader {
 public:
  explicit GraphReader(Context& context) : context_(context), scanner_(context.scanner) {}

  msg::Graph read() && {
    const Position start = scanner_.position();
    bool has_initial = false;
    while (!scanner_.sees("endmsc")) {
      if (scanner_.peek_after_word() != ':' && scanner_.accept("text")) {
        context_.skip_statement();
      } else if (scanner_.peek_after_word() != ':' && scanner_.accept("initial")) {
        has_initial = true;
        read_connect(msg::Graph::kInitial);
      } else {
        read_node(add_node());
      }
    }
    if (!has_initial) throw InputError(start, "this graph has no `initial` node");
    return finish();
  }

  // After `expr`.
  msg::Graph read_old() && {
    read_labels(msg::Graph::kInitial, "alt");
    context_.end_statement();
    while (!scanner_.sees("endmsc") && !scanner_.sees("endexpr")) {
      if (scanner_.peek_after_word() != ':' && scanner_.accept("text")) {
        context_.skip_statement();
      } else {
        read_old_node(add_node());
      }
    }
    return finish();
  }

 private:
  msg::NodeId add_node() {
    const text::Token label = scanner_.name("the label of a node, or `endmsc`");
    scanner_.expect(':');
    const msg::NodeId id = graph_.add({std::string(label.text), label.position});
    if (!labels_.emplace(label.text, id).second) {
      throw InputError(label.position, fmt::format("this graph has two nodes named {}", label.text));
    }
    return id;
  }

  void read_labels(msg::NodeId from, std::string_view separator) {
    for (bool more = true; more; more = separator.empty() ? scanner_.accept(',') : scanner_.accept(separator)) {
      edges_.emplace_back(from, scanner_.name("the label of a node"));
    }
  }

  void skip_comment() {
    if (!scanner_.accept("comment")) return;
    while (scanner_.peek() == '\'') scanner_.skip_item();
  }

  void read_connect(msg::NodeId from) {
    skip_comment();
    scanner_.expect("connect");
    read_labels(from, "");
    context_.end_statement();
  }

  void skip_condition(std::string_view until) {
    while (!scanner_.sees(until) && !context_.sees_clause()) {
      if (scanner_.peek() == ';' && until == "connect") return;
      if (scanner_.peek() == ';') scanner_.fail_expecting(fmt::format("`{}`", until));
      scanner_.skip_item();
    }
  }

  void read_clauses(msg::NodeId id) {
    std::vector<ReferenceClause> clauses;
    context_.read_clauses(graph_.nodes[id].name, clauses);
    for (const ReferenceClause& clause : clauses) clauses_.emplace_back(id, clause);
  }

  void read_node(msg::NodeId id) {
    if (scanner_.accept("final")) {
      graph_.nodes[id].is_final = true;
      context_.end_statement();
      return;
    }
    if (scanner_.accept("reference")) graph_.nodes[id].target = read_reference_expression(context_);
    if (scanner_.accept("condition")) skip_condition("connect");
    skip_comment();
    const bool has_ended = context_.sees_clause() || scanner_.accept(';');
    read_clauses(id);
    if (!has_ended || (scanner_.sees("connect") && scanner_.peek_after_word() != ':')) return read_connect(id);
    context_.document.warnings.push_back({graph_.nodes[id].position, "this node is not final, and leads nowhere"});
  }

  void read_old_node(msg::NodeId id) {
    if (scanner_.accept("end")) {
      graph_.nodes[id].is_final = true;
      context_.end_statement();
      return;
    }
    if (scanner_.accept("condition")) {
      skip_condition("seq");
    } else if (scanner_.sees("expr")) {
      graph_.nodes[id].target = read_parallel();
    } else if (scanner_.accept('(')) {
      graph_.nodes[id].target = scanner_.sees("expr") ? read_parallel() : read_reference_expression(context_);
      scanner_.expect(')');
    } else if (!scanner_.accept("connect")) {
      graph_.nodes[id].target = read_reference_operand(context_);
    }
    read_clauses(id);
    scanner_.expect("seq");
    const bool bracketed = scanner_.accept('(');
    read_labels(id, "alt");
    if (bracketed) scanner_.expect(')');
    context_.end_statement();
  }

  msg::DiagramId read_parallel() {
    const text::Level level = context_.nest();
    const Position start = scanner_.position();
    msg::Parallel parallel;
    for (bool more = true; more; more = scanner_.accept("par")) {
      scanner_.expect("expr");
      msg::Graph operand = GraphReader(context_).read_old();
      parallel.operands.push_back(context_.document.add({"", start, std::move(operand)}));
      scanner_.expect("endexpr");
    }
    return parallel.operands.size() == 1 ? parallel.operands.front()
                                         : context_.document.add({"", start, std::move(parallel)});
  }

  [[nodiscard]] msg::NodeId find(text::Token label) const {
    const auto found = labels_.find(label.text);
    if (found == labels_.end())
      throw InputError(label.position, fmt::format("this graph has no node named {}", label.text));
    return found->second;
  }

  msg::Graph finish() {
    for (const auto& [from, label] : edges_) graph_.nodes[from].next.push_back(find(label));
    for (const auto& [node, clause] : clauses_) {
      const msg::NodeId other = clause.other.text.empty() ? node : find(clause.other);
      graph_.clauses.push_back({clause.written, node, clause.end, other, clause.other_end});
      // A timed node without a chart stands for one without events.
      for (const msg::NodeId id : {node, other}) {
        msg::Graph::Node& timed = graph_.nodes[id];
        if (!timed.target.valid()) timed.target = context_.document.add({"", timed.position, msc::Chart{}});
      }
    }
    return std::move(graph_);
  }

  Context& context_;
  text::Scanner& scanner_;
  msg::Graph graph_;
  std::unordered_map<std::string_view, msg::NodeId> labels_;
  std::vector<std::pair<msg::NodeId, text::Token>> edges_;
  std::vector<std::pair<msg::NodeId, ReferenceClause>> clauses_;
};

}  // namespace

msg::DiagramId read_graph(Context& context, text::Token name) {
  msg::Graph graph = GraphReader(context).read();
  return context.document.add({std::string(name.text), name.position, std::move(graph)});
}

msg::DiagramId read_old_graph(Context& context, text::Token name) {
  context.scanner.expect("expr");
  msg::Graph graph = GraphReader(context).read_old();
  return context.document.add({std::string(name.text), name.position, std::move(graph)});
}

}  // namespace taut::read::z120
