// `taut diff` and `taut report --against`, as users run them.
#include "support/suites.h"

namespace taut::test {
namespace {

class Diffs : public SuiteTest {
 protected:
  static std::string deadline(int longest) {
    return fmt::format("b - a in [1s,{}s]\nrequire b - a in [0,32s]\n", longest);
  }

  Diffs() {
    box.write("old/deep/call.tcsp", deadline(13));
    box.write("new/deep/call.tcsp", "# slower\n" + deadline(25));
    box.write("old/gone.tcsp", deadline(2));
    box.write("new/fresh.tcsp", "b - a in [1,2]\nB - a in [1,2]\n");
    box.write("old/same.tcsp", kFails);
    box.write("new/same.tcsp", kFails);
  }
};

TEST_F(Diffs, FoldersArePairedByTheirPaths) {
  for (const char* const command :
       {"taut diff old new", "taut diff ./old/ \"$PWD/new\"", "cd new; taut diff ../old ."}) {
    const Finished finished = run(command);
    EXPECT_EQ(finished.status, 1) << command;
    EXPECT_THAT(
        finished.out,
        AllOf(HasSubstr("4 problems compared: 3 changed, 1 the same; 1 fails in the new revision\n"),
              HasSubstr("Changed margins\n  deep/call.tcsp: line 3, b - a: margin 19s → 7s, worst case 13s → 25s\n"),
              HasSubstr("Removed requirements\n  gone.tcsp: b - a must be in [0,32s]"),
              HasSubstr("New warnings\n  fresh.tcsp: line 2, "), HasSubstr("fresh.tcsp: new → holds"),
              HasSubstr("gone.tcsp: holds → gone"), Not(HasSubstr("same.tcsp"))))
        << command;
  }
}

TEST_F(Diffs, JsonHasExactFigures) {
  const auto json = nlohmann::json::parse(run("taut diff --json old/deep/call.tcsp new/deep/call.tcsp").out);
  EXPECT_EQ(json["outcome"], "changed");
  EXPECT_EQ(json["old"], R"({"file":"old/deep/call.tcsp","verdict":"holds","unit":"s"})"_json);
  nlohmann::json change = json["changes"].at(0);
  change.erase("text");
  EXPECT_EQ(change,
            R"({"kind":"margin","worse":true,"name":"b - a","line":3,"column":1,"before":"19","after":"7"})"_json);
}

TEST_F(Diffs, TheStatusSaysWhetherAllWasCompared) {
  EXPECT_EQ(run("taut diff old old").status, 0);
  EXPECT_EQ(run("mkdir none; taut diff none new").status, 1);
  EXPECT_EQ(run("taut diff none none").status, 2);
  box.write("bad.tcsp", "b - a in [1,\n");
  const Finished refused = run("taut diff bad.tcsp bad.tcsp");
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("bad.tcsp:1:13: error: "));
  add_hard_problem();
  const Finished undecided = run("taut diff s s --time-limit 200ms");
  EXPECT_EQ(undecided.status, 3);
  EXPECT_THAT(undecided.out, HasSubstr("1 undecided"));
  EXPECT_THAT(undecided.err, HasSubstr("s/p20-hard.tcsp: unknown ("));
}

TEST_F(Diffs, AnInterruptIsNoChange) {
  add_hard_problem();
  const Finished finished =
      run("taut diff s s --json >lines & eventually '[ $(wc -l <lines) -ge 10 ]'; kill -TERM $!; wait $!");
  EXPECT_EQ(finished.status, 3);
  EXPECT_THAT(finished.err, HasSubstr("INCOMPLETE: stopped with 11 to go"));
}

TEST_F(Diffs, APipeTakesTheFormatOfTheOtherFile) {
  EXPECT_THAT(run("cat old/deep/call.tcsp | taut diff /dev/stdin new/deep/call.tcsp").out, HasSubstr("19s → 7s"));
}

TEST_F(Diffs, OptionsReachBothRevisions) {
  box.write("new/deep/call.tcsp", "const T = 13s\nb - a in [1s,T]\nrequire b - a in [0,32s]\n");
  EXPECT_THAT(run("taut diff old new --define T=30s").out, HasSubstr("19s → 2s"));
  EXPECT_THAT(run("taut diff old new --define T=30s --tighten").out, HasSubstr("b - a: [1s,13s] → [1s,30s]"));
}

TEST_F(Diffs, SlipsAreRefusedWithTheirCause) {
  for (const auto& [command, cause] :
       {std::pair("taut diff old", "NEW is required"), std::pair("taut diff old new s", "not expected"),
        std::pair("taut diff odl new", "odl: error: cannot read"),
        std::pair("taut diff old/same.tcsp new", "give two of one kind"),
        std::pair("taut diff old new --define TT=1s", "TT"),
        std::pair("taut diff old new --capacity 2", "applies to none"),
        std::pair("taut batch s --out o; taut diff o o", "--against")}) {
    const Finished finished = run(command);
    EXPECT_EQ(finished.status, 2) << command;
    EXPECT_THAT(finished.err, HasSubstr(cause)) << command;
  }
}

TEST_F(Diffs, AReportNamesTheSameChanges) {
  const Finished finished = run("taut batch old --out before; taut batch new --out o; taut report o --against before");
  EXPECT_THAT(finished.out,
              AllOf(HasSubstr("Changed margins\n  new/deep/call.tcsp: line 3, b - a: margin 19s → 7s"),
                    HasSubstr("Removed requirements\n  old/gone.tcsp: b - a"),
                    HasSubstr("New warnings\n  new/fresh.tcsp: line 2, "), Not(HasSubstr("no problem has changed"))));
  EXPECT_EQ(reported("o --against before").at("new/deep/call.tcsp")["changes"][0]["after"], "7");
  EXPECT_THAT(run("taut report o --against before --json").err, HasSubstr("only in the earlier run: old/gone.tcsp"));
}

// Taut 0.1 wrote this journal, about the diagram below with 12s for 24s. It gave a requirement no `name`.
TEST_F(Diffs, ARunOfVersion01IsComparedToo) {
  box.write("call.mmd",
            "sequenceDiagram\n%% taut: default delay [0,500ms]\nClient->>Server: ask\n%% taut: label ask\n"
            "Server->>Client: answer\n%% taut: after [0,24s]; label answer\n"
            "%% taut: require time ask to answer [0,32s]\n");
  EXPECT_THAT(run("taut batch call.mmd --out o; taut report o --against \"$SOURCE/tests/batch/requirement-0.1\"").out,
              AllOf(HasSubstr("call.mmd: line 7, ask to answer: margin 19s → 7s"), Not(HasSubstr(" requirements\n"))));
}

TEST_F(Diffs, TheProblemsOfAMissingShardAreNeitherVanishedNorNew) {
  ASSERT_EQ(run("taut batch s --out before; taut batch s --out o --shard 0/2").status, 0);
  const auto present = reported();
  const std::string lacking = fmt::format("not compared: {} problems are in a shard that ", 20 - present.size());
  EXPECT_THAT(run("taut report o --against before").out,
              AllOf(HasSubstr(lacking + "this run lacks"), Not(HasSubstr("Vanished")),
                    Not(HasSubstr("no problem has changed"))));
  EXPECT_THAT(run("taut report before --against o").out,
              AllOf(HasSubstr(lacking + "the earlier run lacks"), Not(HasSubstr("New problems"))));
  // One that has left a shard which did run has vanished.
  const std::string name = present.begin()->first;
  EXPECT_THAT(run(fmt::format("rm {}; taut batch s --out o --shard 0/2; taut report o --against before", name)).out,
              HasSubstr(fmt::format("Vanished problems\n  {}: only in the earlier run\n\n", name)));
}

TEST_F(Diffs, UnsolvedProblemsAreCounted) {
  const std::string out =
      run("taut batch s --out before; cp -r before o; sed -i 1,3d o/*.jsonl; taut report o --against before").out;
  EXPECT_THAT(out, AllOf(HasSubstr("17 problems solved so far: 17 hold, 0 fail, 0 refused, 0 unknown; 3 unsolved\n"),
                         HasSubstr("not compared: 3 problems are unsolved in this run")));
}

}  // namespace
}  // namespace taut::test
