// Diagrams within documents, and whole folders of them.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/answers.h"
#include "support/sandbox.h"

namespace taut::test {
namespace {

std::string each_line(std::string_view margin, std::string_view lines) {
  std::string text;
  for (const char c : lines) (text.empty() || text.ends_with('\n') ? text += margin : text) += c;
  return text;
}

// Its requirement stands on its fifth line, and fails.
std::string late_reply(std::string_view ask, std::string_view reply, std::string_view sign) {
  return fmt::format(
      "{0}\n{2} taut: label s; delay [1,9]\n{1}\n{2} taut: label e; after [0]; delay [1]; assume time s to e [0,4]\n"
      "{2} taut: require setup: time s to e [0,3]\n",
      ask, reply, sign);
}

struct Embedded {
  std::string file;
  std::string above;
  std::string margin;
  std::string diagram;
  std::string below;
};

std::vector<Embedded> all_embedded() {
  const std::string mermaid = late_reply("sequenceDiagram; a->>b: ask", "b->>a: reply", "%%");
  const std::string plantuml = late_reply("a -> b : ask", "b -> a : reply", "'");
  const std::string mscgen = late_reply("a, b; a => b;", "b => a;", "#");
  return {
      {"quote.md", "```mermaid\npie\n```\n> 1. Step\n>\n>    ~~~ Mermaid title=x\n", ">    ", mermaid, ">    ~~~\n"},
      {"box.md", "!!! note\n    ```plantuml\n", "    ", plantuml, "    ```\n"},
      {"hidden.md", "<!--\n@startuml\n", "", plantuml, "@enduml\n-->\n"},
      {"tabs.mdx", "<Tabs>\n    <Tab>\n      ```mermaid\n", "      ", mermaid, "      ```\n    </Tab>\n</Tabs>\n"},
      {"page.adoc", "[source,text]\n----\n' taut: delay [1]\n----\n[plantuml, call]\n.Call\n....\n", "", plantuml,
       "....\n"},
      {"page.rst", "Title\n=====\n\n.. note::\n\n   .. mermaid::\n      :caption: Call\n\n", "      ", mermaid,
       "\nText.\n"},
      {"block.h", "/**\n * @msc \"Call\"\n", " * ", mscgen, " * @endmsc */\nint call(void);\n"},
      {"lines.cpp", "auto s = \"// @startuml\";\n/// \\startuml\n", "/// ", plantuml, "/// \\enduml\n"}};
}

TEST(Documents, HaveTheirDiagramsCheckedAtTheirOwnPositionsAndWrittenBack) {
  for (const auto& [file, above, margin, diagram, below] : all_embedded()) {
    SCOPED_TRACE(file);
    const Sandbox box;
    std::string text = above;
    text.append(each_line(margin, diagram)).append(below);
    box.write(file, text);
    const std::size_t column = margin.size() + (diagram.find("%%") == std::string::npos ? 9 : 10);

    const Finished checked = box.run("taut check --quiet " + file);
    const Finished tightened = box.run(fmt::format("taut tighten {0} -o new-{0}", file));

    EXPECT_THAT(checked.out + checked.err,
                AllOf(testing::StartsWith(fmt::format("{}:{}:{}: fails: requirements: ", file,
                                                      std::ranges::count(above, '\n') + 5, column)),
                      HasSubstr("setup must be in [0,3]")));
    ASSERT_EQ(tightened.status, 0) << tightened.err;
    text.replace(text.find("[1,9]"), 5, "[1,3]");
    text.replace(text.find("[0,4]"), 5, "[2,4]");
    EXPECT_EQ(box.read("new-" + file), text);
  }
}

TEST(Documents, KeepTheDefaultsOfTheirDiagramsApartAndDropNoTiming) {
  const auto in_markdown = [](const std::string& text) { return run::run_text("page.md", text, {}); };
  const std::string fence = "```mermaid\nsequenceDiagram\n%% taut: const T = 1\n";
  const write::Report two = in_markdown(fence + "%% taut: default delay [T]\na->>b: x\n```\n" + fence +
                                        "a->>b: x\n%% taut: label x; require time x to x [0,5]\n```\n");
  EXPECT_EQ(two.answer.verdict, Verdict::fails);
  EXPECT_EQ(two.counts.at("messages"), "2");
  for (const std::string opening : {"```\nsequenceDiagram", "```mermaid\nflowchart LR"}) {
    const write::Report lost = in_markdown(opening + "\n%% taut: require time a to b [0,1]\n```\n");
    EXPECT_FALSE(lost.has_no_problem);
    EXPECT_THAT(write::to_diagnostics(lost), HasSubstr("page.md:3:1: error: this timing"));
  }
}

class Repository : public testing::Test {
 protected:
  void SetUp() override {
    box.write("docs/README.md", "# Nothing is drawn here\n");
    box.write("docs/classes.puml", "@startuml\n!include gone.iuml\nclass Car {\n  loop\n}\n@enduml\n");
    box.write("docs/good.mmd", "sequenceDiagram\na->>b: x\n");
    box.write("docs/sub/la te.puml", "@startuml\n" + late_reply("a -> b", "b -> a", "'") + "@enduml\n");
    box.write("docs/node_modules/bad.mmd", "nonsense");
  }

