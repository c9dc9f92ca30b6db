#include <pugixml.hpp>

#include "batch/report_reader.h"
#include "support/suites.h"

namespace taut::test {
namespace {

using Reports = SuiteTest;

TEST_F(Reports, JsonIsThatOfCheckAndReadsBack) {
  box.write("s/p10.tcsp", kFails);
  const std::string line = run("taut batch s --out o >/dev/null; taut check --json s/p10.tcsp").out;
  nlohmann::json direct = nlohmann::json::parse(line);
  nlohmann::json stored = reported().at("s/p10.tcsp");
  stored.erase("name");
  direct["statistics"] = stored["statistics"];
  EXPECT_EQ(stored, direct);
  EXPECT_EQ(write::to_text(batch::report_from_json(line), {}), run("taut check s/p10.tcsp").out);
}

TEST_F(Reports, NamesStayTextInEveryFormat) {
  const std::string name = "=1+1,\"<script>&\033\xFF.tcsp";
  box.write(name, kFails);
  box.write("bad.tcsp", "</script>\x01");
  EXPECT_EQ(run("taut batch *.tcsp --out o; taut report o --csv a.csv --junit a.xml --html a.html").status, 2);
  EXPECT_THAT(box.read("a.csv"), HasSubstr("\n\"'=1+1,\"\"<script>&?\\xFF.tcsp\","));
  EXPECT_THAT(box.read("a.html"), AllOf(HasSubstr("\\u003cscript>&"), Not(HasSubstr("<script>&"))));
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(box.read("a.xml").c_str()));
  const pugi::xml_node suite = document.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  EXPECT_EQ(suite.attribute("errors").as_int(), 1);
  EXPECT_STREQ(suite.child("testcase").attribute("name").value(), "=1+1,\"<script>&?\\xFF.tcsp");
  EXPECT_THAT(suite.child("testcase").child("failure").text().get(), HasSubstr("b - a in [2,2]"));
}

TEST_F(Reports, NamesThatDifferInABadByteStayApart) {
  box.write("s/x\xFE.tcsp", kHolds);
  box.write("s/x\xFF.tcsp", kFails);
  box.write("s/x\uFFFD.tcsp", kHolds);
  EXPECT_EQ(run("taut batch s --out copy; taut batch s --out o").status, 1);
  const auto all = reported("o copy --against o");
  EXPECT_EQ(all.size(), 23);
  EXPECT_EQ(all.at("s/x\\xFF.tcsp")["verdict"], "fails");
  for (const auto& [name, json] : all) EXPECT_THAT(json["changes"], IsEmpty()) << name;

  // A plan of format 1 need not have the bytes.
  const Finished plain = run(R"(sed -i -E 's/"[a-z_]+_bytes":"[0-9A-F]*",//g' o/*.plan; taut report o o --against o)");
  EXPECT_EQ(plain.status, 1);
  EXPECT_THAT(plain.out, AllOf(HasSubstr("23 problems solved: 22 hold, 1 fails"), HasSubstr("no problem has changed")));
}

TEST_F(Reports, WarningsReachEveryFormat) {
  box.write("s/p10.tcsp", "b - a in [1,2]\nB - a in [1,2]\n");
  for (const char* const solved : {"solved 20 ", "solved 0 "})
    EXPECT_THAT(run("taut batch s --out o").out, AllOf(HasSubstr(solved), HasSubstr("; 1 with warnings")));
  EXPECT_EQ(nlohmann::json::parse(run("taut batch s --out o --json").out)["counts"]["warned"], "1");
  for (const char* const format : {"", "--text -", "--json", "--csv -", "--junit -", "--html -"})
    EXPECT_THAT(run(fmt::format("taut report o {}", format)).out, HasSubstr("differ only in case")) << format;
}

TEST_F(Reports, AFileIsDrawnAlthoughOnlyAnotherMentionsTheDefinedName) {
  box.write("s/p10.tcsp", "const T = 1\nb - a in [T]\n");
  EXPECT_THAT(run("taut batch s/p1[01].tcsp --define T=2 --out o; taut report o --html -").out,
              AllOf(HasSubstr("2 hold"), Not(HasSubstr("\"no_picture\""))));
}

TEST_F(Reports, JunitHasNoCharacterThatXmlForbids) {
  const std::string odd = "\xEF\xBF\xBF\xEF\xBF\xBE\x01\x0B\xED\xA0\x80";
  box.write("s/" + odd + ".tcsp", kFails);
  box.write("s/label.mmd", "sequenceDiagram\na->>b: " + odd + "\n%% taut: delay {}\n");
  const std::string xml = run("taut batch s --out o >/dev/null; taut report o --junit -").out;
  EXPECT_THAT(xml, HasSubstr("name=\"s/\uFFFD\uFFFD??\\xED\\xA0\\x80.tcsp\""));
  for (const char* const forbidden : {"\xEF\xBF\xBF", "\xEF\xBF\xBE", "\x01", "\x0B", "&#01;", "&#11;", "\xED\xA0"})
    EXPECT_THAT(xml, Not(HasSubstr(forbidden)));
}

TEST_F(Reports, AgainstShowsWhatChanged) {
  EXPECT_EQ(run("cp -r s old; touch old/gone.tcsp; taut batch old --out before --tighten").status, 2);
  box.write("s/p10.tcsp", kFails);
  box.write("s/p11.tcsp", "\nb - a in [1,1.5]");
  box.write("s/p12.tcsp", generators::disjunctive_network({.size = 300}));
  box.write("s/new.tcsp", kHolds);
  EXPECT_THAT(
      run("taut batch s --out o --tighten --time-limit 1; taut report o --against before").out,
      AllOf(HasSubstr("Changed verdicts\n  s/p10.tcsp: holds → fails\n  s/p12.tcsp: holds → unknown\n\n"),
            HasSubstr("Changed values\n  s/p11.tcsp: line 2, b - a: [1,2] → [1,1.5]\n\n"),
            testing::ContainsRegex("Changed times\n(.*\n)*  s/p12.tcsp: "), HasSubstr("New problems\n  s/new.tcsp"),
            HasSubstr("Vanished problems\n  old/gone.tcsp: only in the earlier run")));
  EXPECT_EQ(reported("o --against before").at("s/p10.tcsp")["changes"][0]["kind"], "verdict");
}

TEST_F(Reports, AFolderWithoutABatchIsRefused) {
  EXPECT_THAT(run("taut report s").err, HasSubstr("no batch has run in this folder"));
  EXPECT_THAT(run("taut batch s --out o; sed -i '$d' o/*.plan; taut report o").err, HasSubstr(".plan:21:1: error: "));
}

}  // namespace
}  // namespace taut::test
