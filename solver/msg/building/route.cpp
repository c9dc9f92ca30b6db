#include "msg/building/route.h"

namespace taut::msg {

void Route::append(Nodes nodes, std::uint64_t times) {
  if (nodes.empty() || times == 0) return;
  if (times > 1) {
    while (!legs_.empty() && legs_.back().times == 1) {
      Nodes& before = legs_.back().items;
      if (before.size() < nodes.size() || !std::equal(nodes.rbegin(), nodes.rend(), before.rbegin())) break;
      before.resize(before.size() - nodes.size());
      ++times;
      if (before.empty()) legs_.pop_back();
    }
    legs_.push_back({std::move(nodes), times});
    return;
  }
  for (const explore::Digraph::Vertex node : nodes) {
    if (legs_.empty() || legs_.back().times > 1) legs_.emplace_back();
    legs_.back().items.push_back(node);
    if (legs_.size() == 1 || legs_.back().items != legs_[legs_.size() - 2].items) continue;
    legs_.pop_back();
    ++legs_.back().times;
  }
}

void Route::append(const Route& route) {
  for (const auto& [nodes, times] : route.legs_) append(nodes, times);
}

std::optional<Route::Nodes> Route::spelled_out(const FlatGraph& graph) const {
  // A route without repetitions is no larger than what the search went through.
  constexpr std::uint64_t kMostRepeatedEvents = 5'000;
  Nodes all;
  Int128 repeated = 0;
  for (const auto& [nodes, times] : legs_) {
    for (const explore::Digraph::Vertex node : nodes) {
      repeated +=
          Int128{times - 1} * (1 + (graph[node].chart != nullptr ? graph[node].chart->chart().events.size() : 0));
    }
    if (repeated > kMostRepeatedEvents) return std::nullopt;
    for (std::uint64_t round = 0; round < times; ++round) all.insert(all.end(), nodes.begin(), nodes.end());
  }
  return all;
}

evidence::Path Route::path(const FlatGraph& graph) const {
  evidence::Path path{graph.root_id(), graph.specification().is_interleaved(), graph.folding()};
  if (!std::holds_alternative<msc::Chart>(graph.root().body)) path.legs = legs_;
  return path;
}

evidence::Path lasso_of(const Route::Nodes& cycle, const FlatGraph& graph) {
  TAUT_ASSERT(cycle.size() > 1 && cycle.front() == cycle.back());
  Route::Nodes stem = graph.shape().path_to(cycle.front());
  stem.pop_back();
  evidence::Path path = Route(stem).path(graph);
  path.cycle = cycle;
  return path;
}

msc::Timing timing_of(const FlatGraph& graph, const msc::Rules& rules, std::span<const explore::Digraph::Vertex> nodes,
                      const std::function<void(msc::Timing&)>& before_each_node) {
  const bool is_basic = std::holds_alternative<msc::Chart>(graph.root().body);
  msc::Timing timing(rules);
  std::unordered_map<std::string_view, std::uint32_t> visits;
  for (const explore::Digraph::Vertex node : nodes) {
    if (before_each_node) before_each_node(timing);
    const bool is_counted = graph[node].chart != nullptr && !is_basic;
    visit(timing, graph[node], is_counted ? evidence::Visit{node, ++visits[graph[node].name]} : evidence::Visit());
  }
  return timing;
}

}  // namespace taut::msg
