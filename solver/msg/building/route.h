// A path through a flat graph, with its repetitions counted and not spelled out.
#pragma once

#include "msg/building/flat.h"

namespace taut::msg {

template <class Item>
struct Leg {
  std::vector<Item> items;
  std::uint64_t times = 1;
};

class Route {
 public:
  using Nodes = std::vector<explore::Digraph::Vertex>;

  Route() = default;
  explicit Route(Nodes nodes) { append(std::move(nodes)); }

  // A repeated leg takes in the copies of itself that stand next to it.
  void append(Nodes nodes, std::uint64_t times = 1);
  void append(const Route& route);

  [[nodiscard]] std::vector<Leg<explore::Digraph::Vertex>>& legs() { return legs_; }
  [[nodiscard]] const std::vector<Leg<explore::Digraph::Vertex>>& legs() const { return legs_; }

  // Every node in turn, unless the charts have more events than a network should.
  [[nodiscard]] std::optional<Nodes> spelled_out(const FlatGraph& graph) const;
  // The names of its charts, such as "A (B C)×12 D".
  [[nodiscard]] std::string text(const FlatGraph& graph) const;
  // Spelled out or, where that is too long, with each leg once.
  [[nodiscard]] evidence::Itinerary itinerary(const FlatGraph& graph) const;
  // Gives the evidence this path, unless the root is a basic chart.
  void show_in(evidence::Evidence& evidence, const FlatGraph& graph) const;

 private:
  std::vector<Leg<explore::Digraph::Vertex>> legs_;
};

// Gives the evidence the path to a cycle and then the cycle, which begins and ends with one node.
void show_lasso(const Route::Nodes& cycle, evidence::Evidence& evidence, const FlatGraph& graph);

// The network of a path. Its events are named after their nodes, and after the visit if there are several.
msc::Timing timing_of(const FlatGraph& graph, const msc::Rules& rules, std::span<const explore::Digraph::Vertex> nodes,
                      const std::function<void(msc::Timing&)>& before_each_node = nullptr);

}  // namespace taut::msg
