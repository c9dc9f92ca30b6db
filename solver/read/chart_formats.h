// The formats that hold charts and graphs, each listed once.
#pragma once

#include <filesystem>
#include <ranges>

#include "read/diagrams.h"
#include "read/z120.h"
#include "text/cursor.h"

namespace taut::read {

inline msg::Document read_either_msc(text::Input input, const text::Defines& defines) {
  return looks_like_mscgen(input.text) ? read_mscgen(input, defines) : read_z120(input, defines);
}

struct ChartFormat {
  std::string_view title;
  std::string_view suffixes;  // without dots, and with a space between two
  msg::Document (*read)(text::Input input, const text::Defines& defines);
  bool is_document = false;  // most such files hold no problem
};

inline constexpr auto kChartFormats = std::to_array<ChartFormat>({
    {"Message Sequence Charts in Z.120", "mpr z120", read_z120},
    {"Z.120 or mscgen", "msc", read_either_msc},
    {"mscgen and xu", "mscgen xu", read_mscgen},
    {"PlantUML", "puml plantuml pu wsd", read_plantuml},
    {"Mermaid", "mmd mermaid", read_mermaid},
    {"diagrams in Markdown", "md markdown", read_markdown, true},
    {"diagrams in MDX", "mdx", read_mdx, true},
    {"diagrams in AsciiDoc", "adoc asciidoc", read_asciidoc, true},
    {"diagrams in reStructuredText", "rst", read_restructured_text, true},
    {"diagrams in Doxygen comments", "h hh hpp hxx c cc cpp cxx cs java dox", read_doxygen, true},
});

// The chosen suffix or, if that is empty, the name's: in lower case, and without its dot.
inline std::string suffix_of(const std::filesystem::path& name, std::string_view chosen) {
  const std::string suffix = text::lower_case(chosen.empty() ? name.extension().string() : std::string(chosen));
  return suffix.substr(suffix.starts_with('.') ? 1 : 0);
}

inline bool is_among(std::string_view suffixes, std::string_view suffix) {
  return std::ranges::any_of(std::views::split(suffixes, ' '),
                             [&](const auto& own) { return std::ranges::equal(own, suffix); });
}

}  // namespace taut::read
