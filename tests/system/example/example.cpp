#include <taut/taut.h>

#include <iostream>

int main() {
  taut::Problem problem;
  problem.constrain("reply", "ask", "[1,2]+[5,6]").constrain("done", "reply", "[0,1]").measure("done", "ask");
  const taut::Result result = problem.tighten({.time_limit = std::chrono::seconds(60)});
  for (const taut::Result::Constraint& constraint : result.constraints) {
    std::cout << constraint.place.text << " in " << constraint.tight << '\n';
  }
  return static_cast<int>(result.verdict);
}
