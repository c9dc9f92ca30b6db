// A sandbox with a small suite in it, and shell functions for watching a batch.
#pragma once

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sstream>

#include "generators/generators.h"
#include "support/answers.h"
#include "support/sandbox.h"

namespace taut::test {

class SuiteTest : public testing::Test {
 protected:
  static constexpr const char* kHolds = "b - a in [1,2]\n";
  static constexpr const char* kFails = "b - a in [1]\nb - a in [2]\n";

  SuiteTest() {
    for (int index = 10; index < 30; ++index) box.write(fmt::format("s/p{}.tcsp", index), kHolds);
  }

  // It comes in the middle of the suite, and outlasts any test.
  void add_hard_problem() const { box.write("s/p20-hard.tcsp", generators::disjunctive_network({.size = 300})); }

  [[nodiscard]] Finished run(const std::string& script) const {
    return box.run(R"sh(
      ulimit -c 0
      eventually() { for _ in $(seq 600); do eval "$1" && return; sleep 0.05; done; echo "never: $1"; }
      journalled() { eventually "[ \$(cat o/*.jsonl 2>/dev/null | wc -l) -ge $1 ]"; }
    )sh" + script);
  }

  // Each problem's JSON, by its name.
  [[nodiscard]] std::map<std::string, nlohmann::json> reported(const std::string& arguments = "o") const {
    std::map<std::string, nlohmann::json> found;
    std::istringstream lines(box.run("taut report --json " + arguments).out);
    for (std::string line; std::getline(lines, line);) {
      const auto json = nlohmann::json::parse(line);
      EXPECT_TRUE(found.emplace(json["name"], json).second) << line;
    }
    return found;
  }

  [[nodiscard]] std::size_t count_of(const std::string& verdict) const {
    return std::ranges::count_if(reported(), [&](const auto& entry) { return entry.second["verdict"] == verdict; });
  }
  [[nodiscard]] std::string reason_of(const std::string& name) const { return reported().at(name).value("reason", ""); }

  Sandbox box;
};

}  // namespace taut::test
