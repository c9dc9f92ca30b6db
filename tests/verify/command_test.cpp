// `--proof`, `--verify` and `taut-verify`, as users call them.
#include <gmock/gmock.h>

#include "support/sandbox.h"

namespace taut::verify {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr std::string_view kTriangle = "const T = 5\nb - a in [1,2]\nc - b in [1,2]\nc - a in [T,9]\n";

TEST(ProofCommand, TheCheckerPrintsTheAnswerOrTheFirstBadStep) {
  const test::Sandbox box;
  box.write("a.tcsp", kTriangle);
  EXPECT_EQ(box.run("taut check --proof p a.tcsp").status, 1);
  const test::Finished accepted = box.run("taut-verify a.tcsp p");
  EXPECT_EQ(accepted.status, 0);
  EXPECT_EQ(accepted.out, "a.tcsp: consistent: fails, verified\n");
  EXPECT_EQ(box.run("printf '\\357\\273\\277' > q; sed 's/$/\\r\\n/' p >> q; taut-verify a.tcsp - < q").out,
            accepted.out);

  const test::Finished rejected = box.run("sed 's/T = 5/T = 4/' a.tcsp > b.tcsp; taut-verify b.tcsp p");
  EXPECT_EQ(rejected.status, 1);
  EXPECT_EQ(rejected.out, "");
  EXPECT_EQ(rejected.err, "p:4: rejected: a cycle is not negative\n");
  for (const char* broken : {"head -n -1 p", "true", "sed 's/proof 1/proof 2/' p", "cat p p", "cat a.tcsp"})
    EXPECT_EQ(box.run(std::string(broken) + " > q; taut-verify a.tcsp q").status, 1) << broken;
  for (const char* slip : {"", "a.tcsp", "p a.tcsp.missing", "missing.tcsp p", "a.tcsp ."})
    EXPECT_EQ(box.run(std::string("taut-verify ") + slip).status, 2) << slip;
}

TEST(ProofCommand, AProofSaysWhichConstantsItIsAbout) {
  const test::Sandbox box;
  box.write("a.txt", kTriangle);
  const test::Finished finished =
      box.run("taut tighten --all-pairs --format tcsp --define T=3 --proof p a.txt > out && taut-verify a.txt p");
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.out, HasSubstr("with --format tcsp --define T=3\n"));
  EXPECT_THAT(finished.out, HasSubstr(box.run("tail -n +2 out").out));
}

TEST(ProofCommand, WhatHasNoProofIsRefusedOrSaid) {
  const test::Sandbox box;
  box.write("a.tcsp", kTriangle);
  box.write("loop.mmd", "sequenceDiagram\nloop\nA->>B: m\nend\n");
  box.write("plain.mmd", "sequenceDiagram\nA->>B: m\n");
  EXPECT_THAT(box.run("taut check --proof p loop.mmd").err, HasSubstr("--verify checks the answer"));
  EXPECT_THAT(box.run("taut check --proof p --property race-free plain.mmd").err, HasSubstr("race-free has no proof"));
  EXPECT_THAT(box.run("taut check --proof p a.tcsp plain.mmd").err, HasSubstr("one input file"));
  EXPECT_EQ(box.run("taut check --proof a.tcsp a.tcsp").status, 2);
  EXPECT_EQ(box.read("a.tcsp"), kTriangle);
  const test::Finished cut =
      box.run("taut generate dtp --size 150 > hard.tcsp; taut check --time-limit 200ms --proof p hard.tcsp");
  EXPECT_THAT(cut.out, HasSubstr("unknown"));
  EXPECT_FALSE(std::filesystem::exists(box.path() / "p"));
}

TEST(ProofCommand, AProofThatFindsNoRoomIsNoVerdict) {
  const test::Sandbox box;
  const test::Finished finished = box.run(
      "taut generate dtp --size 60 --constraints 430 > a.tcsp; TMPDIR=/dev/null/none taut check --proof p a.tcsp");
  EXPECT_THAT(finished.out, HasSubstr("unknown (cannot keep the proof"));
}

