// The solver's proofs: all are accepted, and no change to a proof or its problem gets a false answer through.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <sstream>

#include "base/random.h"
#include "claims/checking.h"
#include "generators/generators.h"
#include "run/run.h"
#include "support/campaign.h"
#include "support/sandbox.h"

namespace taut::verify {
namespace {

using Answers = std::map<std::string, std::string>;

Answers answers_in(const write::Report& report) {
  Answers answers;
  for (const auto& [name, answer] : report.properties) answers[name] = to_string(answer.verdict);
  if (!report.constraints) return answers;
  std::string& values = answers["values"] = to_string(report.answer.verdict);
  for (const auto& row : *report.constraints) values += ' ' + row.tight;
  for (const auto& pair : report.pairs) answers["pairs"] += ' ' + pair.tight;
  return answers;
}

// Nothing if it is rejected.
std::optional<Answers> proved_by(const std::string& proof, const test::Trial& trial) try {
  std::istringstream text(proof);
  Control control({.threads = 1});
  return answers_in(claims::check_proof(trial.name, trial.text, text, control));
} catch (const Rejection&) {
  return std::nullopt;
} catch (const InputError&) {
  return std::nullopt;
}

std::string with_another_number(std::string text, Random& random) {
  const std::size_t start = text.find_first_of("0123456789", random.below(text.size()));
  if (start == std::string::npos) return text;
  const std::size_t length = std::min<std::size_t>(text.find_first_not_of("0123456789", start) - start, 9);
  const std::int64_t old = std::stoll(text.substr(start, length));
  const std::array others{old + 1, std::abs(old - 1), 2 * old, old / 2, old + 20, std::int64_t{0}};
  return text.replace(start, length, std::to_string(others.at(random.below(others.size()))));
}

std::string without_a_line(std::string text, Random& random) {
  const std::size_t start = text.rfind('\n', random.below(text.size())) + 1;
  return text.erase(start, text.find('\n', start) + 1 - start);
}

std::string with_a_word_turned(std::string text, Random& random) {
  constexpr auto kTurns = std::to_array<std::pair<std::string_view, std::string_view>>(
      {{"holds", "fails"}, {"solved", "refuted"}, {" -", " "}, {"]", ")"}, {"[", "("}, {"<=", "<"}, {"or", "and"}});
  auto [one, other] = kTurns.at(random.below(kTurns.size()));
  if (random.percent(50)) std::swap(one, other);
  const std::size_t start = text.find(one, random.below(text.size()));
  return start == std::string::npos ? text : text.replace(start, one.size(), other);
}

std::string mutated(const std::string& text, Random& random) {
  return std::array{with_another_number, with_another_number, without_a_line, with_a_word_turned}.at(random.below(4))(
      text, random);
}

class ProofOfTrial {
 public:
  ProofOfTrial(std::uint64_t seed, const test::Sandbox& sandbox) : trial(test::trial_for(seed, 0)) {
    trial.request.resources.threads = 1;
    run::Request request = trial.request;
    request.proof = sandbox.path() / fmt::format("{}.proof", seed);
    truth = answers_in(run::run_text(trial.name, trial.text, request));
    if (std::filesystem::exists(*request.proof)) text = sandbox.read(request.proof->filename());
  }

