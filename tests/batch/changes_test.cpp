#include "batch/changes.h"

#include "batch/margins.h"
#include "batch/report_reader.h"
#include "run/run.h"
#include "support/suites.h"

namespace taut::test {
namespace {

write::Report revision(const std::string& text, const run::Request& request = {}, const char* name = "a.tcsp") {
  return batch::report_from_json(write::to_json(run::run_text(name, text, request)));
}

// Each as its kind and its text, with a `!` if it is for the worse.
Strings spelled_changes(const write::Report& before, const write::Report& now) {
  Strings lines;
  for (const batch::Change& change : batch::changes_between(before, now))
    lines.push_back(fmt::format("{}{} {}", change.kind, change.is_worse ? "!" : "", change.text));
  return lines;
}

Strings network_changes(const std::string& before, const std::string& now) {
  return spelled_changes(revision(before), revision(now));
}

constexpr const char* kDeadline = "b - a in [1s,13s]\nrequire b - a in [0,32s]\n";

TEST(Changes, AMarginThatFallsIsWorseAndOneThatGrowsIsNot) {
  const std::string slower = "\n\nb - a in [1s,25s]\nrequire b - a in [0,32s]\n";
  EXPECT_THAT(network_changes(kDeadline, slower),
              ElementsAre("margin! line 4, b - a: margin 19s → 7s, worst case 13s → 25s"));
  EXPECT_THAT(network_changes(slower, kDeadline),
              ElementsAre("margin line 2, b - a: margin 7s → 19s, worst case 25s → 13s"));
}

TEST(Changes, LinesThatOnlyMoveAreNone) {
  EXPECT_THAT(network_changes("B - a in [1,2]\nb - a in [1,2]\nrequire b - a in [0,3]\nrequire B - a in [0,4]\n",
                              "\nrequire B - a in [0,4]\nB - a in [1,2]\n\nrequire b - a in [0,3]\nb - a in [1,2]\n"),
              IsEmpty());
  EXPECT_THAT(spelled_changes({.file = "a", .warnings = {{{3, 1}, "see line 12 too"}}},
                              {.file = "a", .warnings = {{{5, 1}, "see line 14 too"}}}),
              IsEmpty());
}

TEST(Changes, AViolationIsNamedWithItsRequirement) {
  EXPECT_THAT(network_changes(kDeadline, "b - a in [1s,13s]\nrequire b - a in [0,10s]\n"),
              ElementsAre("verdict! holds → fails (requirements)",
                          "requirement line 2, b - a: must be in [0,32s] → must be in [0,10s]",
                          "requirement! line 2, b - a: met → violated",
                          "margin! line 2, b - a: margin 19s → -3s, worst case still 13s"));
}

TEST(Changes, TheOnlyRequirementMayComeAndGo) {
  EXPECT_THAT(network_changes(kDeadline, "b - a in [1s,13s]\n"),
              ElementsAre("requirement-removed! b - a must be in [0,32s]: it was met"));
  EXPECT_THAT(network_changes("b - a in [1s,13s]\n", kDeadline),
              ElementsAre("requirement-added line 2, b - a must be in [0,32s]: met, margin 19s"));
}

TEST(Changes, ANewRequirementAboveItsNamesakeLeavesThatAlone) {
  EXPECT_THAT(network_changes(kDeadline, std::string("require b - a in [0,20s]\n") + kDeadline),
              ElementsAre("requirement-added line 1, b - a must be in [0,20s]: met, margin 7s"));
}

TEST(Changes, WhatWasNotAnsweredIsNeitherAddedNorRemoved) {
  const write::Report whole = revision(kDeadline);
  EXPECT_THAT(spelled_changes(whole, revision("b - a in")), ElementsAre("verdict! holds → refused"));
  EXPECT_THAT(spelled_changes(revision("b - a in"), whole), ElementsAre("verdict refused → holds"));
  const write::Answer killed = write::Answer::unknown({Doubt::worker_killed});
  EXPECT_THAT(spelled_changes(whole, {.file = "a", .answer = killed}), ElementsAre("verdict! holds → unknown"));
  EXPECT_THAT(spelled_changes(whole, {.file = "a", .answer = killed, .properties = {{"requirements", killed}}}),
              ElementsAre("verdict! holds → unknown (requirements)"));
  EXPECT_THAT(spelled_changes(whole, revision(kDeadline, {.properties = {"consistent"}})),
              ElementsAre("options none → --property consistent"));
}

TEST(Changes, WarningsGoByTheirTextAndTheirNumber) {
  const write::Report one{.file = "a", .warnings = {{{3, 1}, "odd"}}};
  const write::Report more{.file = "a", .warnings = {{{2, 1}, "odd"}, {{7, 1}, "odd"}, {{9, 4}, "strange"}}};
  EXPECT_THAT(spelled_changes(one, more),
              ElementsAre("warning! lines 2, 7, odd (2 times, and 1 before)", "warning! line 9, strange"));
  EXPECT_THAT(spelled_changes(more, one), ElementsAre("warning-gone odd (1 of 2)", "warning-gone strange"));
}

TEST(Changes, AssertionsGoByTheirText) {
  const auto script = [](const std::string& rest) { return revision("channel a\nP = a -> P\n" + rest, {}, "a.csp"); };
  EXPECT_THAT(
      spelled_changes(script("assert P [T= P\nassert P [T= STOP\n"), script("\nassert P [T= P\nassert P [F= P\n")),
      ElementsAre(AllOf(HasSubstr("requirement-added "), HasSubstr("P [F= P: holds")),
                  AllOf(HasSubstr("requirement-removed! "), HasSubstr("P [T= STOP"))));
}

TEST(Changes, MarginsAreOrderedExactly) {
  const Strings rising{"-inf",
                       "-10",
                       "-0.08",
                       "0",
                       "0.09",
                       "1/3",
                       "0.333333333333333333334",
                       "9",
                       "10",
                       "100000000000000000000000000000000000000001",
                       "100000000000000000000000000000000000000002",
                       "inf"};
  for (std::size_t a = 0; a < rising.size(); ++a) {
    for (std::size_t b = 0; b < rising.size(); ++b)
      EXPECT_EQ(batch::is_less_margin(rising[a], rising[b]), a < b) << rising[a] << " and " << rising[b];
  }
}

}  // namespace
}  // namespace taut::test
