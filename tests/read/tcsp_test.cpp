#include "support/answers.h"

namespace taut::test {
namespace {

TEST(TcspFile, ReadsNamesAlternativesAndMeasurements) {
  EXPECT_THAT(tight("first: b - a in [1,2] + (5,inf)  # why\n\nb - a in [0,1] or b - a in [7]\nmeasure a - b\n"),
              ElementsAre("[1,1]+[7,7]", "[-7,-7]+[-1,-1]"));
}

TEST(TcspFile, TakesWhatEditorsSave) {
  for (const char* const text :
       {"\xEF\xBB\xBF"
        "b - a in [1,2]\r\n\r\nmeasure a - b\r\n",
        "b-a\tIN\t[ 1 , 2 ]\rMeasure a-b", "début\xC2\xA0- fin in [1.0,2.00]\n  measure fin - début  "}) {
    EXPECT_THAT(tight(text), ElementsAre("[1,2]", "[-2,-1]")) << text;
  }
}

TEST(TcspFile, RefusalsNameThePlaceAndTheCause) {
  EXPECT_THAT(refusal_of("a - b in [1,2]\nc - b in [3,1]"), AllOf(HasSubstr("2:10"), HasSubstr("reversed")));
  EXPECT_THAT(refusal_of("é - b in [1,2"), AllOf(HasSubstr("1:14"), HasSubstr("`]` or `)`")));
  EXPECT_THAT(refusal_of("# nothing\n"), HasSubstr("no constraint"));
  EXPECT_THAT(refusal_of(std::string_view("a\0 \0-\0", 6)), HasSubstr("UTF-16"));
  EXPECT_THAT(refusal_of("a - b in [0.000000000000000001,1000]"), HasSubstr("2^60"));
}

TEST(TcspFile, AllPairsCoversWhatNoLineMentions) {
  run::Request request;
  request.timing.all_pairs = true;
  const write::Report report = tightened("b - a in [1]+[3]\nc - b in [10]", request);
  EXPECT_THAT(write::to_text(report, {}), testing::ContainsRegex(R"(c - a +in +\[11,11\]\+\[13,13\])"));
}

}  // namespace
}  // namespace taut::test
