#include <fmt/format.h>

#include "support/answers.h"
#include "support/sandbox.h"
#include "write/report.h"

namespace taut::test {
namespace {

write::Report report_on_script(const std::string& script) {
  run::Request request{.format = "csp"};
  request.resources.verifies = true;
  return ask(script, std::move(request));
}

// Each `assert not` thereby also has its counterexample replayed.
void expect_all_hold(const std::string& script) {
  const write::Report report = report_on_script(script);
  ASSERT_FALSE(report.refusal) << report.refusal.value().remark.text << '\n' << script;
  ASSERT_THAT(report.properties, Not(IsEmpty()));
  for (const auto& [name, answer] : report.properties) {
    EXPECT_EQ(answer.verdict, Verdict::holds) << name << ' ' << answer.reason;
    EXPECT_EQ(answer.is_verified, name.find(" not ") == name.find(' ')) << name;
  }
}

void expect_facts(const std::string& declarations, const Strings& facts) {
  std::string script = declarations + '\n';
  for (const std::string& fact : facts) script += fmt::format("assert (({}) & SKIP) [T= SKIP\n", fact);
  expect_all_hold(script);
}

// With the operators of the first process, the checker replays a run to its end.
void expect_alike(const std::string& declarations, const std::vector<std::pair<std::string, std::string>>& pairs) {
  std::string script = declarations + "\nchannel never\n";
  for (const auto& [first, second] : pairs)
    script += fmt::format("assert {0} [FD= {1}\nassert {1} [FD= {0}\nassert not {0} [T= ({1}) ||| never -> STOP\n",
                          first, second);
  expect_all_hold(script);
}

std::string fault_in_script(const std::string& script) {
  const write::Report report = report_on_script(script);
  if (!report.refusal) return report.answer.reason;
  const Remark& remark = report.refusal.value().remark;
  return fmt::format("{}:{}: {}", remark.position.line, remark.position.column, remark.text);
}

TEST(Cspm, AScriptWithoutAssertionsDoesNotHold) {
  const write::Answer answer = report_on_script("P = STOP\n-- assert P :[deadlock free]\n").answer;
  EXPECT_EQ(answer.verdict, Verdict::unknown);
  EXPECT_THAT(answer.reason, HasSubstr("no assertion"));
}

TEST(Cspm, MapsAreOrderedByTheirKeysAndValues) {
  expect_facts("", {"(| 3 => 4 |) < (| 3 => 5 |)", "not (| 3 => 5 |) <= (| 3 => 4, 7 => 9 |)",
                    "(| 3 => {1}, 2 => {} |) >= (| 3 => {} |)", "not (| 3 => 4 |) <= (| 2 => 9 |)",
                    "not (| 3 => 4 |) < (| 3 => 4 |)", "(| 3 => true |) < (| 3 => true, 4 => false |)"});
}

TEST(Cspm, AListedSetIsComparedWithOneWithoutAnEnd) {
  expect_facts("", {"{3, 7} <= {3..}", "not {2, 7} <= {3..}", "Int >= {}"});
  EXPECT_THAT(fault_in_script("assert {1} < diff({1..}, {2..})"), HasSubstr("has no end"));
}

TEST(Cspm, CurriedAndPatternDefinitions) {
  expect_facts(
      R"(
    datatype Shape = Dot | Box.{1..3}
    subtype Small = Dot | Box.{1}
    subtype Boxes = Box
    take :: (Int) -> (<a>) -> <a>
    take(0)(_) = <>
    take(n)(<x>^rest) = <x>^take(n - 1)(rest)
    same, other :: Eq a => (a, {a}) -> (| a => Int.Bool |)
    (low, (high, _)) = (1, (5, 9))
    Box.side = Box.3
    twice(f)(x) = f(f(x))
    sum(pair) = let (x, y) = pair
                    z :: Int
                    z = x + y within z
    both(all@@(x, _)) = (all, x)
    print low)",
      {"take(2)(<4,5,6>) == <4,5>", "(low, high, side) == (1, 5, 3)", "twice(take(1))(<7,8>) == <7>",
       "sum((2, 3)) == 5", "both((1, 2)) == ((1, 2), 1)", "Small == {Dot, Box.1}", "<x | x <- <1..4>, x > 2> == <3,4>",
       "extensions(Box) == {1..3}", "productions(Box) == {| Box |}", "(1, 9) < (2, 0)", "Boxes == {| Box |}",
       "<x..3 | x <- <2, 3> > == <2, 3, 3>"});
  EXPECT_EQ(fault_in_script("f(x)(y) = 1\nf(x, y) = 2"), "2:1: f is declared twice");
  EXPECT_THAT(fault_in_script("(x, 1) = (2, 2)\nassert x == 2 & STOP [T= STOP"), HasSubstr("1:1: no clause"));
}

TEST(Cspm, StringsAndMaps) {
  expect_facts("m = (| 1 => \"a--\", 2 => \"{-\" |)\nfirst(\"yes\") = 1\nfirst(<c>^_) = if c == 'n' then 0 else 2",
               {"\"ab\" == <'a', 'b'>", R"x(#"é\n" == 2)x", "'a' < 'b'", R"x(first("yes") + first("no") == 1)x",
                "mapLookup(m, 1) == \"a--\"", "mapDelete(mapDelete(m, 1), 2) == (| |)", "not mapMember(emptyMap, 1)",
                R"x(mapToList(mapUpdate(m, 2, "")) == <(1, "a--"), (2, <>)>)x", "mapFromList(mapToList(m)) == m",
                R"x(mapUpdateMultiple(m, <(1, "x"), (2, "y")>) == (| 2 => "y", 1 => "x" |))x", "mapDelete(m, 1) < m",
                "card(Map({1, 2}, Bool)) == 9", "show(12) == \"12\""});
  const write::Report report =
      report_on_script("channel c : {\"a\\\"\"}.Map({1}, {'x'})\nassert STOP [T= c?s!(| 1 => 'x' |) -> STOP");
  EXPECT_THAT(report.properties.at(0).answer.evidence.at(0).trace, ElementsAre("c.\"a\\\"\".(| 1 => 'x' |)"));
  EXPECT_EQ(fault_in_script("assert STOP [T= error(\"no\")"), "1:17: the script reports an error: no");
  EXPECT_EQ(fault_in_script("s = \"open\nt = 1"), "1:5: this quote is never closed");
  EXPECT_THAT(fault_in_script("assert STOP [T= mapLookup(emptyMap, 3)"), HasSubstr("no key 3"));
}

TEST(Cspm, EndlessSetsTellTheirMembers) {
  const std::string declarations =
      "datatype Tree = Leaf | Fork.Tree.Tree\nchannel n : Int\nchannel m : Bool.{0..}\nchannel t : Tree.Seq({0, 1})\n"
      "second(<_, x>^_) = x";
  expect_facts(declarations,
               {"member(-3, Int)", "not member(2, {3..})", "member(Fork.Leaf.Fork.Leaf.Leaf, Tree)",
                "not member(Fork.Leaf, Tree)", "inter({n.1, m.true.2}, {| m.true |}) == {m.true.2}",
                "not member(n.1, diff(Events, {| n |}))", "head(tail(<2..>)) == 3", "second(<0>^<7..>) == 7",
                "member({1}, Set(Int))", "not member(<2>, Seq({0, 1}))", "member(n.4, Union({{| n |}, {| m |}}))"});
  expect_alike(declarations, {{"(n.1 -> m?b!2 -> STOP) \\ {| n |}", "m.true.2 -> STOP [] m.false.2 -> STOP"},
                              {"n?x:{1, 2} -> STOP [| {| n |} |] n.2 -> STOP", "n.2 -> STOP"},
                              {"t?Leaf!<1> -> STOP [Events || {| t |}] t.Leaf.<1> -> STOP", "t.Leaf.<1> -> STOP"}});
  for (const char* process : {"n?x -> STOP", "RUN({| n |})", "Int == {0..} & STOP", "card({Int, {0..}}) == 2 & STOP",
                              "#<1..> == 0 & STOP", "[] x : Tree @ STOP"})
    EXPECT_THAT(fault_in_script(declarations + "\nassert STOP [T= " + process), HasSubstr("no end")) << process;
  EXPECT_THAT(fault_in_script(declarations + "\nassert STOP [T= m.true.(-1) -> STOP"), HasSubstr("is no event"));
}

TEST(Cspm, Modules) {
  expect_alike(R"(
    channel c : {0..9}
    k = 1
    instance Two = Count(2, STOP)
    module Outer
      k = 4
    exports
      module Inner
      exports
        datatype T = A | B
        P = c.k -> STOP
      endmodule
    endmodule
    module Count(n, Next)
      Loop(i) = if i == n then Next else c.(i + k) -> Loop(i + 1)
    exports
      channel own
      P = own -> Loop(0)
    endmodule
    instance One = Count(1, Two::P)
    instance Again = Outer
    f(Outer::Inner::A) = 7
    f(_) = 8)",
               {{"Outer::Inner::P", "c.4 -> STOP"},
                {"Again::Inner::P", "c.4 -> STOP"},
                {"One::P", "One::own -> c.1 -> Two::own -> c.1 -> c.2 -> STOP"},
                {"c.f(Outer::Inner::B) -> STOP", "c.8 -> STOP"}});
  EXPECT_EQ(fault_in_script("module M\nx = 1\nexports\nendmodule\ny = M::x"), "5:5: M does not export x");
  EXPECT_EQ(fault_in_script("y = M::x"), "1:5: there is no module M");
  EXPECT_EQ(fault_in_script("module M(x)\nexports\nendmodule\ninstance I = M(1, 2)"), "4:14: M takes 1 arguments");
  EXPECT_THAT(fault_in_script("module M(x)\nexports\ninstance J = M(x)\nendmodule\ninstance I = M(1)"),
              HasSubstr("nests at most"));
}

