// What Taut does about a `dot` that never ends.
#include "support/suites.h"

namespace taut::test {
namespace {

class EndlessDot : public SuiteTest {
 protected:
  [[nodiscard]] Finished run_with_it(const std::string& script) const {
    box.write("bin/dot", "#!/bin/sh\necho $$ >started\nexec sleep 500\n");
    return run(R"sh(
      chmod +x bin/dot; PATH=$PWD/bin:$PATH; rm -f started
      has_started() { eventually '[ -s started ]'; }
      has_ended() { eventually "! grep -qs 'State:.[^Z]' /proc/$(cat started)/status"; }
    )sh" + script);
  }
};

TEST_F(EndlessDot, EndsAtALimitOrAnInterrupt) {
  for (const auto& [script, cause] :
       {std::pair("taut draw s/p10.tcsp -o a.svg --time-limit 100ms &", "the time limit was reached while"),
        std::pair("taut draw s/p10.tcsp -o a.svg & has_started; kill -INT $!;", "(interrupted)")}) {
    const Finished finished = run_with_it(std::string(script) + " wait $!; echo $?; has_ended; ls -A");
    EXPECT_EQ(finished.out, "3\nbin\ns\nstarted\n");
    EXPECT_THAT(finished.err, AllOf(HasSubstr(cause), Not(HasSubstr("tightened"))));
  }
}

TEST_F(EndlessDot, DiesWithTautAndLeavesNoFile) {
  box.write("pages/a.html", "old");
  ASSERT_EQ(run("taut batch s --out o").status, 0);
  for (const char* const signal : {"TERM", "KILL"}) {
    const std::string script = fmt::format(
        "taut report o --html pages/a.html & has_started; kill -{} $!; wait; has_ended; ls -A pages", signal);
    EXPECT_EQ(run_with_it(script).out, "a.html\n");
    EXPECT_EQ(box.read("pages/a.html"), "old");
  }
}

TEST_F(EndlessDot, CostsAPageOnlyItsPicturesAndEachSaysWhy) {
  box.write("s/a.mmd", "sequenceDiagram\na->>b: needs no dot\n");
  box.write("s/b.tcsp", kHolds);
  EXPECT_EQ(run_with_it("taut batch s --out o; rm s/b.tcsp; taut report o --html a.html").status, 0);
  EXPECT_THAT(box.read("a.html"),
              AllOf(HasSubstr(R"("picture":"\u003csvg)"), HasSubstr(R"("no_picture":"its file cannot be read)"),
                    HasSubstr(R"("no_picture":"the time limit was reached while)"),
                    HasSubstr(R"("no_picture":"the page's time for pictures was used up)")));
}

}  // namespace
}  // namespace taut::test
