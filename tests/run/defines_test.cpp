#include "support/suites.h"

namespace taut::test {
namespace {

class DefinedNames : public SuiteTest {
 protected:
  DefinedNames() { box.write("s/timed.tcsp", "const Limit = 5\nb - a in [2,Limit]\n"); }
};

TEST_F(DefinedNames, EachCommandRefusesOneThatTheFileLacks) {
  for (const char* command : {"check --define", "tighten --define", "explain --define", "export --define",
                              "draw --define", "sweep --vary Limit=3,4 --define", "sweep --vary"}) {
    const Finished finished = run(fmt::format("taut {} limti=3 s/timed.tcsp", command));
    EXPECT_EQ(finished.status, 2) << command;
    EXPECT_THAT(finished.err, HasSubstr("did you mean Limit?")) << command;
  }
  EXPECT_THAT(run("taut check --define other=3 s/timed.tcsp").err, HasSubstr("it has Limit"));
}

TEST_F(DefinedNames, EachKindOfFileRefusesOne) {
  box.write("a.smt2", "(check-sat)");
  for (const char* file : {"a.smt2", "$SOURCE/data/call.mpr", "$SOURCE/data/standards/sip-invite.puml",
                           "$SOURCE/data/clocks/pipeline.lc", "$SOURCE/data/automata/handshake.tck",
                           "$SOURCE/data/machines/sliding-window.fsm", "$SOURCE/data/processes/hanoi.csp"})
    EXPECT_THAT(run(fmt::format("taut check --define Lacking=1 {}", file)).err, HasSubstr("error: Lacking is defined"))
        << file;
}

TEST_F(DefinedNames, OneFileOfSeveralIsEnough) {
  EXPECT_EQ(run("taut check --define Limit=3 s/p10.tcsp s/timed.tcsp").status, 0);
  EXPECT_EQ(run("taut sweep --vary Limit=3,4 s/p10.tcsp s/timed.tcsp").status, 0);
  EXPECT_EQ(run("cat s/timed.tcsp | taut check --format tcsp --define Limit=3 s/p10.tcsp /dev/stdin").status, 0);
  const Finished refused = run("taut check --json --define Limit=3 --define U=3 s/p10.tcsp s/timed.tcsp");
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(std::ranges::count(refused.out, '\n'), 2);
  EXPECT_THAT(refused.out + refused.err, AllOf(Not(HasSubstr("holds")), Not(HasSubstr("Limit is defined"))));
}

TEST_F(DefinedNames, ABatchCountsTheFilesOfAllShards) {
  for (const char* shard : {"0/2", "1/2"}) {
    EXPECT_EQ(run(fmt::format("taut batch s --out o --define Limit=3 --shard {}", shard)).status, 0);
    const Finished refused = run(fmt::format("taut batch s --out o --define LIMIT=3 --shard {}", shard));
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("did you mean Limit?"));
  }
  EXPECT_EQ(count_of("holds"), 21);
}

TEST_F(DefinedNames, ALineOfAManifestCountsItsOwnFiles) {
  box.write("broken.tcsp", "const Limit = 5\nb - a\n");
  for (const auto& [manifest, place] : {std::pair("s --define Limit=3,4", ""),
                                        {"defaults --define Limit=3\ns/p10.tcsp\ns/timed.tcsp", ""},
                                        {"defaults --define Limit=3\ns/p10.tcsp\nbroken.tcsp --expect refused", ""},
                                        {"missing.tcsp --define Limit=3 --expect refused", ""},
                                        {"s/timed.tcsp --define Limit=3\ns/p10.tcsp --define Limit=3", "a.suite:2:12"},
                                        {"s/timed.tcsp\ndefaults --define Limit=3\ns/p10.tcsp", "a.suite:2:10"}}) {
    box.write("a.suite", manifest);
    const Finished finished = run("taut batch a.suite --out o");
    EXPECT_EQ(finished.status, *place == '\0' ? 0 : 2) << manifest;
    EXPECT_THAT(finished.err, HasSubstr(place));
  }
}

}  // namespace
}  // namespace taut::test
