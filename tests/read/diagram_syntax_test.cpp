#include "read/diagrams.h"
#include "support/answers.h"
#include "support/outline.h"

namespace taut::test {
namespace {

std::string as_mermaid(std::string_view lines) { return "sequenceDiagram\n" + std::string(lines) + "\n"; }
std::string as_plantuml(std::string_view lines) { return "@startuml\n" + std::string(lines) + "\n@enduml\n"; }
std::string as_mscgen(std::string_view rows) { return "msc { a, b, c;\n" + std::string(rows) + "\n}\n"; }

std::string mermaid_outline(std::string_view lines) { return outline(read::sequence::read_mermaid, as_mermaid(lines)); }
std::string plantuml_outline(std::string_view lines) {
  return outline(read::sequence::read_plantuml, as_plantuml(lines));
}
std::string mscgen_outline(std::string_view rows) { return outline(read::sequence::read_mscgen, as_mscgen(rows)); }
std::string note_outline(std::string_view text) { return plantuml_outline("note over p : " + std::string(text)); }

TEST(MermaidSyntax, CommentsHoldNoMessages) {
  EXPECT_EQ(mermaid_outline("# a->>b: old\n% a->>b: old\n%% a->>b: old\nb->>a: new # was; a->>b: old"), "b!new a?new");
  EXPECT_EQ(mermaid_outline("C#->>b: x #59; a->>b"), "C#!x b?x");
  EXPECT_EQ(mermaid_outline("accDescr {\na->>b: old\n%% }\n} a->>b: x\naccTitle: t; a->>b: old"), "a!x b?x");
}

TEST(MermaidSyntax, StatementsShareALine) {
  EXPECT_EQ(mermaid_outline("opt; a->>b: x; end b->>a: y"), "opt(a!x b?x) b!y a?y");
  EXPECT_EQ(mermaid_outline("a->>b: Q&A; b->>a: half 5%% off; a-xb: z"), "a!Q b?Q b!half a?half a!z");
  EXPECT_EQ(outline(read::sequence::read_mermaid, "%%{init: {}}%% sequenceDiagram a->>b: x"), "a!x b?x");
  EXPECT_THAT(refusal_of(as_mermaid("title\na->>b: x")), HasSubstr("2:6: no title follows"));
}

TEST(MermaidSyntax, EveryArrowGoesToItsHead) {
  for (const std::string arrow :
       {"->", "-->>", "-)", "-|\\", "--|/", "-\\\\", "--//", "()->>", "->>()", "()->>()", "->>+"})
    EXPECT_EQ(mermaid_outline("a" + arrow + "b: x"), "a!x b?x") << arrow;
  for (const std::string arrow : {"/|-", "\\|--", "//-", "\\\\--"})
    EXPECT_EQ(mermaid_outline("a" + arrow + "b: x"), "b!x a?x") << arrow;
  EXPECT_EQ(mermaid_outline("a<<->>b: x"), "a!x b!x b?x a?x");
  EXPECT_THAT(refusal_of(as_mermaid("my-db//-xray: x")), HasSubstr("2:6: behind a name with a `-`"));
}

TEST(MermaidSyntax, NamesMayLookLikeKeywordsAndLabelsLikeMessages) {
  for (const std::string name : {"link.phy", "Link Layer", "details", "title.bar", "note-pad", "Create Order"})
    EXPECT_EQ(mermaid_outline(name + "->>b: x"), name + "!x b?x");
  EXPECT_EQ(mermaid_outline("alt -> yes: go\na->>b: x\nelse->>no: halt\na->>b: y\nend"), "alt(a!x b?x | a!y b?y)");
  EXPECT_EQ(mermaid_outline("participant a@{\n\"type\": \"queue\"\n} as Jobs\nnote over a:wrap: stop T1"),
            "Jobs:stop T1");
}

TEST(PlantUmlSyntax, EveryArrowGoesToItsHead) {
  for (const std::string arrow : {"->", "-[#red]>", "[#red]->", "->(5)", "x->", "o-\\\\o", "-[bold]-//"})
    EXPECT_EQ(plantuml_outline("a " + arrow + " b : x"), "a!x b?x") << arrow;
  for (const std::string arrow : {"<-", "<[#red]-", "(5)<--", "<-x", "o//-"})
    EXPECT_EQ(plantuml_outline("a " + arrow + " b : x"), "b!x a?x") << arrow;
  EXPECT_EQ(plantuml_outline("a -x b : m\na x<- b : n\na ->x : o\n[x-> a : p\na ->x] : q"), "a!m b!n a!o x?o a?p a!q");
  EXPECT_EQ(plantuml_outline("a x<-> b : m"), "a!m b!m b?m");
  EXPECT_EQ(plantuml_outline("a -> b & c [[https://example.org]] : m"), "a!m a!m b?m c?m");
}

TEST(PlantUmlSyntax, WhatIsNotDrawnIsNoMessage) {
  EXPECT_EQ(plantuml_outline("a -[hidden]> b\na <[#red,hidden]- b\ntitle -> b\na -> b : x"), "a!x b?x");
  EXPECT_EQ(plantuml_outline("a \\\r\n-> b : x \\\nb -> a : text\na -> b : y C:\\\\\nb -> a : z"),
            "a!x b?x a!y b?y b!z a?z");
  EXPECT_EQ(plantuml_outline("/' a\n'/ a -> b\nb -> a '/\na -> b /' no text '/"), "a! b?");
  EXPECT_EQ(plantuml_outline("note over a #white;line:red\na -> b\nend note it\na -> b\nend note"), "");
  EXPECT_THAT(refusal_of(as_plantuml("' see C:\\\na -> b")), HasSubstr("3:1: PlantUML does not draw this line"));
  EXPECT_THAT(refusal_of(as_plantuml("a -> b\nb -[hidden]> a\n' taut: delay [1]")), HasSubstr("4:9: this belongs"));
}

TEST(PlantUmlSyntax, ReturnAnswersTheTopOfOneStack) {
  EXPECT_EQ(plantuml_outline("a -> b : m\nb ++\nb -> c : n\nreturn r"), "a!m b?m b!n c?n b!r a?r");
  EXPECT_EQ(plantuml_outline("a -> b ++ : m\na -> c ++ : n\ndeactivate b\nreturn r"), "a!m b?m a!n c?n b!r a?r");
  EXPECT_EQ(plantuml_outline("a -> b ++ : m\nb -> c ++ : n\ndestroy c\nreturn r"), "a!m b?m b!n c?n c!r b?r");
  EXPECT_EQ(plantuml_outline("autoactivate on\na -> b : m\nb ->x c : n\nreturn r"), "a!m b?m b!n b!r a?r");
  EXPECT_EQ(plantuml_outline("a -> b : m\nactivate a\nactivate b\nreturn r\nreturn s"), "a!m b?m b!r a?r b!s a?s");
  EXPECT_EQ(plantuml_outline("[-> a ++ : m\nreturn r"), "a?m a!r");
}

TEST(PlantUmlSyntax, AnAttachedNoteIsOnTheParticipantAtItsSide) {
  const std::string lines = "a -> b : m\nnote left : start T1\nb -> a : n\nnote left\nstop T1\nend note";
  EXPECT_EQ(plantuml_outline(lines), "a!m b?m a:start T1 b!n a?n a:stop T1");
  EXPECT_EQ(plantuml_outline("participant a order 5\n" + lines), "a!m b?m b:start T1 b!n a?n b:stop T1");
  EXPECT_EQ(plantuml_outline(lines + "\nparticipant a"), "a!m b?m b:start T1 b!n a?n b:stop T1");
}

TEST(PlantUmlSyntax, AnyGroupTakesElseAndNeedsNoEnd) {
  EXPECT_EQ(plantuml_outline("group try\na -x b : m\nelse -> gave up\na -x b : n\nend"), "alt(a!m | a!n)");
  EXPECT_EQ(plantuml_outline("loop\na -x b : m\nelse\na -x b : n\nend"), "loop(alt(a!m | a!n))");
  EXPECT_EQ(plantuml_outline("box\ngroup\nopt\na -x b : m\nend box\nelse -x b : n"), "opt(a!m else!n)");
  EXPECT_THAT(write::to_diagnostics(ask(as_plantuml("opt\na -> b"))),
              HasSubstr("2:1: warning: this block is never closed"));
}

TEST(PlantUmlSyntax, AnchorsAndTrailingCommentsBelongToTheirLine) {
  EXPECT_THAT(
      tight(as_plantuml("a{s} -> b{t} : m /' taut: delay [2] '/\nb{u} -> a : n /' taut: after [3]; delay [4] '/\n"
                        "{t} <-> {u}\n{s} <-> {u}")),
      ElementsAre("[2,2]", "[3,3]", "[4,4]", "[3,3]", "[5,5]"));
}

TEST(DiagramRows, AllSendsComeBeforeTheReceipts) {
  EXPECT_EQ(plantuml_outline("a -> b : m\nnote right : stop T1\n& b -> a : n\na -> b : o"),
            "a!m b!n b?m b:stop T1 a?n a!o b?o");
  EXPECT_EQ(mscgen_outline("a -> b [label=m], b -> a [label=n]; a -> b [label=o];"), "a!m b!n b?m a?n a!o b?o");
  EXPECT_EQ(mscgen_outline("a -> * [label=m, arcskip=1]; b -> a [label=n]; c -x a [label=o];"),
            "a!m a!m b!n a?n b?m c?m c!o");
  EXPECT_THAT(tight(as_mscgen("a -> b # taut: label m; delay [2]; default delay [3]\n, b -> a; # taut: label n\n"
                              "# taut: measure n to n; measure m to m")),
              ElementsAre("[2,2]", "[3,3]", "[3,3]", "[2,2]"));
}

TEST(DiagramRows, AnArrowOfSeveralMessagesTimesThemAll) {
  const std::string start = "# taut: default delay [1]; default after [1]\na -> a; # taut: label s\n";
  EXPECT_EQ(
      tight(as_mscgen(start + "a -> *; # taut: delay [10]; after [5]\nc -> a; # taut: label e; measure s to e")).back(),
      "[18,18]");
  EXPECT_EQ(
      tight(as_mscgen(
                "a -> *; # taut: delay [10]; label s\nb -> a; # taut: label e; after [0]; delay [0]; measure s to e"))
          .back(),
      "[10,10]");
  EXPECT_EQ(tight(as_mscgen(start + "b <-> a; # taut: delay [10]\nb -> b; # taut: label e; measure s to e")).back(),
            "[14,14]");
  EXPECT_THAT(refusal_of(as_mscgen("a -> *; # taut: label m; measure m to m")),
              HasSubstr("2:39: m has several receivers"));
}

TEST(DiagramRows, EachDrawnArrowCountsOnce) {
  EXPECT_EQ(read::read_mermaid(as_mermaid("loop 9 times\na<<->>b: x\na-xb: y\nend")).arrows, 2);
  EXPECT_EQ(read::read_plantuml(as_plantuml("a -> b & c\nreturn\na -[hidden]> b") + as_plantuml("[-> a")).arrows, 4);
  EXPECT_EQ(read::read_mscgen(as_mscgen("a -> *, a -- b; a box b; ...;")).arrows, 2);
  EXPECT_EQ(read::read_mermaid(as_mermaid("")).arrows, 0);
}

TEST(DiagramParties, TwoWithOneLabelAreToldApart) {
  EXPECT_EQ(mermaid_outline("participant ue as RLC\nparticipant nb as RLC\nue->>nb: x\nnb->>RLC: y"),
            "ue (RLC)!x nb (RLC)?x nb (RLC)!y RLC?y");
}

TEST(DiagramNotes, ANoteMayHoldSeveralTimerEvents) {
  for (const std::string_view gap : {"; ", ", ", " and ", ", then ", "\\n", "<br/>", " & ", " / ", ". ", " ", " -> "})
    EXPECT_EQ(note_outline(fmt::format("Stop T1{0}start T2 (3 s){0}T3 expires", gap)),
              "p:stop T1 p:start T2 p:timeout T3")
        << gap;
  EXPECT_EQ(note_outline("Stop T1, T2 and Timer B"), "p:stop T1 p:stop T2 p:stop B");
  EXPECT_EQ(note_outline("T1 and T2 expire"), "p:timeout T1 p:timeout T2");
  EXPECT_EQ(note_outline("Clear the context; stop T1, T2 keeps running"), "p:stop T1");
}

TEST(DiagramNotes, EachStartKeepsItsOwnDuration) {
  const msg::Document document =
      read::read_plantuml(as_plantuml("note over p : Start T1 [1s,2s], T2 = 1.5 s and start T3\\n(4 s)."));
  ASSERT_GE(document.declarations.written.size(), 3);
  EXPECT_THAT(document.warnings, IsEmpty());
  const Time half = power_of_ten(kTimeDigits) / 2;
  EXPECT_TRUE(document.declarations.written[0].given == TimeInterval::closed(2 * half, 4 * half));
  EXPECT_TRUE(document.declarations.written[1].given == TimeInterval::closed(3 * half, 3 * half));
  EXPECT_TRUE(document.declarations.written[2].given == TimeInterval::closed(8 * half, 8 * half));
}

TEST(DiagramNotes, WhatOnlySpeaksOfATimerGetsAWarning) {
  for (const std::string note : {"over p : if rejected, stop T1", "over p : do not stop T1", "over p, q : stop T1"}) {
    EXPECT_EQ(plantuml_outline("note " + note), "");
    EXPECT_THAT(write::to_diagnostics(ask(as_plantuml("note " + note))), HasSubstr("demands nothing"));
  }
  EXPECT_EQ(note_outline("start timer for the retries"), "");
}

TEST(DiagramSyntax, LongLinesTakeLinearTime) {
  std::string messages;
  std::string remark = "' ";
  for (int count = 0; count < 20'000; ++count) {
    messages += "a->>b: x;";
    remark += "time.";
  }
  EXPECT_EQ(read::read_mermaid(as_mermaid(messages)).arrows, 20'000);
  EXPECT_EQ(read::read_plantuml(as_plantuml(remark)).arrows, 0);
}

}  // namespace
}  // namespace taut::test
