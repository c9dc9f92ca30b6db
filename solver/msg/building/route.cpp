#include "msg/building/route.h"

namespace taut::msg {
namespace {

using Legs = std::span<const evidence::Leg<explore::Digraph::Vertex>>;

// A route without repetitions is no larger than what the search went through, so only those use up `room`.
bool spell(Legs legs, bool is_repeated, const FlatGraph& graph, std::size_t& room, Route::Nodes& all) {
  for (const auto& [nodes, times, inner] : legs) {
    for (std::uint64_t round = 0; round < times; ++round) {
      if (!spell(inner, is_repeated || round > 0, graph, room, all)) return false;
      for (const explore::Digraph::Vertex node : nodes) {
        const msc::OrderedChart* chart = graph[node].chart;
        const std::size_t size =
            is_repeated || round > 0 ? 1 + (chart != nullptr ? chart->chart().events.size() : 0) : 0;
        if (size > room) return false;
        room -= size;
        all.push_back(node);
      }
    }
  }
  return true;
}

void add_outline(Legs legs, Route::Nodes& all) {
  for (const auto& [nodes, times, inner] : legs) {
    add_outline(inner, all);
    all.insert(all.end(), nodes.begin(), nodes.end());
  }
}

}  // namespace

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

void Route::append(const Route& route, std::uint64_t times) {
  if (times == 0 || route.legs_.empty()) return;
  if (times > 1 && route.legs_.size() == 1 && route.legs_.front().times == 1)
    return append(route.legs_.front().items, times);
  if (times > 1) return legs_.push_back({{}, times, route.legs_});
  for (const auto& leg : route.legs_) leg.inner.empty() ? append(leg.items, leg.times) : legs_.push_back(leg);
}

std::optional<Route::Nodes> Route::spelled_out(const FlatGraph& graph) const {
  constexpr std::size_t kMostRepeatedEvents = 5'000;
  std::size_t room = kMostRepeatedEvents;
  Nodes all;
  return spell(legs_, false, graph, room, all) ? std::optional(std::move(all)) : std::nullopt;
}

Route::Nodes Route::outline() const {
  Nodes all;
  add_outline(legs_, all);
  return all;
}

evidence::Path Route::path(const FlatGraph& graph) const {
  evidence::Path path{graph.root_id(), graph.specification().is_interleaved(), graph.folding()};
  if (!std::holds_alternative<msc::Chart>(graph.root().body)) path.legs = legs_;
  return path;
}

std::optional<Route> with_rounds(const Route::Nodes& nodes, std::uint64_t Fold::* count, const FlatGraph& graph) {
  struct Open {
    const Fold* fold;
    Route round{};
    std::uint64_t done = 0;
  };
  std::vector<Open> open(1);  // the folds around the node; the first stands for the whole route
  for (std::size_t index = 0; index < nodes.size(); ++index) {
    const explore::Digraph::Vertex node = nodes[index];
    const auto end_round = [&](std::uint64_t times) {
      open[open.size() - 2].round.append(std::exchange(open.back().round, {}), times);
    };
    if (const Fold* ended = index > 0 ? graph.fold_ended_by(nodes[index - 1]) : nullptr) {
      const std::uint64_t done = ++open.back().done;
      if (ended->contains(node) && done == ended->most) return std::nullopt;
      end_round(ended->contains(node) ? 1 : 1 + std::max(done, ended->*count) - done);
    }
    for (; open.size() > 1 && !open.back().fold->contains(node); open.pop_back()) end_round(1);
    open.back().round.append(Route::Nodes{node});
    if (const Fold* fold = graph.fold_begun_by(node)) open.push_back({fold});
  }
  Route route;
  for (const Open& rest : open) route.append(rest.round);
  return route;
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