TEST(Cspm, RarerOperators) {
  expect_alike("channel a, b, e\nchannel l, r : {0, 1}\nchannel d : {0, 1}.{0, 1}\nCell = l?x -> r!x -> STOP",
               {{"[r <-> l] i : <1..3> @ Cell", "Cell"},
                {"l$x -> r!x -> STOP", "l.0 -> r.0 -> STOP |~| l.1 -> r.1 -> STOP"},
                {"d$x?y -> STOP", "d.0?y -> STOP |~| d.1?y -> STOP"},
                {"d$x:{1}$y -> STOP", "d.1.0 -> STOP |~| d.1.1 -> STOP"},
                {"d$x -> STOP", "|~| v : {| d |} @ v -> STOP"},
                {"a -> STOP \\ {a} ||| b -> STOP", "b -> STOP"},
                {"a -> b -> STOP |\\ {b}", "b -> STOP"},
                {"[+ {a} +] i : {0, 1} @ a -> l.i -> STOP", "a -> l?x -> STOP"},
                {"prioritise(a -> STOP [] b -> STOP [] e -> STOP, <{}, {a}, {b}>)", "a -> STOP [] e -> STOP"},
                {"prioritise((a -> STOP [] b -> STOP) [> STOP, <{a}, {b}>)", "a -> STOP [> STOP"}});
  EXPECT_THAT(fault_in_script("channel c : Bool.Bool\nP = c?x$y -> P"), HasSubstr("2:9: `$` must stand before"));
  EXPECT_THAT(fault_in_script("channel a, b\nassert STOP [T= STOP [a <-> a, a <-> b] STOP"), HasSubstr("a is linked"));
  EXPECT_THAT(fault_in_script("channel a\nassert STOP [T= prioritise(STOP, <{a}, {a}>)"), HasSubstr("two priorities"));
  EXPECT_THAT(fault_in_script("channel a\nassert STOP [T= prioritise(CHAOS({a}), <{}, {a}>)"), HasSubstr("not known"));
}

