#include "read/z120/references.h"

#include "text/expression_parser.h"

namespace taut::read::z120 {
namespace {

enum class Composition : std::uint8_t { choice, parallel, sequence };

constexpr auto kCompositions =
    std::to_array<text::Operator<Composition>>({{"alt", text::Fixity::flat, 0, Composition::choice},
                                                {"par", text::Fixity::flat, 1, Composition::parallel},
                                                {"seq", text::Fixity::flat, 2, Composition::sequence}});

class ReferenceReader final : public text::ExpressionParser<msg::DiagramId, Composition> {
 public:
  explicit ReferenceReader(Context& context) : ExpressionParser(context.scanner, kCompositions), context_(context) {}

 private:
  msg::DiagramId read_operand() override { return read_reference_operand(context_); }

  msg::DiagramId read_infix(const Use& use, msg::DiagramId left) override {
    const std::vector<msg::DiagramId> parts = read_row(use, left);
    msg::Document& document = context_.document;
    if (use.meaning == Composition::parallel) return document.add({"", use.start, msg::Parallel{parts}});
    return use.meaning == Composition::choice ? document.add_choice(parts, use.start)
                                              : document.add_sequence(parts, use.start);
  }

  Context& context_;
};

}  // namespace

msg::DiagramId read_reference_expression(Context& context) { return ReferenceReader(context).read_expression(); }

msg::DiagramId read_reference_operand(Context& context) {
  const text::Level level = context.nest();
  text::Scanner& scanner = context.scanner;
  msg::Document& document = context.document;
  const Position start = scanner.position();
  const auto behind_obstacle = [&](Doubt doubt, msg::DiagramId operand) {
    return document.add_sequence({document.add({"", start, msg::Obstacle{{doubt}}}), operand}, start);
  };
  if (scanner.accept('(')) {
    const msg::DiagramId inner = read_reference_expression(context);
    scanner.expect(')');
    return inner;
  }
  if (scanner.accept("opt")) return document.add_repetition(read_reference_operand(context), {0, 1}, start);
  if (scanner.accept("loop")) {
    const msg::Repetition repetition = context.read_repetition();
    return document.add_repetition(read_reference_operand(context), repetition, start);
  }
  if (scanner.accept("exc")) return behind_obstacle(Doubt::exception_in_reference, read_reference_operand(context));
  const std::string_view name = scanner.word("the name of a chart");
  const msg::DiagramId stand_in = document.add({"", start, msc::Chart{}});
  context.references.emplace_back(stand_in, name);
  if (scanner.peek() != '(') return stand_in;
  scanner.skip_item();
  return behind_obstacle(Doubt::reference_parameters, stand_in);
}

void resolve_references(Context& context) {
  msg::Document& document = context.document;
  std::unordered_multimap<std::string_view, msg::DiagramId> named;
  for (std::size_t id = 0; id < document.diagrams.size(); ++id) {
    if (!document.diagrams[id].name.empty()) named.emplace(document.diagrams[id].name, id);
  }
  std::vector<msg::DiagramId> meant(document.diagrams.size());
  for (const auto& [stand_in, name] : context.references) {
    const auto [first, last] = named.equal_range(name);
    if (first != last && std::next(first) == last) {
      meant[stand_in] = first->second;
    } else if (first != last || !text::same_letters(name, "empty")) {
      document.diagrams[stand_in].body =
          msg::Obstacle{{first == last ? Doubt::no_such_chart : Doubt::several_such_charts, {}, std::string(name)}};
    }
  }
  // The stand-ins that are no longer needed go, so that none becomes a root.
  std::vector<msg::DiagramId> renumbered(meant.size());
  std::vector<msg::Diagram> kept;
  kept.reserve(meant.size() - std::ranges::count_if(meant, &msg::DiagramId::valid));
  for (std::size_t id = 0; id < meant.size(); ++id) {
    if (meant[id].valid()) continue;
    renumbered[id] = msg::DiagramId(kept.size());
    kept.push_back(std::move(document.diagrams[id]));
  }
  const auto redirect = [&](msg::DiagramId& id) {
    if (id.valid()) id = renumbered[meant[id].valid() ? meant[id] : id];
  };
  for (msg::Diagram& diagram : kept) {
    if (auto* parallel = std::get_if<msg::Parallel>(&diagram.body)) std::ranges::for_each(parallel->operands, redirect);
    if (auto* graph = std::get_if<msg::Graph>(&diagram.body)) {
      for (msg::Graph::Node& node : graph->nodes) redirect(node.target);
    }
  }
  document.diagrams = std::move(kept);
}

}  // namespace taut::read::z120
