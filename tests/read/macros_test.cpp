// PlantUML's preprocessor and `ref`, and the counts of loops.
#include <fmt/format.h>

#include "read/sequence/counts.h"
#include "support/answers.h"
#include "support/outline.h"
#include "support/sandbox.h"

namespace taut::test {
namespace {

std::string between_marks(std::string_view lines) { return fmt::format("@startuml\n{}\n@enduml\n", lines); }
std::string drawn_by(std::string_view lines) { return outline(read::sequence::read_plantuml, between_marks(lines)); }

std::string worst_in(const write::Report& report) {
  for (const write::Report::Property& property : report.properties) {
    if (property.name != "requirements") continue;
    const write::Finding& judged = property.answer.evidence.at(0);
    return judged.figures.contains("worst") ? judged.figures.at("worst") : judged.message;
  }
  return write::to_diagnostics(report);
}

TEST(Macros, DrawWhatPlantUmlDraws) {
  for (const auto& [lines, drawn] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"!define S b\na -> S : S_x", "a!S_x b?S_x"},
           {"!$n = 1 + 2 * 3\n!$n ?= 0\na -> b : m$n", "a!m7 b?m7"},
           {"!define ASK(x, y=\"b\") x -> y : x##_asks\nASK(a)\nASK(b, c)", "a!a_asks b?a_asks b!b_asks c?b_asks"},
           {"!definelong BOTH(x)\nx -> b : p\nb -> x : q\n!enddefinelong\nBOTH(a)", "a!p b?p b!q a?q"},
           {"!ifdef A\na -> b : x\n!elseif 2 > 1 && \"u\" != \"v\"\n!ifndef A\na -> b : y\n!endif\n!else\na -> b : "
            "z\n!endif",
            "a!y b?y"},
           {"!$i = 0\n!while $i < 2\n!$i = $i + 1\na -> b : m$i\n!endwhile", "a!m1 b?m1 a!m2 b?m2"},
           {"!$all = {\n\"by\": {\n},\n\"to\": [\"b\",\n\"c\"]}\n!foreach $p in $all.to\na -> $p : x\n!endfor",
            "a!x b?x a!x c?x"},
           {"!function $twice($n) !return $n * 2\n!procedure $say($to, $n=1)\na -> $to : m$twice($n)\n!end procedure\n"
            "$say(\"b\")\n$say($n=4, $to=\"c\")_late",
            "a!m2 b?m2 a!m8_late c?m8_late"},
           {"!function $f($n)\n!if $n == 0\n!return 1\n!endif\n!return $n * $f($n - 1)\n!endfunction\na -> b : m$f(4)",
            "a!m24 b?m24"},
           {"!$day = %date()\ntitle $day\n!include <tupadr3/common>\na -> b : %upper(\"x\")", "a!X b?X"}})
    EXPECT_EQ(drawn_by(lines), drawn) << lines;
}