TEST(Cspm, TimedSectionsLetTockPass) {
  const std::string declarations = R"(
    channel a, b, tock
    cost(e) = if e == a then 2 else 0
    Timed(cost) {
      Slow = a -> b -> STOP
      Late = timed_priority((WAIT(1) ||| WAIT(2)) ; b -> STOP)
      Either = timed_priority((WAIT(1) ; b -> STOP) [] false & SKIP)
      Broken = timed_priority(STOP /\ (WAIT(1) ; b -> STOP))
    }
    Idle = tock -> Idle
    B = tock -> B [] b -> Idle
    A = tock -> A [] a -> tock -> tock -> B)";
  expect_alike(declarations,
               {{"Slow", "A"}, {"Late", "tock -> tock -> B"}, {"Either", "tock -> B"}, {"Broken", "tock -> B"}});
  expect_all_hold(declarations + "\nassert not Idle [T= Late\nassert not RUN({a, tock}) [T= Slow");
  expect_all_hold("channel a\nTimed { P = STOP }\nassert RUN({tock}) [FD= P\nassert Events == {a, tock}");
  EXPECT_EQ(fault_in_script("tock = 1\nTimed { P = STOP }"), "2:1: a `Timed` section needs `channel tock`");
  EXPECT_EQ(fault_in_script("channel tock\nP = WAIT(1)"), "2:5: WAIT is not defined");
}

