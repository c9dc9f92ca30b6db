// `split`, `batch` and `report`, as a user runs them.
#include "support/suites.h"
#include "write/part.h"

namespace taut::test {
namespace {

class Splitting : public SuiteTest {
 protected:
  Splitting() {
    box.write("no.tcsp", generators::disjunctive_network({.size = 20, .constraints = 200}));
    box.write("yes.tcsp", generators::planted_network({.size = 15}));
  }

  void expect_run(const std::string& script, int status, const std::string& words) const {
    const Finished finished = run(script);
    EXPECT_EQ(finished.status, status) << script;
    EXPECT_THAT(finished.out + finished.err, HasSubstr(words)) << script;
  }
};

TEST_F(Splitting, ShardsInSeveralFoldersJoinIntoWhatTightenPrints) {
  expect_run("taut split yes.tcsp --parts 6 --out p --tighten", 0, "6 parts in p, by ranges");
  expect_run("taut batch p --out a --shard 0/2", 3, "solved 3 ");
  expect_run("taut report a", 3, "it is missing from these batches");
  expect_run("taut batch p --out b --shard 1/2 --tighten", 3, "solved 3 ");
  expect_run("taut report a b --csv - --junit j.xml --html h.html", 0, R"("yes.tcsp","yes.tcsp",holds)");
  nlohmann::json plain = nlohmann::json::parse(run("taut tighten --json yes.tcsp").out);
  nlohmann::json joined = reported("a b").at("yes.tcsp");
  EXPECT_NE(joined["statistics"]["queries"], "0");
  plain.erase("statistics");
  joined.erase("statistics");
  joined.erase("name");
  EXPECT_EQ(joined, plain);
}

TEST_F(Splitting, ANetworkWithScarceSolutionsIsTightenedByCubes) {
  box.write("few.tcsp", generators::scattered_network({.size = 45, .constraints = 200, .pieces = 5}));
  expect_run("taut split few.tcsp --parts 8 --out p --tighten", 0, "8 parts in p, by cubes");
}

TEST_F(Splitting, ALostOrEditedPartLeavesTheProblemOpenUntilItIsMended) {
  expect_run("taut split no.tcsp --parts 4 --out p; cp -r p kept; taut batch p --out o", 1, "no.tcsp: fails");
  for (const auto& [slip, status, words] :
       {std::tuple("rm p/no-2-of-4.tpart", 3, "part 2 of 4: it is missing"),
        std::tuple("cp p/no-1-of-4.tpart p/no-2-of-4.tpart", 3, "part 2 of 4: it is missing"),
        std::tuple(R"(sed -i 's/"limit":"/&1/' p/no-2-of-4.tpart)", 2, "1:1: the first line of this part was edited"),
        std::tuple("sed -i '$d' p/no-2-of-4.tpart", 2, "2:1: the problem in this part was edited"),
        std::tuple(R"(sed -i 's/"part":1/"part":2/' p/no-2-of-4.tpart)", 2, "a later version"),
        std::tuple(": > p/no-2-of-4.tpart", 2, "this is no part")}) {
    expect_run(fmt::format("cp kept/* p; {}; taut batch p --out o >/dev/null; taut report o", slip), status, words);
    EXPECT_EQ(reported().at("no.tcsp")["verdict"], "unknown") << slip;
  }
  expect_run("rm p/no-2-*; taut split no.tcsp --parts 4 --out p; taut batch p --out o", 1, "solved 0 ");
  expect_run("sed -i 's/$/\\r/' p/*; taut batch p --out o", 1, "no.tcsp: fails");
}

TEST_F(Splitting, ThePartsOfAnEditedFileAreNotMixedWithTheOldOnes) {
  expect_run("taut split no.tcsp --parts 2 --out p; taut batch p --out o; sed -i 1d no.tcsp; taut report o", 1,
             "the file has changed since it was split");
  expect_run("taut split no.tcsp --parts 2 --out p", 2, "is not of this split");
  expect_run("taut split no.tcsp --parts 2 --out q; cp q/no-1-* p; taut batch p --out o; taut report o", 3,
             "2 unknown");
}

TEST_F(Splitting, APartThatIsReplacedDuringTheBatchDecidesNothing) {
  box.write("yes.tcsp", "b - a in [1]+[3]\n");
  // The pipe comes first, and holds the batch up once its plan is made.
  expect_run(
      "taut split no.tcsp --parts 2 --out p; taut split yes.tcsp --parts 2 --out q; mkfifo p/a.tcsp; "
      "taut batch p --out o --threads 1 & exec 3>p/a.tcsp; cp q/yes-1-of-2.tpart p/no-1-of-2.tpart; "
      "cat yes.tcsp >&3; exec 3>&-; wait $!",
      3, "no.tcsp: unknown");
  EXPECT_EQ(reported().at("no.tcsp")["verdict"], "unknown");
}

TEST_F(Splitting, APartThatReachesItsLimitIsSplitAgain) {
  // No process is this small, so the part ends at the first look at its memory.
  box.write("tight.suite", "p\np/no-2-of-3.tpart --memory-limit 1\n");
  box.write("no.tcsp", generators::disjunctive_network({.seed = 2, .size = 64, .constraints = 448}));
  expect_run("taut split no.tcsp --parts 3 --out p; taut batch tight.suite --out o", 3, "no.tcsp: unknown");
  const nlohmann::json open = reported().at("no.tcsp");
  EXPECT_EQ(open["cause"], "memory-limit");
  EXPECT_EQ(open["properties"]["consistent"]["verdict"], "unknown");
  ASSERT_EQ(open["open_parts"].size(), 1);
  EXPECT_EQ(open["open_parts"][0]["name"], "p/no-2-of-3.tpart");
  expect_run("taut split p/no-2-of-3.tpart --parts 4 --out p; taut batch tight.suite --out o", 1, "solved 4 ");
  expect_run("taut report o", 1, "1 problem solved: 0 hold, 1 fails");
}

TEST_F(Splitting, TheFirstSolutionDecidesAndStopsTheOtherShards) {
  box.write("yes.tcsp", "b - a in [1]+[3]\nc - b in [1]+[3]\n");
  expect_run("taut split yes.tcsp --parts 4 --out p; taut batch p --out o --shard 0/4", 0, "yes.tcsp: holds");
  expect_run("taut report o", 0, "1 problem solved: 1 holds");
  expect_run(
      "for i in 1 2 3; do taut batch p --out o --shard $i/4; done; grep -c '\"microseconds\":0,' o/shard-[123]*l", 0,
      "shard-1-of-4.jsonl:1\no/shard-2-of-4.jsonl:1\no/shard-3-of-4.jsonl:1");
  // Each shard has kept the solution itself.
  expect_run("rm o/solution-* o/shard-0*; taut report o", 0, "1 holds");
}

TEST_F(Splitting, AMissingShardStillCountsIfTheSuiteHasOtherProblems) {
  box.write("yes.tcsp", "b - a in [1]+[3]\n");
  expect_run("taut split yes.tcsp --parts 2 --out p; taut batch p s --out o --shard 0/2; taut report o", 3,
             "missing shard 1 of 2");
  EXPECT_EQ(reported().at("yes.tcsp")["verdict"], "holds");
}

TEST_F(Splitting, APartInHandIsGivenUpOnceAnotherShardHasASolution) {
  // Either `easy` is 0, or a network that outlasts any test has a solution. Part 1 gets the second case.
  std::string text;
  std::istringstream lines(generators::disjunctive_network({.size = 300}));
  for (std::string line; std::getline(lines, line);) text += line + " or easy - start in (-inf,0]\n";
  read::Part part{{.file = "two.tcsp", .place = {{"by hand", 1, 2}}}};
  part.problem = text;
  part.origin.whole = read::whole_of(part.origin, text);
  part.share.cubes = {{{read::Condition::Kind::at_most, "start", "easy", "-1"}}};
  box.write("p/hard.tpart", write::part_text(part));
  part.origin.place[0].number = 2;
  part.share.cubes = {{{read::Condition::Kind::at_most, "easy", "start", "0"}}};
  box.write("easy.tpart", write::part_text(part));
  expect_run(
      "taut batch p --out o & eventually \"pgrep -P $! >/dev/null\"; taut batch easy.tpart --out e >/dev/null; "
      "cp e/solution-* o; wait $!",
      0, "two.tcsp: holds");
}

TEST_F(Splitting, WhatCannotBeSplitIsRefusedWithItsCause) {
  box.write("two.smt2", "(declare-const p Bool)\n(check-sat)\n(check-sat)");
  box.write("asks.tcsp", "const K = 2\nb - a in [1,K]+[5]\nrequire b - a in [0,9]\n");
  box.write("bad.tcsp", "b - a in [1]\nb -");
  for (const auto& [arguments, words] : {std::pair("\"$SOURCE/data/call.mpr\"", "cannot be split"),
                                         {"two.smt2", "two.smt2:3:1: error: this is a second question"},
                                         {"two.smt2 --tighten", "no intervals to tighten"},
                                         {"bad.tcsp", "bad.tcsp:2:4: error"},
                                         {"gone.tcsp", "cannot read the file"},
                                         {"asks.tcsp", "the file has requirements"},
                                         {"asks.tcsp --property requirements", "only the property consistent"},
                                         {"no.tcsp --all-pairs", "needs --tighten"},
                                         {"no.tcsp --define K=1", "no such constant"}})
    expect_run(fmt::format("taut split {} --parts 2 --out p", arguments), 2, words);
  EXPECT_FALSE(std::filesystem::exists(box.path() / "p"));
  expect_run("taut split no.tcsp --parts 2 --out yes.tcsp", 2, "cannot write into yes.tcsp");

  expect_run("taut split asks.tcsp --parts 8 --out p --property consistent --define K=3", 0,
             "2 parts in p, by cubes; it has too few");
  expect_run("taut batch p --out o; taut report o --json", 0, R"("options":"--property consistent --define K=3")");
  expect_run("taut batch p --out o --tighten; taut report o", 2, "give --tighten to `taut split`");
  expect_run("taut batch p --out o --define K=4; taut report o", 2, "give --define to `taut split`");
  expect_run("taut split p/asks-1-of-2.tpart --parts 2 --out p --tighten", 2, "keeps the question");
}

TEST_F(Splitting, StoredPartsOfFormat1AreSolvedAndJoined) {
  expect_run("taut batch \"$SOURCE/tests/batch/parts-format-1\" --out o", 1, "none.smt2: fails");
  EXPECT_EQ(reported().at("steps.tcsp")["constraints"][2]["tight"], "[0.2,0.25]+[0.4,0.55]+[0.6,0.6]");
}

}  // namespace
}  // namespace taut::test