TEST(ProofCommand, ABatchSaysWhichVerdictsAreVerified) {
  const test::Sandbox box;
  box.write("a.tcsp", kTriangle);
  box.write("b.smt2", "(declare-const x Int)(assert (> x 3))(check-sat)");
  box.write("c.mmd", "sequenceDiagram\nloop\nA->>B: m\nend\n");
  EXPECT_THAT(box.run("taut batch --verify --json --out r a.tcsp b.smt2 c.mmd").out, HasSubstr(R"("verified":"3")"));
  EXPECT_THAT(box.run("taut check --json a.tcsp").out, Not(HasSubstr("verified")));
}

// Splits, splits one part again, and checks the one proof against the answer of a single run.
void expect_one_proof(const std::string& generated, const std::string& file, bool tightens, const std::string& kind) {
  const test::Sandbox box;
  const std::string option = tightens ? " --tighten" : "";
  ASSERT_THAT(
      box.run("taut generate " + generated + " > " + file + "; taut split --parts 4 --out parts " + file + option).out,
      HasSubstr(kind));
  const test::Finished finished = box.run(
      "mv parts/*-2-of-4.tpart . && taut split *.tpart --parts 3 --out parts > log && "
      "{ taut batch --verify parts --out r; taut report r --proof p; } > log; taut-verify " +
      file + " p");
  EXPECT_EQ(finished.status, 0) << generated << '\n' << finished.err;
  const std::string alone =
      box.run(std::string(tightens ? "taut tighten --full" : "taut check") + " --verify " + file).out;
  EXPECT_THAT(alone, HasSubstr(tightens ? finished.out : finished.out.substr(file.size() + 1))) << generated;
}

TEST(ProofCommand, ThePartsOfASplitGiveOneProof) {
  expect_one_proof("dtp --size 25 --constraints 200", "a.tcsp", false, "by cubes");
  expect_one_proof("dtp --size 25 --constraints 100", "a.tcsp", false, "by cubes");
  expect_one_proof("scattered --size 40 --constraints 230 --pieces 5", "a.tcsp", false, "by cubes");
  expect_one_proof("colouring --size 40 --constraints 220", "a.smt2", false, "by cubes");
  expect_one_proof("job-shop --size 5", "a.tcsp", true, "by cubes");
  expect_one_proof("scattered --size 25 --pieces 5 --seed 3", "a.tcsp", true, "by cubes");
  expect_one_proof("sparse --size 120 --open-ends", "a.tcsp", true, "by ranges");
}

TEST(ProofCommand, PartsWithoutTheirStepsGiveNoProof) {
  const test::Sandbox box;
  const test::Finished finished = box.run(
      "taut generate dtp --size 25 --constraints 200 > a.tcsp; taut split a.tcsp --parts 4 --out parts; "
      "taut batch parts --out r; taut report r --proof p");
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, HasSubstr("batch --verify"));
  EXPECT_FALSE(std::filesystem::exists(box.path() / "p"));
}

// Proofs count on the order in which the readers number points and terms.
TEST(ProofCommand, StoredProofsAreStillAccepted) {
  const test::Sandbox box;
  const test::Finished finished =
      box.run("cd $SOURCE/tests/verify/stored && for p in *.proof; do taut-verify ${p%.*.proof} $p || exit; done");
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(finished.out, box.run("cat $SOURCE/tests/verify/stored/answers.txt").out);
}

#ifndef __SANITIZE_ADDRESS__  // which keeps all code that has data
TEST(ProofCommand, TheCheckerHasNoCodeOfTheSolver) {
  const test::Sandbox box;
  const std::string count =
      " | grep -cE ' taut::(dbm|proof|run|requirements)::| taut::search::(Search|Formula|solve)|"
      " taut::tcsp::(find|tighten|schedule)| taut::smt::(Encoding|decide)'";
  EXPECT_EQ(box.run("nm -C $(which taut-verify)" + count).out, "0\n");
  EXPECT_GT(std::stoi(box.run("nm -C $(which taut)" + count).out), 100);
}
#endif

}  // namespace
}  // namespace taut::verify