TEST(Cspm, TracesAndOptionsOfAssertions) {
  expect_all_hold(R"(
    channel a, b, tock
    P = a -> (b -> STOP |~| STOP)
    assert P :[has trace [T]]: <a, b>
    assert not P :[has trace [T]]: <b>
    assert P :[has trace]: <a>
    assert not P :[has trace [F]]: <a, b>
    assert not (DIV [] P) :[has trace [FD]]: <a>
    assert not P :[deadlock free [F]] :[partial order reduce [precise]]
    assert not STOP [T= tock -> STOP [> STOP
    assert STOP [T= tock -> STOP [> STOP :[tau priority over]: {tock})");
  EXPECT_THAT(fault_in_script("assert STOP [R= STOP"), HasSubstr("refusal testing"));
}

TEST(Cspm, AQuantifierMayHaveSquareBrackets) {
  const std::string start = "channel a\nassert [2,2].a -> STOP \\ {a} |= ";
  EXPECT_EQ(report_on_script(start + "A[!a U[2,2] a] & E[true U a]").answer.verdict, Verdict::holds);
  EXPECT_EQ(report_on_script(start + "A[!a U[0,1] a]").answer.verdict, Verdict::fails);
  EXPECT_THAT(fault_in_script(start + "A[!a U a)"), HasSubstr("expected `]`"));
}

TEST(Cspm, IncludedFilesKeepTheirPlaces) {
  const Sandbox box;
  std::filesystem::create_directory(box.path() / "lib");
  box.write("lib/events.csp", "channel c : {0, 1}\n");
  box.write("lib/part.csp", "include \"events.csp\"\nP(n) = c.n -> STOP\nassert STOP [T= P(0)\n");
  const auto check = [&](const std::string& script) {
    box.write("main.csp", "include \"lib/part.csp\"\n" + script);
    const Finished finished = box.run("taut check main.csp");
    return finished.out + finished.err;
  };
  EXPECT_THAT(check("include \"lib/events.csp\"\nassert P(1) [T= P(1)"),
              AllOf(HasSubstr("lib/part.csp:3:1 STOP [T= P(0): fails"), HasSubstr(" 3:1 P(1) [T= P(1): holds"),
                    HasSubstr("main.csp:1:1: the specification")));
  EXPECT_THAT(check("assert STOP [T= P(2)"), AllOf(HasSubstr("main.csp:1:1:"), HasSubstr("in lib/part.csp:2:10: c.2")));
  EXPECT_THAT(check("include \"main.csp\""), HasSubstr("main.csp includes itself"));
  EXPECT_THAT(check("include \"none.csp\""), HasSubstr("there is no file none.csp"));
  box.write(".notes", "x = 1\n");
  EXPECT_THAT(check("include \".notes\""), HasSubstr("only if its name ends in .csp"));
  box.write("lib/endless.csp", "\n\n\nchannel w : Int\nQ = w?x -> STOP\n");
  EXPECT_THAT(check("include \"lib/endless.csp\"\nassert Q [T= Q"), HasSubstr("line 2: this needs all members"));
  box.write("lib/events.csp", "channel c : {0, 1\n");
  EXPECT_THAT(check(""), HasSubstr("in lib/events.csp:2:1: "));
}

TEST(Cspm, AnArgumentIsOnlyEvaluatedWhereItIsNeeded) {
  expect_alike(
      "channel a, b\nAfter(X) = a -> X\nP = After(b -> STOP [] P)\nQ = a -> (b -> STOP [] Q)\nC(n) = After(C((n + 1) % "
      "3))\nexternal loop",
      {{"P", "Q"}, {"C(0)", "RUN({a})"}, {"loop(a -> SKIP)", "RUN({a})"}});
  expect_facts("first(x, y) = x\nboth((x, y)) = x + y",
               {"first(1, head(<>)) == 1", "first(2, error(\"unused\")) == 2"});
  EXPECT_THAT(refusal_of("channel a\nsame(x) = x\nf(0) = 1 / 0\nf(n) = same(f(n - 1))\nassert f(100) == 0"),
              HasSubstr("3:8: this divides by zero"));
  EXPECT_THAT(report_on_script("same(x) = x\nP = same(same(P))\nassert P :[deadlock free]").answer.reason,
              HasSubstr("no event to guard it"));
}

TEST(Cspm, ARowOfCallsThroughArgumentsMayBeLongOrEndless) {
  const std::string after = "channel a, b\nAfter(X) = a -> X\n";
  expect_alike(after +
                   "Up(n) = After(Up(n + 1))\nTo(n) = if n == 0 then b -> STOP else After(To(n - 1))\n"
                   "By(n) = if n == 0 then b -> STOP else a -> By(n - 1)",
               {{"To(5000)", "By(5000)"}, {"Up(0) [| {a} |] By(5000)", "By(5000)"}});
  EXPECT_THAT(refusal_of(after + "channel c : {0..3}\nC(n) = c!n -> STOP [] After(C(1 / (1 - n)))\n"
                                 "assert C(0) :[divergence free]"),
              HasSubstr("this divides by zero"));
  EXPECT_THAT(report_on_script("add(x, y) = x + y\nf(n) = add(f(n + 1), f(n + 2))\nassert f(0) == 0").answer.reason,
              HasSubstr("nests at most"));
}

TEST(Cspm, ARecursionMayBeAsDeepAsALongSequence) {
  const std::string sum = "sum(n) = if n == 0 then 0 else n + sum(n - 1)\n";
  expect_facts(sum, {"sum(20000) == 200010000"});
  EXPECT_THAT(refusal_of("channel a\nf(n) = if n == 0 then 1 / 0 else f(n - 1)\nassert f(9000) == 0"),
              HasSubstr("divides by zero"));
  EXPECT_THAT(report_on_script(sum + "assert sum(-1) == 0").answer.reason, HasSubstr("nests at most"));
}

TEST(Cspm, TheTailsOfALongSequenceAreTheSameValuesAsItsCopies) {
  const std::string walks =
      "channel c : {<101..300>}\ndrop(0, s) = s\ndrop(n, s) = drop(n - 1, tail(s))\nlast(<x>) = x\nlast(<_, _>^s) = "
      "last(s)\n"
      "back(<>) = <>\nback(<x>^s) = back(s)^<x>\n";
  expect_facts(
      walks, {"drop(100, <1..300>) == <101..300>", "card({<201..300>, drop(200, <1..300>), drop(1, <200..300>)}) == 1",
              "member(c.drop(99, <2..300>), {| c |})", "last(<1..301>) == 301"});
  // The tails cost little, unlike sequences that grow.
  const run::Request frugal{.resources = {.budget = kUsualBudget / 200}};
  EXPECT_EQ(ask(walks + "assert #drop(4000, <1..5000>) == 1000", frugal).answer.verdict, Verdict::holds);
  EXPECT_EQ(ask(walks + "assert #back(<1..5000>) == 5000", frugal).answer.verdict, Verdict::unknown);
}

TEST(Cspm, AnOptionMayEndWithAColonAndSymmetryChangesNothing) {
  const write::Report report = report_on_script(R"(datatype T = A | B
    channel c : T
    P = c?x -> P
    assert P :[deadlock free]:
    assert P :[deterministic [F]]: :[partial order reduce]:
    assert not STOP [T= P :[symmetry reduce]: T, diff(T, {A})
    assert P [T= P :[symmetry reduce [sorted]]:
    Q = P
    assert Q :[deadlock free [V]])");
  ASSERT_EQ(report.properties.size(), 5) << write::to_diagnostics(report);
  for (std::size_t index = 0; index < 5; ++index)
    EXPECT_EQ(report.properties[index].answer.verdict, index < 4 ? Verdict::holds : Verdict::unknown) << index;
}

TEST(Cspm, AChannelMayHaveMoreEventsThanCanBeListed) {
  expect_alike("channel c : {0..199}.{0..199}.{0..199}\nchannel s : Set({0..40})\nchannel a",
               {{"(c.7.8?x -> a -> STOP [| {| c |} |] c?y:{7}!8!9 -> STOP) \\ {| c |}", "a -> STOP"},
                {"s.{3, 40} -> a -> STOP \\ {| s |}", "a -> STOP"}});
  EXPECT_THAT(refusal_of("channel c : {0..199}.{0..199}.{0..199}\nassert STOP [T= c.1.200.1 -> STOP"),
              HasSubstr("is no event"));
  EXPECT_THAT(report_on_script("assert card(Set({0..40})) > 0").answer.reason, HasSubstr("over a million"));
}

TEST(Cspm, TheFunctionsOnRelations) {
  expect_facts(
      "external mtransclose, transpose\nR = {(1, 2), (1, 3), (5, 3), (7, 8)}",
      {"relational_image(R)(1) == {2, 3}", "relational_image(R)(2) == {}", "relational_inverse_image(R)(3) == {1, 5}",
       "transpose({(1, true)}) == {(true, 1)}", "mtransclose(R, {2..7}) == {(2, 3), (2, 5)}"});
  EXPECT_THAT(refusal_of("channel a, b\nassert STOP [T= prioritisepo(STOP, {}, {(a, b), (b, a)}, {})"),
              HasSubstr("has priority over itself"));
}

TEST(Cspm, ABooleanIsAnAssertionAndAForeignOneLeavesTheOthersTheirVerdicts) {
  const write::Report report = report_on_script(
      "assert 1 < 2\nassert not true or true\nassert 2 < 1\nassert STOP [R= STOP\nassert STOP |= LTL: \"G "
      "true\"\nassert STOP [T= STOP");
  std::vector<Verdict> verdicts;
  for (const auto& [name, answer] : report.properties) verdicts.push_back(answer.verdict);
  using enum Verdict;
  EXPECT_THAT(verdicts, ElementsAre(holds, holds, fails, unknown, unknown, holds));
  EXPECT_THAT(refusal_of("channel a\nassert STOP"), HasSubstr("2:1: expected true or false"));
}

TEST(Cspm, WhatGeneratorsOfScriptsWrite) {
  expect_facts("channel a, tock\nn = 3\n<x, y> = <1, 2>", {"{| | i <- {1, 2} |} == {}", "x + y == n"});
  expect_alike(
      "channel a, tock\nchannel c : Int\nP = let Timed(\\ _ @ 1) { Q = a -> STOP } within Q\nR = tock -> R [] a -> "
      "RUN({tock})",
      {{"P", "R[[ ]]"}, {"(c.1 -> STOP |~| a -> STOP) \\ {| c |}", "STOP |~| a -> STOP"}});
}

}  // namespace
}  // namespace taut::test