  test::Trial trial;
  Answers truth;
  std::string text;  // none for a graph
};

TEST(Proofs, ASmallCampaignHasEveryAnswerVerified) {
  std::map<std::string, std::set<Verdict>> seen;
  for (std::uint64_t seed = 1; seed <= 3000; ++seed) {
    test::Trial trial = test::trial_for(seed);
    trial.request.resources.verifies = true;
    const write::Answer answer = run::run_text(trial.name, trial.text, trial.request).answer;
    seen[trial.family].insert(answer.verdict);
    const bool is_decided = answer.verdict == Verdict::holds || answer.verdict == Verdict::fails;
    ASSERT_TRUE(is_decided ? answer.is_verified : answer.cause != "rejected" && answer.cause != "internal-error")
        << "seed " << seed << ": " << answer.reason;
  }
  for (const generators::Family& family : generators::families()) EXPECT_TRUE(seen.contains(std::string(family.name)));
  for (const char* family : {"planted", "scattered", "dtp", "chart", "deadlines", "required", "terms"})
    EXPECT_TRUE(seen[family].contains(Verdict::holds) && seen[family].contains(Verdict::fails)) << family;
}

// These reach restarts, stolen cubes, forgotten clauses, wide and lazy queries, regions, blocks and strips.
TEST(Proofs, LongSearchesAreVerified) {
  using generators::Recipe;
  const std::vector<std::tuple<std::string, const char*, Recipe>> cases{
      {"dtp", "check", {.size = 45, .constraints = 330}},
      {"scattered", "check", {.size = 60, .constraints = 340, .pieces = 5}},
      {"colouring", "check", {.size = 60, .constraints = 300}},
      {"job-shop", "tighten", {.size = 6}},
      {"planted", "tighten", {.size = 40, .pieces = 4}},
      {"planted", "tighten", {.size = 85, .pieces = 2, .open_ends = true}},
      {"sparse", "tighten", {.size = 600}},
      {"sparse", "check", {.size = 2500, .noise = 1}},
      {"chart", "check", {.size = 900, .pieces = 3, .noise = 1}},
      {"chart", "tighten", {.size = 70, .pieces = 2}}};
  for (const auto& [name, action, recipe] : cases) {
    const generators::Family& family = *std::ranges::find(generators::families(), name, &generators::Family::name);
    for (const unsigned threads : {1U, 4U}) {
      run::Request request{.action = action == std::string("check") ? run::Action("check") : run::Action("tighten"),
                           .resources = {.threads = threads, .verifies = true}};
      request.timing.conflict_budget = 0;
      const write::Answer answer =
          run::run_text(fmt::format("a.{}", family.suffix), family.write(recipe), request).answer;
      EXPECT_TRUE(answer.is_verified) << name << ' ' << action << ' ' << threads << ": " << answer.reason;
    }
  }
}

TEST(Proofs, NoMutatedProofProvesAFalseAnswer) {
  const test::Sandbox sandbox;
  std::size_t rejected = 0;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    const ProofOfTrial proof(seed, sandbox);
    if (proof.text.empty()) continue;
    ASSERT_TRUE(proved_by(proof.text, proof.trial)) << "seed " << seed;
    Random random(seed);
    for (int round = 0; round < 40; ++round) {
      std::string text = mutated(proof.text, random);
      if (random.percent(30)) text = mutated(text, random);
      const std::optional<Answers> proved = proved_by(text, proof.trial);
      rejected += proved ? 0 : 1;
      ASSERT_TRUE(!proved || std::ranges::includes(proof.truth, *proved)) << "seed " << seed << '\n' << text;
    }
  }
  EXPECT_GT(rejected, 3000);
}

TEST(Proofs, NoProofHoldsForAMutatedProblemWithAnotherAnswer) {
  const test::Sandbox sandbox;
  std::size_t changed = 0;
  for (std::uint64_t seed = 1001; seed <= 1250; ++seed) {
    const ProofOfTrial proof(seed, sandbox);
    Random random(seed);
    for (int round = 0; round < 12 && !proof.text.empty(); ++round) {
      test::Trial other = proof.trial;
      other.text = mutated(other.text, random);
      const Answers truth = answers_in(run::run_text(other.name, other.text, other.request));
      changed += !truth.empty() && truth != proof.truth ? 1 : 0;
      const std::optional<Answers> proved = proved_by(proof.text, other);
      ASSERT_TRUE(!proved || std::ranges::includes(truth, *proved)) << "seed " << seed << '\n' << other.text;
    }
  }
  EXPECT_GT(changed, 200);
}

}  // namespace
}  // namespace taut::verify
