// A path through a flat graph, with its repetitions counted and not spelled out.
#pragma once

#include "msg/building/flat.h"

namespace taut::msg {

class Route {
 public:
  using Nodes = std::vector<explore::Digraph::Vertex>;

  Route() = default;
  explicit Route(const evidence::Path& path) : legs_(path.legs) {}
  explicit Route(Nodes nodes) { append(std::move(nodes)); }

  // A repeated leg takes in the copies of itself that stand next to it.
  void append(Nodes nodes, std::uint64_t times = 1);
  void append(const Route& route, std::uint64_t times = 1);

  [[nodiscard]] std::vector<evidence::Leg<explore::Digraph::Vertex>>& legs() { return legs_; }
  [[nodiscard]] const std::vector<evidence::Leg<explore::Digraph::Vertex>>& legs() const { return legs_; }

  // Every node in turn, unless the charts have more events than a network should.
  [[nodiscard]] std::optional<Nodes> spelled_out(const FlatGraph& graph) const;
  // With each leg only once.
  [[nodiscard]] Nodes outline() const;
  // As evidence has it.
  [[nodiscard]] evidence::Path path(const FlatGraph& graph) const;

 private:
  std::vector<evidence::Leg<explore::Digraph::Vertex>> legs_;
};

// A path from the start, with the last round of each fold that it leaves repeated up to the fold's `least` or `most`.
// Nothing if it has too many rounds as it is.
std::optional<Route> with_rounds(const Route::Nodes& nodes, std::uint64_t Fold::* count, const FlatGraph& graph);

// The path to a cycle and then the cycle, which begins and ends with one node.
evidence::Path lasso_of(const Route::Nodes& cycle, const FlatGraph& graph);

// The network of a path.
msc::Timing timing_of(const FlatGraph& graph, const msc::Rules& rules, std::span<const explore::Digraph::Vertex> nodes,
                      const std::function<void(msc::Timing&)>& before_each_node = nullptr);

}  // namespace taut::msg
