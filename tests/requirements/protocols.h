// Random concurrent diagrams, and their meaning by playing every whole number of every stated time.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

namespace taut::test {

struct ProtocolOptions {
  bool has_assumptions = false;  // `assume time`, `assume stopped` and drawn timeouts
  // Open ends, gaps, steps without a stated time and `time`, none of which `play` knows.
  bool is_rough = false;
  bool has_endless_loops = false;
};

class Protocol {
 public:
  struct Outcome {
    std::set<int> values;  // of the one requirement
    bool is_missed = false;
  };
  struct Part;

  Protocol(std::uint64_t seed, ProtocolOptions options);
  Protocol(const Protocol&) = delete;
  Protocol& operator=(const Protocol&) = delete;
  ~Protocol();

  // In Mermaid. It ends with the requirement's `time a to b`, so that a set can follow.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] Outcome play() const;

 private:
  std::vector<Part> parts_;
  std::optional<int> assumed_;  // the longest time from a to the last message
};

}  // namespace taut::test
