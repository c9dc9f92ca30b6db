#include "read/sequence/other_kinds.h"

#include "read/sequence/plantuml_arrows.h"

namespace taut::read::sequence {
namespace {

using KindByWords = std::pair<std::string_view, std::string_view>;

constexpr std::string_view kClasses = "a class diagram";
constexpr std::string_view kStates = "a state diagram";
constexpr std::string_view kActivities = "an activity diagram";
constexpr std::string_view kComponents = "a diagram of components or use cases";
constexpr std::string_view kAnother = "a diagram of another kind";

std::string_view kind_by_first_word(text::Cursor line, std::span<const KindByWords> kinds) {
  const auto found = std::ranges::find_if(kinds, [&](KindByWords kind) { return line.accept_any(kind.second); });
  return found == kinds.end() ? "" : found->first;
}

bool holds_any(std::string_view text, std::string_view signs) {
  return !text::first_listed(signs, [&](std::string_view own) {
            return text.find(own) != std::string_view::npos;
          }).empty();
}

std::string_view kind_of_statement(const text::Cursor& line) {
  static constexpr auto kKinds = std::to_array<KindByWords>({
      {kClasses, "class abstract interface enum annotation namespace struct protocol exception record"},
      {"an object diagram", "object map json"},
      {kStates, "state"},
      {kActivities, "start stop if while repeat fork switch split detach"},
      {"a timing diagram", "robust concise clock binary analog"},
      {kComponents,
       "component node usecase rectangle cloud frame folder artifact storage agent card file package person "
       "stack hexagon archimate together allowmixing allow_mixing"},
      {kAnother, "salt nwdiag digraph ditaa listsprites listfonts colors version"},
  });
  const std::string_view all = line.text();
  if (all.starts_with('!')) return holds_any(all, "C4_Co C4_De C4_Dy") ? kComponents : "";
  if (parse_arrow(line)) return "";
  if (const std::string_view kind = kind_by_first_word(line, kKinds); !kind.empty()) return kind;
  if (holds_any(all, "[*]")) return kStates;
  if (holds_any(all, "(*)") || (all.starts_with(':') && all.ends_with(';'))) return kActivities;
  const std::string_view head = all.substr(0, all.find(':'));
  if (holds_any(head, "<|- <|. -|> .|> *-- --* o-- --o ||- -|| }o o{ |{")) return kClasses;
  if (all.starts_with('(') || all.starts_with(':') || (all.starts_with('[') && holds_any(head, "]")))
    return kComponents;
  const bool is_link = holds_any(head, "-- .. -up- -down- -left- -right- -u- -d- -l- -r-") && !holds_any(head, "...");
  const bool is_switch = head.ends_with("--") || head.starts_with("==") || head.starts_with('{');
  return all.ends_with(" direction") || all.ends_with('{') || (is_link && !is_switch && !holds_any(head, "--> <--"))
             ? kAnother
             : "";
}

// The lines within these are free text.
bool opens_text(text::Cursor line) {
  if (line.accept("<style")) return !holds_any(line.text(), "</style");
  if (line.accept_any("skinparam sprite")) return line.text().ends_with('{');
  if (line.accept_any("note hnote rnote ref")) return !holds_any(line.text(), ": \"");
  line.accept_any("left right center");
  return line.accept_word("legend") || (line.accept_any("title header footer") && line.empty());
}

}  // namespace

std::string_view other_mermaid_kind(text::Cursor first_line) {
  static constexpr auto kKinds = std::to_array<KindByWords>({
      {"a flowchart", "graph flowchart"},
      {kClasses, "classDiagram"},
      {kStates, "stateDiagram"},
      {"a ZenUML diagram, whose syntax is another", "zenuml"},
      {kAnother,
       "erDiagram journey gantt pie gitGraph mindmap timeline quadrantChart requirementDiagram requirement C4Context "
       "C4Container C4Component C4Dynamic C4Deployment sankey xychart block packet kanban architecture radar treemap "
       "venn ishikawa treeView wardley eventmodeling info"},
  });
  // New kinds come with this ending.
  const bool is_new = text::Cursor(first_line).take_name("-").ends_with("-beta");
  const std::string_view kind = kind_by_first_word(first_line, kKinds);
  return kind.empty() && is_new ? kAnother : kind;
}

std::string_view other_plantuml_kind(std::span<const PlantUmlLine> lines) {
  std::string_view kind;
  bool is_in_text = false;
  for (const auto& [role, text] : lines) {
    if (role != PlantUmlLine::Kind::statement) continue;
    text::Cursor line = text;
    if (is_in_text) {
      is_in_text = !text::same_letters(line.text().substr(0, 3), "end") && !line.accept("}") && !line.accept("</style");
    } else if (line.accept_any("participant activate deactivate autonumber alt opt loop par") &&
               !holds_any(line.text(), "-> --")) {
      return "";
    } else if (opens_text(text)) {
      is_in_text = true;
    } else if ((kind.empty() || kind == kAnother) &&
               !line.accept_any("title header footer caption note hnote rnote ref skinparam group else box")) {
      if (const std::string_view own = kind_of_statement(text); !own.empty()) kind = own;
    }
  }
  return kind;
}

}  // namespace taut::read::sequence
