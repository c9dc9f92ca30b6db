#include "support/suites.h"

namespace taut::test {
namespace {

using Faults = SuiteTest;

TEST_F(Faults, BadFilesAndLimitsCostOnlyTheirProblems) {
  add_hard_problem();
  box.write("s/bad.mpr", "msc m; p: out");
  box.write("s/big.mpr", generators::planted_chart({.size = 50'000}));
  box.write("s/all.suite",
            ".\np20-hard.tcsp --time-limit 200ms\nbig.mpr --memory-limit 20\nwaits.tcsp --time-limit 100ms\ngone.tcsp");
  EXPECT_EQ(run("mkfifo s/waits.tcsp; taut batch s/all.suite --out o --threads 2").status, 2);
  EXPECT_EQ(count_of("holds"), 20);
  EXPECT_EQ(count_of("refused"), 2);
  EXPECT_EQ(reason_of("s/p20-hard.tcsp"), "the time limit was reached");
  EXPECT_THAT(reason_of("s/big.mpr"), HasSubstr("memory limit"));
  EXPECT_EQ(reason_of("s/waits.tcsp"), "the time limit was reached");
}

TEST_F(Faults, AWorkerThatHangsIsKilled) {
  // The writer's `open` returns once the worker has its problem in hand.
  EXPECT_EQ(run("mkfifo s/p20.csp; taut batch s --out o --threads 1 --time-limit 1 & exec 3>s/p20.csp; "
                "pkill -STOP -P $!; wait $!")
                .status,
            3);
  EXPECT_EQ(count_of("holds"), 20);
  EXPECT_THAT(reason_of("s/p20.csp"), HasSubstr("hung"));
}

TEST_F(Faults, ACrashIsRecordedAndAKillIsAlsoTriedAgain) {
  add_hard_problem();
  for (const auto& [signal, cause, again] :
       {std::tuple("ABRT", "crashed: Aborted", "solved 0 "), std::tuple("KILL", "killed from outside", "solved 1 ")}) {
    EXPECT_EQ(run(fmt::format(
                      "rm -rf o; taut batch s --out o --threads 1 & journalled 10; sleep 0.2; pkill -{} -P $!; wait $!",
                      signal))
                  .status,
              3);
    EXPECT_EQ(count_of("holds"), 20);
    EXPECT_THAT(reason_of("s/p20-hard.tcsp"), HasSubstr(cause));
    EXPECT_THAT(run("taut batch s --out o --time-limit 100ms").out, HasSubstr(again));
  }
}

TEST_F(Faults, AfterKill9NoWorkerLivesAndTheSameCommandResumes) {
  add_hard_problem();
  const Finished killed = run(R"sh(
    taut batch s --out o --threads 1 & journalled 10
    worker=$(pgrep -P $!)
    kill -9 $!
    eventually "! grep -qs 'State:.[^Z]' /proc/$worker/status"
    taut report o)sh");
  EXPECT_EQ(killed.status, 3);
  EXPECT_THAT(killed.out,
              AllOf(HasSubstr("INCOMPLETE: shard-0-of-1 is unfinished, with 11 to go"), Not(HasSubstr("never"))));
  EXPECT_THAT(run("taut batch s --out o --time-limit 100ms").out, testing::ContainsRegex("solved 11 .* and 10 before"));
  EXPECT_EQ(count_of("holds"), 20);
}

TEST_F(Faults, SigtermStopsCleanlyAndRecordsNothingHalfDone) {
  add_hard_problem();
  const Finished stopped = run("taut batch s --out o --threads 1 & journalled 10; kill $! $(pgrep -P $!); wait $!");
  EXPECT_EQ(stopped.status, 3);
  EXPECT_THAT(stopped.out, HasSubstr("stopped with 11 to go"));
  EXPECT_EQ(reason_of("s/p20-hard.tcsp"), "not solved yet");
}

TEST_F(Faults, ASecondRunOnOneShardIsRefused) {
  add_hard_problem();
  const Finished second = run(
      "taut batch s --out o --threads 1 & journalled 10; taut batch s --out o; status=$?; kill $!; wait; exit $status");
  EXPECT_EQ(second.status, 2);
  EXPECT_THAT(second.err, HasSubstr("another run is working on this shard"));
  EXPECT_EQ(count_of("holds"), 10);
}

TEST_F(Faults, AFullDiskLosesNothing) {
  const Finished full = run("ulimit -f 6; taut batch s --out o");
  EXPECT_EQ(full.status, 2);
  EXPECT_THAT(full.err, HasSubstr("the same command resumes"));
  const std::size_t kept = count_of("holds");
  EXPECT_THAT(kept, AllOf(testing::Gt(3), testing::Lt(20)));
  EXPECT_THAT(run("taut batch s --out o").out, HasSubstr(fmt::format("and {} before: 20 hold", kept)));
  EXPECT_EQ(run("wc -l < o/*.jsonl").out, "20\n");
}

TEST_F(Faults, TornAndDamagedLinesAreSolvedAgain) {
  const Finished again =
      run("taut batch s --out o >/dev/null; truncate -s -9 o/*.jsonl; sed -i '3s/\"time\":\"1\"/\"time\":\"7\"/' "
          "o/*.jsonl; taut batch s --out o");
  EXPECT_THAT(again.out, testing::ContainsRegex("solved 2 .* and 18 before"));
  EXPECT_THAT(again.err, HasSubstr("1 damaged"));
  EXPECT_EQ(count_of("holds"), 20);
}

TEST_F(Faults, AJournalOfALaterVersionIsLeftAlone) {
  box.write("o/shard-0-of-1.jsonl", "{\"journal\":2}\n");
  EXPECT_THAT(run("taut batch s --out o").err, HasSubstr("shard-0-of-1.jsonl:1:1: error: a later version"));
  EXPECT_EQ(box.read("o/shard-0-of-1.jsonl"), "{\"journal\":2}\n");
}

}  // namespace
}  // namespace taut::test
