// A directed graph that should have no cycle, with a topological order and reachability.
//
// A batch of questions is answered 64 at a time, by one sweep over the part of the order that they span. Questions
// about nearby vertices so cost linear time in all, without a transitive closure.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace taut::msc {

class Dag {
 public:
  using Vertex = std::uint32_t;
  using Arc = std::pair<Vertex, Vertex>;

  Dag() = default;
  Dag(std::size_t size, std::span<const Arc> arcs);

  [[nodiscard]] std::size_t size() const { return rank_.size(); }
  [[nodiscard]] std::size_t arcs() const { return targets_.size(); }
  [[nodiscard]] std::span<const Vertex> successors(Vertex vertex) const {
    return {targets_.data() + starts_[vertex], targets_.data() + starts_[vertex + 1]};
  }
  // Vertices on or behind a cycle come last, in no useful order.
  [[nodiscard]] std::span<const Vertex> sequence() const { return sequence_; }
  [[nodiscard]] std::uint32_t rank(Vertex vertex) const { return rank_[vertex]; }

  [[nodiscard]] bool acyclic() const { return sorted_ == size(); }
  [[nodiscard]] std::vector<Vertex> cycle() const;

  // Whether a path of one or more arcs leads from the first vertex to the second.
  [[nodiscard]] bool reaches(Arc question) const;
  [[nodiscard]] std::vector<bool> reaches(std::span<const Arc> questions) const;
  // The same for all pairs of these vertices, which are in order of rank and on no cycle. The answer for the i-th and
  // the j-th of n is bit i % 64 of word i / 64 * n + j.
  [[nodiscard]] std::vector<std::uint64_t> reaches_among(std::span<const Vertex> vertices) const;

 private:
  // `reached` has a word for each rank from `first` on. Each gains the bits of those that lead to it.
  void spread(std::uint32_t first, std::span<std::uint64_t> reached) const;

  std::vector<std::uint32_t> starts_;
  std::vector<Vertex> targets_;
  std::vector<Vertex> sequence_;
  std::vector<std::uint32_t> rank_;
  std::size_t sorted_ = 0;
};

}  // namespace taut::msc