  Sandbox box;
};

TEST_F(Repository, IsCheckedWholeAndWhatIsPassedOverIsCounted) {
  const Finished finished = box.run("taut check docs/");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out,
              AllOf(HasSubstr("\ndocs/sub/la te.puml:6:9: "),
                    testing::EndsWith("2 files: 1 holds, 1 fails, 0 refused, 0 unknown; passed over: 1 diagram of "
                                      "another kind, 1 file without a diagram\n")));
  EXPECT_THAT(box.run("taut batch docs/ --out o").out, Not(HasSubstr("README")));
}

TEST_F(Repository, AFileWithNothingToCheckIsRefusedUnlessItMayBePassedOver) {
  EXPECT_THAT(box.run("taut check docs/classes.puml").err, HasSubstr("1:1: error: this is a class diagram"));
  EXPECT_EQ(box.run("taut check docs/README.md").status, 2);
  EXPECT_EQ(box.run("mkdir empty; taut check empty").status, 2);
  const Finished passed = box.run("taut check --quiet --pass-over docs/README.md docs/classes.puml docs/good.mmd");
  EXPECT_EQ(passed.status, 0);
  EXPECT_EQ(passed.out + passed.err, "");
}

TEST_F(Repository, IsComparedWithAnEarlierRevision) {
  const Finished finished =
      box.run("rm -r docs/node_modules; cp -r docs old; sed -i 's/0,3]/0,5]/' docs/sub/*; taut diff old docs");
  EXPECT_EQ(finished.status, 1);
  EXPECT_THAT(finished.out, AllOf(HasSubstr("setup"), Not(HasSubstr("classes"))));
}

TEST_F(Repository, StandardInputIsAFile) {
  EXPECT_THAT(box.run("cat docs/sub/*.puml | taut check --quiet -").out, testing::StartsWith("<stdin>:6:9: fails"));
  EXPECT_THAT(box.run("echo 'b - a in [1]' | taut check -").err, HasSubstr("--format"));
  EXPECT_EQ(box.run("echo 'b - a in [1]' | taut check --format tcsp -").status, 0);
}

TEST_F(Repository, ItsFindingsAreWrittenAsSarif) {
  box.write("docs/broken.mmd", "sequenceDiagram\n[x](y){\n");
  EXPECT_EQ(box.run("taut check \"$PWD/docs\" --sarif out.sarif").status, 2);
  const nlohmann::json results = nlohmann::json::parse(box.read("out.sarif"))["runs"][0]["results"];
  ASSERT_EQ(results.size(), 2);
  EXPECT_EQ(results[0]["ruleId"], "refused");
  EXPECT_THAT(results[0]["message"]["text"].get<std::string>(), HasSubstr("[x] (y){{"));
  EXPECT_EQ(results[1]["ruleId"], "requirements");
  EXPECT_EQ(
      results[1]["locations"][0]["physicalLocation"],
      R"({"artifactLocation": {"uri": "docs/sub/la%20te.puml"}, "region": {"startLine": 6, "startColumn": 9}})"_json);
  EXPECT_THAT(box.run("taut check docs --sarif docs/good.mmd").err, HasSubstr("will not write"));
}

}  // namespace
}  // namespace taut::test
