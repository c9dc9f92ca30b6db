#include "support/answers.h"

namespace taut::test {
namespace {

TEST(Z120, AllLayoutsOfInstancesMeanTheSame) {
  for (const char* const text :
       {"msc m; instance p; label a; out x to q; in y from q; time a [0,5]; endinstance;"
        "instance q; in x from p; time a [2,9]; out y to p; endinstance; endmsc;",
        "mscdocument d.vsd; msc m; inst p; inst q; p: instance process; label a; out x,1(id: 3) to q comment 'it''s';"
        "in y,2 from q; time a [0,5]; endinstance; q: instance; in x,1(id: 3) from p; time a origin [2,9];"
        "out y,2 to p; endinstance; endmsc;",
        "\xEF\xBB\xBFMSC m;\r\np: INSTANCE; q: INSTANCE;\r\np: LABEL a; OUT x /* CIF (1,2) */ TO q;\r\n"
        "p: IN y FROM q; TIME a [0,5]; q: IN x FROM p; TIME a [2,9]; q: OUT y TO p; // done\r\nendmsc;"}) {
    EXPECT_THAT(tight(text), ElementsAre("[2,5]", "[2,5]")) << text;
  }
}

TEST(Z120, TaggedMessagesMayOvertakeAndOthersPairInOrder) {
  EXPECT_THAT(tight("msc m; p: out x,1 to q; time @[1]; out x,2 to q; time @[5];"
                    "q: in x,2 from p; time @[0,9]; in x,1 from p; endmsc;"),
              Contains("[5,9]"));
  EXPECT_THAT(tight("msc m; p: out x to q; time @[1]; out x to q; time @[5];"
                    "q: in x from p; time @[0,9]; in x from p; endmsc;"),
              Contains("[1,9]"));
}

TEST(Z120, OnlyAnUnexplainedLoneEndGetsAWarning) {
  const write::Report report =
      ask("msc m; p: out a to lost; in b from found; out c to env; in d from env; condition idle;\n"
          "out e to q; q: action 'x'; endmsc;");
  EXPECT_EQ(report.answer.verdict, Verdict::holds);
  ASSERT_EQ(report.warnings.size(), 1);
  EXPECT_EQ(report.warnings[0].position.line, 2);
}

TEST(Z120, RefusalsNameThePlaceAndTheCause) {
  EXPECT_THAT(refusal_of("msc m;\np: out a to q; time nowhere [1,2];\nendmsc;"),
              AllOf(HasSubstr("2:21"), HasSubstr("nowhere")));
  EXPECT_THAT(refusal_of("msc m;\np: concurrent; out a to q;\nendmsc;"),
              AllOf(HasSubstr("2:4"), HasSubstr("never closed")));
  EXPECT_THAT(refusal_of("msc m;\np: out a to q\nendmsc;"), AllOf(HasSubstr("3:1"), HasSubstr("`;`")));
  EXPECT_THAT(refusal_of("msc m; /* endmsc;"), HasSubstr("1:8: this comment is never closed"));
  EXPECT_THAT(refusal_of("msc m; initial connect A; A: reference " + std::string(5000, '(') + "endmsc;"),
              HasSubstr("200 deep"));
}

}  // namespace
}  // namespace taut::test
