#include <pugixml.hpp>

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
  EXPECT_EQ(to_text(report_from_json(line), {}), run("taut check s/p10.tcsp").out);
}

TEST_F(Reports, NamesStayTextInEveryFormat) {
  const std::string name = "=1+1,\"<script>&\033\xFF.tcsp";
  box.write(name, kFails);
  box.write("bad.tcsp", "</script>\x01");
  EXPECT_EQ(run("taut batch *.tcsp --out o; taut report o --csv a.csv --junit a.xml --html a.html").status, 2);
  EXPECT_THAT(box.read("a.csv"), HasSubstr("\n\"'=1+1,\"\"<script>&?\xEF\xBF\xBD.tcsp\","));
  EXPECT_THAT(box.read("a.html"), AllOf(HasSubstr("\\u003cscript>&"), Not(HasSubstr("<script>&"))));
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(box.read("a.xml").c_str()));
  const pugi::xml_node suite = document.child("testsuites").child("testsuite");
  EXPECT_EQ(suite.attribute("failures").as_int(), 1);
  EXPECT_EQ(suite.attribute("errors").as_int(), 1);
  EXPECT_STREQ(suite.child("testcase").attribute("name").value(), "=1+1,\"<script>&?\xEF\xBF\xBD.tcsp");
  EXPECT_THAT(suite.child("testcase").child("failure").text().get(), HasSubstr("b - a in [2,2]"));
}

TEST_F(Reports, AgainstShowsWhatChanged) {
  EXPECT_EQ(run("cp -r s old; touch old/gone.tcsp; taut batch old --out before --tighten").status, 2);
  box.write("s/p10.tcsp", kFails);
  box.write("s/p11.tcsp", "\nb - a in [1,1.5]");
  box.write("s/p12.tcsp", disjunctive_network({.size = 300}));
  box.write("s/new.tcsp", kHolds);
  EXPECT_THAT(run("taut batch s --out o --tighten --time-limit 1; taut report o --against before").out,
              AllOf(HasSubstr("Changed verdicts\n  s/p10.tcsp: holds → fails\n  s/p12.tcsp: holds → unknown\n\n"),
                    HasSubstr("Changed values\n  s/p11.tcsp: line 2, b - a: [1,2] → [1,1.5]\n\n"),
                    testing::ContainsRegex("Changed times\n(.*\n)*  s/p12.tcsp: "),
                    HasSubstr("New problems\n  s/new.tcsp"), HasSubstr("only in the earlier run: old/gone.tcsp")));
  EXPECT_EQ(reported("o --against before").at("s/p10.tcsp")["changes"][0]["kind"], "verdict");
}

TEST_F(Reports, AFolderWithoutABatchIsRefused) {
  EXPECT_THAT(run("taut report s").err, HasSubstr("no batch has run in this folder"));
  EXPECT_THAT(run("taut batch s --out o; sed -i '$d' o/*.plan; taut report o").err, HasSubstr(".plan:21:1: error: "));
}

}  // namespace
}  // namespace taut::test
