// Networks of timed automata for tests.
#pragma once

#include <fmt/format.h>

#include <array>

#include "base/random.h"

namespace taut::test {

inline constexpr int kLargestConstant = 4;

struct Variety {
  bool is_strict = false;
  bool is_shared = false;  // with a shared integer and clock, urgency, and weak syncs
  int scale = 1;
};

class RandomProcess {
 public:
  RandomProcess(Random& random, Variety variety, int process) : random_(random), variety_(variety), process_(process) {}

  std::string location(int index) {
    std::string text = fmt::format("location:P{0}:l{1}{{labels:l{0}{1}", process_, index);
    if (index == 0 || random_.percent(5)) text += ":initial:";
    if (random_.percent(30))
      text += fmt::format(":invariant:{}{}{}", clock(), random_.percent(85) ? "<=" : ">=", constant());
    if (variety_.is_shared && random_.percent(15)) text += random_.percent(50) ? ":urgent:" : ":committed:";
    return text + "}\n";
  }

  std::string edge(bool leads_up) {
    constexpr std::array<const char*, 5> kComparisons{"<=", ">=", "==", "<", ">"};
    auto [from, to] = random_.two_below(3);
    if (leads_up && from > to) std::swap(from, to);
    const char event = "ttab"[random_.below(4)];
    const bool is_weak = variety_.is_shared && event == 'b';
    std::string text = fmt::format("edge:P{}:l{}:l{}:{}{{", process_, from, to, event);
    if (random_.percent(70) && !is_weak)
      text +=
          fmt::format("provided:{}{}{}:", clock(), kComparisons[random_.below(variety_.is_strict ? 5 : 3)], constant());
    if (random_.percent(50))
      text +=
          fmt::format("do:{}={}:", clock(), random_.percent(80) ? "0" : clock() + "+" + std::to_string(variety_.scale));
    if (variety_.is_shared && random_.percent(40)) text += "do:n=(n+1)%3:";
    return text + "}\n";
  }

 private:
  std::int64_t constant() { return random_.between(0, kLargestConstant) * variety_.scale; }
  std::string clock() {
    if (variety_.is_shared && random_.percent(30)) return "x[n]";
    return fmt::format("{}{}", random_.percent(70) ? 'y' : 'z', process_);
  }

  Random& random_;
  Variety variety_;
  int process_;
};

// Three processes of three locations. Location l of process p has the label `lPL`.
inline std::string random_automata(std::uint64_t seed, Variety variety) {
  Random random(seed);
  const bool is_acyclic = random.percent(25);
  std::string text = "system:s\nevent:t\nevent:a\nevent:b\nclock:3:x\nint:1:0:2:0:n\n";
  for (int process = 0; process < 3; ++process) {
    text += fmt::format("process:P{0}\nclock:1:y{0}\nclock:1:z{0}\n", process);
    RandomProcess parts(random, variety, process);
    for (int location = 0; location < 3; ++location) text += parts.location(location);
    for (int count = 0; count < 4; ++count) text += parts.edge(is_acyclic);
  }
  if (random.percent(60)) text += "sync:P0@a:P1@a\n";
  if (random.percent(60)) text += variety.is_shared ? "sync:P2@b?:P0@b:P1@b?\n" : "sync:P2@b:P1@b\n";
  return text;
}

// Fischer's protocol, which keeps two processes apart if each waits longer than any may take to write.
inline std::string fischer(int processes, int wait) {
  std::string text = fmt::format("system:s\nevent:e\nint:1:0:{}:0:id\n", processes);
  for (int id = 1; id <= processes; ++id) {
    text += fmt::format(
        "process:P{0}\nclock:1:x{0}\nlocation:P{0}:a{{initial:}}\nlocation:P{0}:b{{invariant:x{0}<=2}}\n"
        "location:P{0}:c\nlocation:P{0}:d{{labels:in{0}}}\nedge:P{0}:a:b:e{{provided:id==0:do:x{0}=0}}\n"
        "edge:P{0}:b:c:e{{do:x{0}=0;id={0}}}\nedge:P{0}:c:b:e{{provided:id==0:do:x{0}=0}}\n"
        "edge:P{0}:c:d:e{{provided:x{0}>={1}&&id=={0}}}\nedge:P{0}:d:a:e{{do:id=0}}\n",
        id, wait);
  }
  return text;
}

}  // namespace taut::test
