#include <fmt/format.h>

#include "support/answers.h"
#include "support/sandbox.h"

namespace taut::test {
namespace {

class OutputOptions : public testing::Test {
 protected:
  void SetUp() override {
    box.write("s/a.tcsp", "b - a in [1,2]\nb - a in [0,9]\n");
    box.write("all.suite", "s\n");
    box.write("locked", "keep");
    ASSERT_EQ(box.run(R"(taut batch all.suite --out o && chmod a-w locked && ln -s s/a.tcsp soft && ln s/a.tcsp hard &&
                         cp o/*.jsonl saved && ln -s o/*.plan plan && ln -s new dangling)")
                  .status,
              0);
  }

  void expect_refusal(const std::string& arguments, const std::string& cause) const {
    SCOPED_TRACE(arguments);
    const char* const state = "find . -type f -exec cksum {} + | sort; find . | sort";
    const std::string before = box.run(state).out;
    const Finished finished = box.run("taut " + arguments);
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, AllOf(HasSubstr("will not write"), HasSubstr(cause)));
    EXPECT_EQ(finished.out, "");
    EXPECT_EQ(box.run(state).out, before);
  }

  Sandbox box;
};

TEST_F(OutputOptions, NoneOverwritesWhatMustStay) {
  for (const char* const command : {"check s/a.tcsp --chart", "tighten s/a.tcsp -o", "draw s/a.tcsp -o",
                                    "unfold s/a.tcsp -o", "schedule s/a.tcsp -o", "schedule s/a.tcsp --vcd",
                                    "report o --text", "report o --csv", "report o --junit", "report o --html"}) {
    for (const auto& [target, cause] :
         {std::pair("o/../s/./a.tcsp", "the input"), std::pair("soft", "the input"), std::pair("hard", "the input"),
          std::pair("locked", "read-only"), std::pair("o/shard-0-of-1.jsonl", "journal"), std::pair("saved", "journal"),
          std::pair("o/shard-1-of-2.jsonl", "journal"), std::pair("plan", "plan of"),
          std::pair("all.suite", "manifest")})
      expect_refusal(fmt::format("{} {}", command, target), cause);
  }
}

TEST_F(OutputOptions, TwoAreNeverOneFile) {
  expect_refusal("report o --csv new --html s/../new", "also the output");
  expect_refusal("report o --csv dangling --junit new", "also the output");
  expect_refusal("schedule s/a.tcsp -o new --vcd $PWD/new", "also the output");
  EXPECT_EQ(box.run("taut report o --csv /dev/null --junit /dev/null --text dangling").status, 0);
  EXPECT_THAT(box.read("new"), HasSubstr("1 problem solved"));
}

TEST_F(OutputOptions, FoldersAreGuardedToo) {
  ASSERT_EQ(box.run("mkdir p q g; ln hard p/shard-0-of-1.jsonl; ln -s ../all.suite q/shard-0-of-1.plan; "
                    "cp -p locked g/planted-2.tcsp; chmod a-w o/*.plan")
                .status,
            0);
  expect_refusal("batch s --out p", "the input s/a.tcsp");
  expect_refusal("batch all.suite --out q", "the input all.suite");
  expect_refusal("batch s --out o", "read-only");
  expect_refusal("generate planted --count 2 --out g", "read-only");
}

}  // namespace
}  // namespace taut::test
