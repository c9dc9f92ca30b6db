// The data of the page. tests/system uses the page itself, in a browser.
#include "support/suites.h"

namespace taut::test {
namespace {

class Pages : public SuiteTest {
 protected:
  // By name. The line about the suite has none.
  [[nodiscard]] std::map<std::string, nlohmann::json> data_from(const std::string& script) const {
    const std::string page = run(script + " --html -").out;
    const std::size_t start = page.find("{\"run\":");
    std::map<std::string, nlohmann::json> data;
    std::istringstream lines(page.substr(start, page.find("</script>", start) - start));
    for (std::string line; std::getline(lines, line);) {
      const auto json = nlohmann::json::parse(line);
      data[json.value("name", "")] = json;
    }
    return data;
  }

  static std::string diagram(int longest) {
    return fmt::format(
        "sequenceDiagram\na->>b: ask\n%% taut: label ask; delay [1s,{}s]\nb->>a: answer\n"
        "%% taut: label answer; after [0s]; delay [0s]\n%% taut: require time ask to answer [0,200s]\n",
        longest);
  }
};

TEST_F(Pages, PicturesAndSourceLinesAreFoundFromAnyFolder) {
  box.write("tree/specs/a.mmd", diagram(2));
  box.write("tree/specs/bad.tcsp", "b - a in [1,2]\nc - b in oops\n");
  box.write("elsewhere/specs/a.mmd", diagram(3));
  ASSERT_EQ(run("cd tree; taut batch specs --out night; taut batch specs --out ../away").status, 2);
  for (const char* const script :
       {"cd elsewhere; taut report ../away", "mv tree moved; cd elsewhere; taut report ../moved/night"}) {
    auto data = data_from(script);
    EXPECT_TRUE(data["specs/a.mmd"].contains("picture")) << script;
    EXPECT_THAT(data["specs/bad.tcsp"].value("details", ""), HasSubstr("    2 | c - b in oops\n")) << script;
  }
  auto lost = data_from("cd elsewhere; taut report ../away");
  EXPECT_THAT(lost["specs/a.mmd"].value("no_picture", ""), HasSubstr("has changed since the batch ran"));
  EXPECT_THAT(lost["specs/bad.tcsp"].value("no_source", ""), HasSubstr("cannot be read"));
}

TEST_F(Pages, AProblemsFileIsNotWrittenOverFromAnotherFolder) {
  EXPECT_EQ(run("taut batch s --out o; cd o; taut report . --html ../s/p10.tcsp").status, 2);
  EXPECT_EQ(box.read("s/p10.tcsp"), kHolds);
}

TEST_F(Pages, ChangedAndFailingProblemsShareThePictures) {
  for (int index = 100; index < 220; ++index) {
    box.write(fmt::format("d/fails{}.mmd", index), diagram(300));
    box.write(fmt::format("d/holds{}.mmd", index), diagram(index - 98));
  }
  ASSERT_EQ(run("taut batch d --out before").status, 1);
  box.write("d/holds150.mmd", diagram(1));
  box.write("d/fails219.mmd", diagram(301));
  auto data = data_from("taut batch d --out o >/dev/null; taut report o --against before");
  for (const char* const name : {"d/holds150.mmd", "d/fails219.mmd", "d/fails100.mmd"})
    EXPECT_TRUE(data[name].contains("picture")) << name;
  EXPECT_THAT(data["d/holds100.mmd"].value("no_picture", ""), HasSubstr("the page has its 100 pictures"));
  EXPECT_EQ(data[""]["margins"].size(), 10);
  EXPECT_EQ(data[""]["margins"][0]["problem"], "d/holds219.mmd");
  EXPECT_EQ(data[""]["margins"][0]["margin"], "79s");
}

}  // namespace
}  // namespace taut::test
