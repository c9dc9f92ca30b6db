// Draws a text, and looks at the picture.
#pragma once

#include <pugixml.hpp>

#include "support/answers.h"

namespace taut::test {

constexpr const char* kRed = "#d11f1f";
constexpr const char* kGrey = "#808080";
constexpr const char* kPurple = "#8a2fc2";

inline std::string drawn(const std::string& text, run::Request request = {}) {
  request.action = "draw";
  const write::Report report = ask(text, std::move(request));
  EXPECT_EQ(report.answer.verdict, Verdict::holds) << write::to_diagnostics(report) << report.answer.reason;
  return report.exported;
}

inline Strings texts_in(const std::string& svg, const std::string& colour = "") {
  pugi::xml_document document;
  EXPECT_TRUE(document.load_string(svg.c_str()));
  Strings texts;
  for (const pugi::xpath_node& found : document.select_nodes("//text")) {
    if (colour.empty() || found.node().attribute("fill").value() == colour)
      texts.emplace_back(found.node().text().get());
  }
  return texts;
}

// Each text lies on a white patch of its own size.
inline void expect_no_overlap(const std::string& svg, std::size_t fewest) {
  pugi::xml_document document;
  document.load_string(svg.c_str());
  const pugi::xpath_node_set patches = document.select_nodes("/svg/g[last()]//rect[@height=13]");
  ASSERT_GT(patches.size(), fewest);
  const auto at = [&](std::size_t index, const char* name) { return patches[index].node().attribute(name).as_int(); };
  for (std::size_t a = 0; a < patches.size(); ++a) {
    for (std::size_t b = 0; b < a; ++b) {
      ASSERT_TRUE(std::abs(at(a, "y") - at(b, "y")) >= 13 || at(a, "x") >= at(b, "x") + at(b, "width") ||
                  at(b, "x") >= at(a, "x") + at(a, "width"))
          << patches[a].node().next_sibling().text().get() << " and " << patches[b].node().next_sibling().text().get();
    }
  }
}

}  // namespace taut::test
