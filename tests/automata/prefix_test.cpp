#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "support/answers.h"

namespace taut::test {
namespace {

// The example of Cassez, Chatain and Jard, "Symbolic Unfoldings for Networks of Timed Automata", 2006.
constexpr const char* kThree = R"(system:three
event:t0
event:t1
event:t2
process:L
clock:1:z
location:L:0{initial:}
location:L:1{labels:late}
location:L:2
edge:L:0:1:t0{provided:z>5}
edge:L:0:2:t1
process:M
clock:1:x
location:M:A{initial: : invariant:x<=10}
location:M:B{invariant:x<=2}
location:M:C
edge:M:A:B:t2{do:x=0}
edge:M:B:C:t1{provided:x<=2}
process:R
clock:1:y
location:R:U{initial: : invariant:y<=3}
location:R:V
edge:R:U:V:t2{provided:y<=3}
sync:L@t1:M@t1
sync:M@t2:R@t2
)";

write::Report unfolded(const std::string& text, std::string events = {}) {
  return ask(text, {.action = "unfold", .events = std::move(events)});
}

TEST(Prefix, HasTheCutsAndRepresentativesOfThePaper) {
  const write::Report report = unfolded(kThree);
  const std::string text = write::to_text(report, {});
  EXPECT_THAT(text, HasSubstr("cut (L.0, M.A, R.U) at [0,3]: d <= 10, d <= 3\n"));
  EXPECT_THAT(text, HasSubstr("cut (L.0, M.B, R.V) at [0,5]: d(e2) <= 3, d(e2) <= 10, d >= d(e2), d - d(e2) <= 2\n"));
  EXPECT_THAT(text, HasSubstr("cut (L.1, M.A, R.U) at {}: d(e1) > 5, d >= d(e1), d <= 10, d <= 3\n"));
  EXPECT_THAT(text, HasSubstr("e1 t0: (L.0) → (L.1) if d(e1) > 5; never fires\n      reading (R.U), at {}\n      "
                              "reading (M.B), at {}\n  e2"));
  const auto json = nlohmann::json::parse(write::to_json(report));
  EXPECT_EQ(json["counts"]["events"], "3");
  EXPECT_EQ(json["prefix"]["events"][0]["representatives"].size(), 2);
  EXPECT_EQ(json["prefix"]["events"][0]["fires"], false);
  EXPECT_EQ(answer_to(kThree, "never late", by_method("unfolding")).verdict, Verdict::holds);
}

TEST(Prefix, SaysWhetherTimedEventsExtendToARun) {
  for (const char* events : {"e2@3,e3@5", "e3@4.5", "e3", "e2@0"})
    EXPECT_EQ(unfolded(kThree, events).answer.verdict, Verdict::holds) << events;
  for (const char* events : {"e1", "e2@2.9,e3@5", "e3@5.001", "e1,e3", "e2@1,e2@2"})
    EXPECT_EQ(unfolded(kThree, events).answer.verdict, Verdict::fails) << events;
  EXPECT_EQ(unfolded(kThree, "e3@4.5").answer.evidence.at(0).schedule.at(0).time, "2.5");
  EXPECT_EQ(unfolded(kThree, "e4").answer.verdict, Verdict::refused);
  const write::Report both =
      run::run_text("a.tck", kThree, {.action = "unfold", .properties = {"error-free"}, .events = "e3"});
  EXPECT_EQ(both.answer.verdict, Verdict::refused);
}

std::string independent(int count, std::string_view first, std::string_view back) {
  std::string text = "system:s\nevent:e\n";
  for (int index = 0; index < count; ++index) {
    text += fmt::format(
        fmt::runtime("process:P{0}\nclock:1:x{0}\nlocation:P{0}:a{{initial:" + std::string(first) +
                     "}}\nlocation:P{0}:b{{labels:b{0}:invariant:x{0}<=3}}\nedge:P{0}:a:b:e{{do:x{0}=0}}\n" +
                     std::string(back)),
        index);
  }
  return text;
}

TEST(Prefix, GrowsLinearlyForIndependentAutomata) {
  for (const int count : {2, 40}) {
    const std::string cyclic = independent(count, "", "edge:P{0}:b:a:e{{provided:x{0}>=1}}\n");
    EXPECT_EQ(unfolded(cyclic).counts.at("events"), std::to_string(2 * count));
    EXPECT_EQ(unfolded(independent(count, ":invariant:x{0}<=3", "")).counts.at("events"), std::to_string(count));
    EXPECT_EQ(verdict_on(cyclic, fmt::format("never b0,b{}", count - 1)), Verdict::fails);
  }
}

TEST(Prefix, PrivateIntegersFoldIntoPlacesAndSharedOnesAreRefused) {
  const std::string start =
      "system:s\nevent:e\nint:1:0:2:0:n\nprocess:P\nlocation:P:l{initial:}\nedge:P:l:l:e{provided:n<2:do:n=n+1}\n";
  EXPECT_THAT(write::to_text(unfolded(start), {}), HasSubstr("e2 e: (P.l n=1) → (P.l n=2)"));
  const std::string shared = start + "process:Q\nlocation:Q:l{initial::labels:q}\nedge:Q:l:l:e{provided:n==2}\n";
  EXPECT_THAT(write::to_diagnostics(unfolded(shared)),
              HasSubstr("9:1: error: this network cannot be unfolded: two processes share n"));
  EXPECT_EQ(answer_to(shared, "never q").evidence.back().message, "by zones, as two processes share n (line 9)");
}

// With one process, `check` would take zones.
TEST(Prefix, APropertyOfAnUnfoldingIsDecidedByIt) {
  const std::string text = independent(1, "", "");
  EXPECT_EQ(answer_to(text, "never b0").evidence.back().message, "by zones");
  EXPECT_EQ(answer_to(text, "never b0", {.action = "unfold"}).evidence.back().message, "by the unfolding");
}

TEST(Prefix, ADateHasItsLimits) {
  EXPECT_THAT(write::to_diagnostics(unfolded(kThree, "e2@1000001")), HasSubstr("is at most 1000000"));
  EXPECT_THAT(write::to_diagnostics(unfolded(kThree, "e2@0.0000001")), HasSubstr("at most 6 decimal places"));
}

}  // namespace
}  // namespace taut::test
