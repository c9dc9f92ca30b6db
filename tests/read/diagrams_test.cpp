#include "support/answers.h"

namespace taut::test {
namespace {

Strings events_of(const std::string& text) {
  const write::Answer answer = answer_to(text, "weakly-consistent");
  std::vector<write::Moment> schedule = answer.evidence.at(0).schedule;
  std::ranges::stable_sort(schedule, {}, &write::Moment::position);
  Strings names;
  for (const write::Moment& moment : schedule) names.push_back(moment.name);
  return names;
}

std::string in_plantuml(std::string_view lines) { return "@startuml\n" + std::string(lines) + "\n@enduml\n"; }

TEST(Diagrams, OneFlowGivesTheSameValuesInEachFormat) {
  const Strings texts{
      "sequenceDiagram\n%% taut: default delay [1,2]; default after [0]\na->>b: ask\n%% taut: label x\n"
      "alt soon\nb-->>b: think\nelse late\nloop 2..3 times\nb->>b: think\nend\nend\nb--)a: answer %% taut: label y; "
      "measure x to y",
      in_plantuml(
          "' taut: default delay [1,2]; default after [0]\n{x} a -> b : ask\nalt soon\nb --> b : think\nelse late\n"
          "loop 2..3\nb -> b : think\nend loop\nend\n{y} a <<-- b : answer\n{x} <-> {y} : how long?"),
      "# taut: default delay [1,2]; default after [0]\nmsc { hscale=1.5; a, b; a => b [label=ask]; // taut: label x\n"
      "a alt b { b -> b; ---; a loop b [label=\"(2,3)\"] { b :> b; }; };\na << b; /* taut: label y\n measure x to y */ "
      "}"};
  for (const std::string& text : texts) EXPECT_THAT(tight(text), ElementsAre("[1,2]", "[0,0]", "[3,10]")) << text;
}

TEST(Diagrams, ABreakLeavesItsLoopOrEndsTheRun) {
  const std::string start =
      "sequenceDiagram\n%% taut: default delay [1]; default after [0]\na->>a: go\n%% taut: label x\n";
  const std::string end = "a->>a: done\n%% taut: label y; measure x to y";
  EXPECT_EQ(
      tight(start + "loop 3 times\na->>a: try\nopt answered\nbreak\na->>a: ok\n%% taut: delay [0.5]\nend\nend\nend\n" +
            end)
          .back(),
      "[3.5,3.5]+[4.5,4.5]+[5,5]+[5.5,5.5]");
  EXPECT_EQ(tight(start + "break\na->>a: error\nend\n" + end).back(), "[2,2]");
  EXPECT_EQ(tight(start + "alt one branch\na->>a: more\nend\n" + end).back(), "[2,2]+[3,3]");
}

TEST(Diagrams, BlocksNeedNoParticipant) {
  for (const char* block : {"opt", "alt\nelse", "loop 3 times", "par\nelse", "break"})
    EXPECT_EQ(verdict_on(in_plantuml(std::string(block) + "\nend")), Verdict::holds) << block;
}

TEST(Diagrams, PlantUmlMarksAreTimes) {
  const auto marked = [](std::string_view mark) {
    return in_plantuml("{a} p -> q\n{b} q -> p\n{a} <-> {b} : " + std::string(mark));
  };
  EXPECT_THAT(tight(marked("10 seconds")), ElementsAre("[10,10]"));
  EXPECT_THAT(tight(marked("< 2 min")), ElementsAre("[0,120)"));
  EXPECT_THAT(tight(marked("1s..2s")), ElementsAre("[1,2]"));
  EXPECT_THAT(write::to_diagnostics(ask(marked("about 3 RTT"))),
              HasSubstr("4:15: warning: this is not read as a time"));
  EXPECT_EQ(ask(marked("require <= 1s")).answer.verdict, Verdict::fails);
  EXPECT_THAT(refusal_of(in_plantuml("{a} p -> q\n{a} <-> {c} : 1s")), HasSubstr("3:10: no message is labelled c"));
  EXPECT_EQ(verdict_on(in_plantuml("{a} p -> q\n...5 minutes later...\n{b} q -> p\n{a} <-> {b} : < 4min")),
            Verdict::fails);
}

TEST(Diagrams, PlantUmlArrowsAndStyling) {
  EXPECT_THAT(
      events_of(in_plantuml(
          "!theme plain\ntitle\nA -> B\nend title\nskinparam sequence {\n  a {\n }\n}\n/' a -> b\n'/\nbox \"x\" #eee\n"
          "actor \"The user\" as U #red\nend box\n== start ==\n[-> U : wake\nU -[#blue]>x S : lost\nU->S++ : call\n"
          "note left\n S -> U\nend note\n|||\nreturn reply\nS ->] : log")),
      ElementsAre("The user: in wake", "The user: out lost", "The user: out call", "S: in call", "S: out reply",
                  "The user: in reply", "S: out log"));
  EXPECT_EQ(verdict_on(in_plantuml("a -> b\nref over a, b : login")), Verdict::holds);
  EXPECT_EQ(verdict_on(in_plantuml("!include https://example.org/more.puml\na -> b")), Verdict::unknown);
  EXPECT_THAT(refusal_of(in_plantuml("a -> b\nclass Foo")), HasSubstr("1:1: this is a class diagram"));
  EXPECT_THAT(refusal_of(in_plantuml("participant a\nclass Foo")), HasSubstr("3:1: expected a message"));
}

TEST(Diagrams, MermaidArrowsAndStyling) {
  EXPECT_THAT(
      events_of(
          "---\ntitle: x\n---\n%%{init: {\n}}%%\nsequenceDiagram\nautonumber\nparticipant web-x as Web<br>server\n"
          "rect rgb(0,0,0)\nweb-x->>+end: a#59;b; end--xweb-x: lost\nend\nNote over end: hello"),
      ElementsAre("Web server: out a#59;b", "end: in a#59;b", "end: out lost"));
  EXPECT_THAT(refusal_of("sequenceDiagram\nloop\na->>b: x"), "2:1: this block is never closed");
  EXPECT_THAT(refusal_of("sequenceDiagram\na->>b: x\n%% taut: dealy [1]"), HasSubstr("3:10: expected const"));
  EXPECT_THAT(refusal_of("sequenceDiagram\na->>b: x\n%% taut: stop T at c"), HasSubstr("no such participant"));
}

TEST(Diagrams, MscgenBoxesAreTimersAndSkippedArcsOvertake) {
  const std::string start = "msc { a, b; a -> b; a box a [label=\"Start T3101 (3 s)\"];\nb -> a; # taut: delay ";
  EXPECT_EQ(ask(start + "[1s,2s]\na rbox a [label=\"Stop T3101\"]; }").answer.verdict, Verdict::holds);
  EXPECT_EQ(verdict_on(start + "[4s]\na rbox a [label=\"Stop T3101\"]; }"), Verdict::fails);
  EXPECT_EQ(verdict_on(start + "[1s]\n}", "proper"), Verdict::fails);
  EXPECT_EQ(verdict_on("msc { a, b; a -> b [arcskip=2]; a -> b; }", "fifo"), Verdict::fails);
  EXPECT_EQ(events_of("msc { a, b, c; a -> *; b -x c; }").size(), 5);
  EXPECT_THAT(refusal_of("msc { a, b; a -> B; }"), HasSubstr("1:18: no entity"));
  EXPECT_THAT(write::to_diagnostics(ask("msc { a; --- [label=\"IF busy\"]; }")), HasSubstr("only a caption"));
}

}  // namespace
}  // namespace taut::test
