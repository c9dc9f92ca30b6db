// What a reader took from a sequence diagram, on one line.
#pragma once

#include <fmt/format.h>

#include "read/sequence/readers.h"
#include "write/reasons.h"

namespace taut::test {

using DiagramReader = void (*)(const text::Cursor&, read::sequence::Builder&);

inline std::string outline_of(const msg::Sketch& sketch, msg::ScopeId scope, const msc::Declarations& declarations) {
  std::map<std::uint32_t, std::string> items;  // by step
  for (std::size_t id = 0; id < sketch.scopes.size(); ++id) {
    const msc::Event& event = sketch.chart.events[id];
    if (sketch.scopes[id] != scope) continue;
    const std::string& party = declarations.instances[event.instance];
    text::Cursor name(event.name, {});
    name.take_name();
    const std::string label(name.take_name());
    items[event.step] = event.timer.valid()
                            ? fmt::format("{}:{}", party, event.name)
                            : fmt::format("{}{}{}", party, event.kind == msc::Event::Kind::send ? "!" : "?", label);
  }
  for (const msg::Sketch::Frame& frame : sketch.frames) {
    if (frame.scope != scope || frame.entries.empty()) continue;
    std::vector<std::string> operands;
    for (const msg::ScopeId operand : frame.operands) operands.push_back(outline_of(sketch, operand, declarations));
    constexpr std::array kNames{"alt", "par", "seq", "opt", "loop", "exc", "ref", "break"};
    items[frame.entries.front().step] =
        fmt::format("{}({})", kNames.at(static_cast<std::size_t>(frame.op)), fmt::join(operands, " | "));
  }
  std::string text;
  for (const auto& [step, item] : items) text += (text.empty() ? "" : " ") + item;
  return text;
}

// Such as `A!ask B?ask opt(B!reply A?reply A:stop T1)`, with ` ; ` between diagrams. A label is cut to its
// first word. Throws InputError.
inline std::string outline(DiagramReader read, std::string_view text) {
  read::sequence::Builder builder(text, {});
  read(text::Cursor::whole(text), builder);
  std::vector<std::string> charts;
  for (const read::sequence::Draft& draft : builder.drafts()) {
    charts.push_back(draft.sketch.obstacle ? "unknown: " + write::words_of({draft.sketch.obstacle->doubt})
                                           : outline_of(draft.sketch, msg::Sketch::kWhole, builder.declarations()));
  }
  return fmt::format("{}", fmt::join(charts, " ; "));
}

}  // namespace taut::test
