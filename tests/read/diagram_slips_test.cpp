#include <fmt/format.h>

#include "support/answers.h"

namespace taut::test {
namespace {

// A request and its reply, which take 2 s together, and then these lines from line 6 on. `§` is the comment sign.
Strings round_trips(std::string_view lines) {
  const auto with = [&](std::string text, std::string_view sign) {
    for (std::size_t at = 0; (at = text.find("§", at)) != std::string::npos;) text.replace(at, 2, sign);
    return text;
  };
  const auto flow = [&](std::string_view ask, std::string_view reply) {
    return fmt::format("{}\n§ taut: label q; delay [1s]\n{}\n§ taut: label r; delay [1s]; after [0]\n{}\n", ask, reply,
                       lines);
  };
  return {with("sequenceDiagram\n" + flow("a->>b: ask", "b->>a: reply"), "%%"),
          with("@startuml\n" + flow("a -> b", "b -> a") + "@enduml\n", "'"),
          with("msc { a, b;\n" + flow("a -> b;", "b -> a;") + "}\n", "#")};
}

std::string uml_refusal(std::string_view lines) {
  return refusal_of("@startuml\n" + std::string(lines) + "\n@enduml\n");
}

TEST(DiagramSlips, TimingBehindAWrongPrefixIsRefused) {
  for (const auto& [line, cause] : std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"§ tuat: require time q to r [0,1s]", "`tuat` looks like a slip"},
           {"§ Tautt: label x", "`Tautt` looks like a slip"},
           {"§ tau: dealy [5]", "`tau` looks like a slip"},
           {"§ taut require time q to r [0,1s]", "a colon must follow"},
           {"§ taut; require q to r under 1s", "a colon must follow"},
           {"§ taut：measure q to r", "a colon must follow"},
           {"§ § taut: require time q to r [0,1s]", "directly behind"},
           {"§ the deadline, taut: require", "directly behind"},
           {"§ require time q to r [0,1s] by contract", "does not begin with `taut:`"},
           {"§ timing: requre time q to r (0,2*T1]", "does not begin with `taut:`"},
           {"§ start T at a [1s] require stopped", "does not begin with `taut:`"},
           {"§ stop T at a", "does not begin with `taut:`"},
           {"§ after 5 ms", "does not begin with `taut:`"},
           {"§ require stopped", "does not begin with `taut:`"},
           {"§ + [5s,6s]", "belongs to no statement"}}) {
    for (const std::string& text : round_trips(line))
      EXPECT_THAT(refusal_of(text), AllOf(testing::StartsWith("6:"), HasSubstr(cause))) << text;
  }
  EXPECT_THAT(refusal_of("sequenceDiagram\n%%% taut: unit ms"), HasSubstr("2:5: `taut:` is read only"));
  EXPECT_THAT(refusal_of("sequenceDiagram\n%% default delay [1,2]"), HasSubstr("2:4: this looks like timing"));
}

TEST(DiagramSlips, ProseIsNoTiming) {
  for (const std::string prose :
       {"start the session", "after login", "time out", "that: is all", "after 200 OK", "stop polling at midnight",
        "Taut checks this with 2 links", "tau: time constant", "delay (optional)", "after [RFC 3261] says so",
        "unit test", "require a token", "timeout 30s", "a->>b: start", "[1] see above", "taut: # delay [9s]"}) {
    for (const std::string& text : round_trips("§ " + prose)) {
      const write::Report report = ask(text);
      EXPECT_EQ(write::to_diagnostics(report), "") << text;
    }
  }
  EXPECT_EQ(uml_refusal("' label printer\n' delay 5s\n' const x = 1\na -> b : after [1,2]"), "accepted");
  EXPECT_EQ(uml_refusal("user -> taut: start the check\ntaut -> user : it's done"), "accepted");
}

TEST(DiagramSlips, TimingOutsideACommentIsRefused) {
  const auto unread = [](std::string_view place) {
    return HasSubstr(std::string(place) + ": this timing would not be read");
  };
  EXPECT_THAT(uml_refusal("a -> b : x ' taut: delay [1]"), unread("2:14"));
  EXPECT_THAT(uml_refusal("a -> b : x ' delay [1,2]"), unread("2:14"));
  EXPECT_THAT(uml_refusal("a -> b : x taut: label x"), unread("2:12"));
  EXPECT_THAT(uml_refusal("%% taut: unit ms"), unread("2:4"));
  EXPECT_THAT(uml_refusal("note over a\ntaut: unit ms\nend note"), unread("3:1"));
  EXPECT_THAT(refusal_of("' taut: unit ms\n@startuml\n@enduml"), unread("1:3"));
  EXPECT_THAT(refusal_of("@startuml\n@enduml\n' taut: unit ms"), unread("3:3"));
  EXPECT_THAT(refusal_of("sequenceDiagram\na->>b: x // taut: delay [1]"), unread("2:13"));
  EXPECT_THAT(refusal_of("sequenceDiagram\na->>b: x %% tuat: delay [1]"), unread("2:13"));
  EXPECT_THAT(refusal_of("sequenceDiagram\n' taut: unit ms"), unread("2:3"));
  EXPECT_THAT(refusal_of("---\n# taut: unit ms\n---\nsequenceDiagram"), unread("2:3"));
  EXPECT_THAT(refusal_of("msc { a; a -> a [label=\"taut: delay [1]\"]; }"), unread("1:25"));
  EXPECT_THAT(refusal_of("msc { a;\n%% taut: unit ms\n}"), unread("2:4"));
}

