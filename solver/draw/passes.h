// How often a path passes each event and each reference. Its repetitions are multiplied, and never spelled out.
#pragma once

#include "msg/building/flat.h"

namespace taut::draw {

class Passes {
 public:
  static constexpr std::uint64_t kForEver = UINT64_MAX;
  static constexpr std::uint64_t kCountless = kForEver - 1;  // this many or more

  // The graph is the one in which the path was found.
  Passes(const evidence::Path& path, const msg::FlatGraph& graph);

  static std::uint64_t sum(std::uint64_t a, std::uint64_t b);

  [[nodiscard]] std::uint64_t of(evidence::EventKey event) const {
    return events_.contains(event) ? events_.at(event) : 0;
  }
  [[nodiscard]] std::uint64_t of(Position reference) const {
    return references_.contains(reference) ? references_.at(reference) : 0;
  }
  // Then the path has the events of a `par`, but not its references.
  [[nodiscard]] bool is_interleaved() const { return is_interleaved_; }

  [[nodiscard]] bool is_from_start() const { return is_from_start_; }

 private:
  std::map<std::uint32_t, std::uint64_t> events_;
  std::map<Position, std::uint64_t> references_;
  bool is_interleaved_;
  bool is_from_start_;
};

}  // namespace taut::draw