TEST(Macros, CarryTimingAlongAndGiveItTheirValues) {
  const std::string text = between_marks(R"(!$slow = "30ms"
!procedure $hop($a, $b, $most)
$a -> $b : hop
' taut: after [0]; delay [0,$most]
!endprocedure
$hop("a", "b", "10ms")
' taut: label first
!if $slow == ""
' taut: delay [1h]
!endif
$hop("b", "c", $slow)
' taut: label last; require time first to last [0,1s])");
  EXPECT_EQ(worst_in(ask(text)), "0.04");
}

TEST(Macros, LeaveTheVerdictOpenWhereTheyCannotBeFollowed) {
  for (const std::string_view lines :
       {"!if %getenv(\"CI\") == \"1\"\na -> b\n!endif", "!includeurl http://example.org/x\na -> b",
        "!include <C4/C4_Sequence>\nRel(a, b, \"asks\")"})
    EXPECT_EQ(ask(between_marks(lines)).answer.cause, "unsupported") << lines;
}

TEST(Macros, ThatNeverEndAreRefused) {
  EXPECT_THAT(refusal_of(between_marks("!procedure $p()\n$p()\n!endprocedure\n$p()")), HasSubstr("nest at most"));
  EXPECT_THAT(refusal_of(between_marks("!$s = \"ab\"\n!while 1\n!$s = $s + $s\n!endwhile")),
              HasSubstr("at most 268435456 bytes"));
}

class Includes : public testing::Test {
 protected:
  void SetUp() override {
    box.write("lib/common.iuml", "!include names.iuml\n' taut: default delay [1ms,LINK]; default after [0]\n");
    box.write("lib/names.iuml", "!define SERVER b\n' taut: const LINK = 20ms\n");
    box.write("docs/call.puml", between_marks("!include ../lib/common.iuml\na -> SERVER : ask\n' taut: label s\n"
                                              "b -> a : reply\n' taut: label e; delay [0,1s]; time s to e [0,5s]\n"
                                              "' taut: assume time s to e [0,10ms]"));
  }
  [[nodiscard]] std::string said_by(const std::string& script) const {
    const Finished finished = box.run(script);
    return finished.out + finished.err;
  }

  Sandbox box;
};

TEST_F(Includes, AreNamedInErrorsWithTheirOwnLineAndColumn) {
  box.write("lib/names.iuml", "!define SERVER b\n' taut: const LINK = fast\n");
  EXPECT_THAT(said_by("taut check docs/call.puml"),
              HasSubstr("docs/call.puml:2:10: error: in lib/names.iuml:2:22: expected a number"));
  box.write("lib/names.iuml", "\n!include common.iuml\n");
  EXPECT_THAT(said_by("taut check docs/call.puml"),
              HasSubstr("in lib/names.iuml:2:10: lib/common.iuml includes itself"));
  EXPECT_THAT(said_by("rm lib/names.iuml; taut check docs/call.puml"), HasSubstr("there is no file lib/names.iuml"));
}

TEST_F(Includes, CannotShowAFileThatIsNoDiagram) {
  box.write(".env", "TOKEN=secret\n");
  box.write("spy.puml", between_marks("!include .env"));
  box.write("link.puml", between_marks("!include link.iuml"));
  EXPECT_THAT(said_by("ln -s .env link.iuml; taut check spy.puml link.puml"),
              AllOf(HasSubstr("is hidden"), Not(HasSubstr("secret"))));
}

TEST_F(Includes, MakeABatchSolveTheirDiagramAgain) {
  EXPECT_THAT(said_by("taut batch docs --out o >/dev/null; taut batch docs --out o"), HasSubstr("0 to solve"));
  box.write("lib/names.iuml", "!define SERVER b\n' taut: const LINK = 30ms\n");
  EXPECT_THAT(said_by("taut batch docs --out o"), HasSubstr("1 to solve"));
}

TEST_F(Includes, AreNeitherWrittenOverNorWrittenInto) {
  EXPECT_THAT(said_by("taut tighten docs/call.puml -o lib/names.iuml"), HasSubstr("will not write"));
  EXPECT_EQ(box.run("taut tighten docs/call.puml -o docs/tight.puml").status, 0);
  EXPECT_THAT(box.read("docs/tight.puml"),
              AllOf(HasSubstr("!include ../lib/common.iuml\n"), HasSubstr("delay [0,9ms]")));
}

TEST(References, EndForAllTogetherAfterTheLastHasEntered) {
  const auto worst_with = [](std::string_view takes) {
    return worst_in(ask(between_marks(fmt::format(R"(' taut: default delay [1]; default after [0]
a -> b : ask
' taut: label s
a -> c : ask
' taut: delay [5]
opt
b -> b : think
end
ref over b, c, d : agree
{}
d -> a : done
' taut: label e; require time s to e [0,100])",
                                                  takes))));
  };
  EXPECT_EQ(worst_with("' taut: takes [10,20]"), "26");
  EXPECT_THAT(worst_with(""), HasSubstr("nothing bounds"));
  EXPECT_THAT(refusal_of(between_marks("a -> b\n' taut: takes [1]")), HasSubstr("directly below a `ref`"));
}

TEST(Counts, AreReadAsPeopleWriteThemButNeverTooSmall) {
  text::Constants constants(text::Defines{{"N", "4"}});
  const auto count_of = [&](std::string_view label) -> std::string {
    const std::optional<msg::Repetition> rounds = read::sequence::read_count({label, {}}, constants);
    return rounds ? fmt::format("{}..{}", rounds->least, static_cast<std::int64_t>(rounds->most)) : "none";
  };
  for (const auto& [label, count] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{{"3 times", "3..3"},
                                                                            {"3x", "3..3"},
                                                                            {"×3", "3..3"},
                                                                            {"x3", "3..3"},
                                                                            {"2*N times", "8..8"},
                                                                            {"1 to 3 times", "1..3"},
                                                                            {"1-3 times", "1..3"},
                                                                            {"1-3", "1..3"},
                                                                            {"repeat N times", "4..4"},
                                                                            {"retry 3 times", "0..3"},
                                                                            {"Max 3 attempts", "1..3"},
                                                                            {"max. 3 retries", "0..3"},
                                                                            {"3 times max", "0..3"},
                                                                            {"poll every 5 s (max 10 times)", "0..10"},
                                                                            {"until done or 3 attempts", "1..3"},
                                                                            {"at least 2 times", "2..-1"}})
    EXPECT_EQ(count_of(label), count) << label;
  for (const std::string_view label :
       {"every 3 seconds", "3 times per second", "3 times a day", "max 3 seconds", "for each page, 3 times",
        "up to 30s", "more than 3 times", "1.5 times", "max 1,000", "every item 3 times", "until core 1 is up",
        "3 times, then 2 times"})
    EXPECT_EQ(count_of(label), "none") << label;
}

}  // namespace
}  // namespace taut::test