TEST(DiagramSlips, EveryKindOfCommentIsRead) {
  const std::string deadline = "taut: require time q to r [0,1s]";
  const auto verdict = [](std::size_t format, const std::string& lines) {
    const write::Report report = ask(round_trips(lines)[format]);
    EXPECT_EQ(write::to_diagnostics(report), "") << lines;
    return report.answer.verdict;
  };
  for (const std::string start : {"# ", "% ", "a->>b: more %% ", "a->>b: more # "})
    EXPECT_EQ(verdict(0, start + deadline), Verdict::fails);
  EXPECT_EQ(verdict(1, "/' taut: unit s\n  require time q to r [0,1s]\n  Agreed with the vendor. '/"), Verdict::fails);
  EXPECT_EQ(verdict(1, "note over a\n' " + deadline + "\nend note"), Verdict::fails);
  EXPECT_EQ(verdict(2, "/**\n * Agreed with the vendor.\n * " + deadline + "\n **/"), Verdict::fails);
  EXPECT_EQ(ask("%% " + deadline + "\n" + round_trips("")[0]).answer.verdict, Verdict::fails);
}

TEST(DiagramSlips, AStatementNeedsOneClearMessage) {
  for (const std::string between : {"note over b : thinks", "note right : thinks", "== later ==", "..."})
    EXPECT_THAT(uml_refusal("a -> b\n" + between + "\n' taut: after [1]\nb -> a"),
                HasSubstr("4:9: below a note or divider"));
  EXPECT_EQ(uml_refusal("a -> b\nnote right : big\n' taut: delay [1]; label x"), "accepted");
  EXPECT_EQ(uml_refusal("a -> b\nnote over b\nstart T1\nas usual\nend note\n' taut: after [1]"), "accepted");
  EXPECT_THAT(uml_refusal("a -> b\n' taut: delay [1]\n' b -> a\n' taut: delay [2]"),
              HasSubstr("5:9: the message above has a `delay`"));
  EXPECT_THAT(uml_refusal("a -> b\n/' taut: delay [1] '/ b -> a"), HasSubstr("3:10: this belongs directly below"));
  EXPECT_THAT(refusal_of("msc { a; a -> a;\n/* taut: delay [1] */ a -> a; }"),
              HasSubstr("2:10: this belongs directly below"));
}

TEST(DiagramSlips, NoPauseIsLostInSilence) {
  const auto paused = [](std::string_view lines) {
    return round_trips(std::string(lines) + "\n' taut: measure q to z")[1];
  };
  EXPECT_EQ(tight(paused("...5s...\nalt\na -> a\n' taut: delay [0]\nelse\na -> a\n' taut: delay [1s]\nend\n"
                         "a -> a\n' taut: label z; after [0]; delay [0]"))
                .back(),
            "[7,7]+[8,8]");
  EXPECT_EQ(tight(paused("' taut: start T at a [9s]\n...5s...\n' taut: stop T at a; label z")).back(), "[7,7]");
  const std::string last = "\na -> b\n' taut: label z";
  EXPECT_THAT(refusal_of(paused("...5s...\n...6s..." + last)), HasSubstr("6:4: another pause follows"));
  EXPECT_THAT(refusal_of(paused("loop\na -> b\n...5s...\nend" + last)), HasSubstr("8:4: no message follows"));
  EXPECT_THAT(refusal_of(paused("...5s...\nopt\na -> b\nend" + last)), HasSubstr("6:4: the frame below"));
  EXPECT_THAT(refusal_of(paused("...5s..." + last + "; after [1s]")),
              HasSubstr("8:18: this `after` would replace the pause on line 6"));
  EXPECT_THAT(write::to_diagnostics(ask(round_trips("...5s...")[1])), HasSubstr("6:4: warning: no message follows"));
  EXPECT_THAT(write::to_diagnostics(ask(round_trips("...5s...\n...6s...\na -> b")[1])),
              HasSubstr("6:4: warning: another pause"));
}

}  // namespace
}  // namespace taut::test
