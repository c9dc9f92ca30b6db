// `taut_campaign FIRST COUNT`: solves the trials of these seeds with --verify, and counts the outcomes by family.
#include "support/campaign.h"

#include <fmt/format.h>

#include <span>

#include "run/run.h"

namespace {

struct Counts {
  std::uint64_t holds = 0;
  std::uint64_t fails = 0;
  std::uint64_t unverified = 0;
  std::uint64_t without_verdict = 0;
  std::uint64_t faults = 0;
  std::uint64_t steals = 0;

  // Returns whether all is well.
  bool add(const taut::write::Report& report) {
    using taut::Verdict;
    const taut::write::Answer& answer = report.answer;
    steals += report.statistics.steals;
    if (answer.cause == "rejected" || answer.cause == "internal-error") return ++faults == 0;
    if (answer.verdict == Verdict::unknown || answer.verdict == Verdict::refused) return ++without_verdict > 0;
    std::uint64_t& verified = answer.verdict == Verdict::holds ? holds : fails;
    ++(answer.is_verified ? verified : unverified);
    return answer.is_verified;
  }
};

}  // namespace

int main(int count, char** arguments) try {
  if (count != 3) throw std::invalid_argument("takes the first seed, and the number of seeds");
  const std::uint64_t first = std::stoull(arguments[1]);
  std::map<std::string, Counts> families;
  bool is_well = true;
  for (std::uint64_t seed = first; seed < first + std::stoull(arguments[2]); ++seed) {
    taut::test::Trial trial = taut::test::trial_for(seed);
    trial.request.resources.verifies = true;
    const taut::write::Report report = taut::run::run_text(trial.name, trial.text, trial.request);
    families["all"].add(report);
    if (families[trial.family].add(report)) continue;
    is_well = false;
    fmt::print("seed {}, {}: {} {}\n", seed, trial.family, to_string(report.answer.verdict), report.answer.reason);
  }
  constexpr std::string_view kRow = "{:<12}{:>10}{:>10}{:>12}{:>12}{:>10}{:>10}\n";
  fmt::print(kRow, "family", "holds", "fails", "unverified", "no verdict", "rejected", "steals");
  for (const auto& [name, own] : families)
    fmt::print(kRow, name, own.holds, own.fails, own.unverified, own.without_verdict, own.faults, own.steals);
  return is_well ? 0 : 1;
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 2;
}
