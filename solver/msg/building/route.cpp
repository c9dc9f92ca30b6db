#include "msg/building/route.h"

#include <fmt/format.h>

namespace taut::msg {
namespace {

using Names = std::vector<std::string_view>;

// At each place, the period whose immediate repetitions cover the most.
void fold_repetitions(std::span<const std::string_view> names, std::vector<Leg<std::string_view>>& legs) {
  constexpr std::size_t kLongestPeriod = 32;
  constexpr std::size_t kFewestFolded = 3;
  while (!names.empty()) {
    std::size_t best_period = 1;
    std::size_t best_times = 1;
    for (std::size_t period = 1; period <= std::min(kLongestPeriod, names.size()); ++period) {
      const std::size_t times =
          1 + ((std::ranges::mismatch(names, names.subspan(period)).in1 - names.begin()) / period);
      if (times < kFewestFolded || times * period <= best_times * best_period) continue;
      best_period = period;
      best_times = times;
    }
    legs.push_back({Names(names.begin(), names.begin() + static_cast<std::ptrdiff_t>(best_period)), best_times});
    names = names.subspan(best_period * best_times);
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

std::string Route::text(const FlatGraph& graph) const {
  std::vector<Leg<std::string_view>> named;
  for (const auto& [nodes, times] : legs_) {
    Names names;
    for (const explore::Digraph::Vertex node : nodes) {
      if (graph[node].chart != nullptr && !graph[node].name.empty()) names.push_back(graph[node].name);
    }
    if (times == 1) {
      fold_repetitions(names, named);
    } else if (!names.empty()) {
      named.push_back({std::move(names), times});
    }
  }
  std::string text;
  for (const auto& [names, times] : named) {
    if (!text.empty()) text += ' ';
    text += times == 1 ? std::string(names.front()) : fmt::format("({})×{}", fmt::join(names, " "), times);
  }
  return text;
}

evidence::Itinerary Route::itinerary(const FlatGraph& graph) const {
  if (std::optional<Nodes> all = spelled_out(graph)) return graph.itinerary(std::move(*all));
  evidence::Itinerary once = graph.itinerary({});
  for (const auto& leg : legs_) std::ranges::copy(leg.items, std::back_inserter(once.nodes));
  return once;
}

void Route::show_in(evidence::Evidence& evidence, const FlatGraph& graph) const {
  if (std::holds_alternative<msc::Chart>(graph.root().body)) return;
  evidence.path = text(graph);
  evidence.itinerary = itinerary(graph);
}

void show_lasso(const Route::Nodes& cycle, evidence::Evidence& evidence, const FlatGraph& graph) {
  Route::Nodes path = graph.shape().path_to(cycle.front());
  path.pop_back();
  const std::string stem = Route(path).text(graph);
  evidence.path =
      fmt::format("{}{}({})×∞", stem, stem.empty() ? "" : " ", Route({cycle.begin(), cycle.end() - 1}).text(graph));
  path.insert(path.end(), cycle.begin(), cycle.end());
  evidence.itinerary = graph.itinerary(std::move(path));
}

msc::Timing timing_of(const FlatGraph& graph, const msc::Rules& rules, std::span<const explore::Digraph::Vertex> nodes,
                      const std::function<void(msc::Timing&)>& before_each_node) {
  const bool is_basic = std::holds_alternative<msc::Chart>(graph.root().body);
  msc::Timing timing(rules);
  std::unordered_map<std::string_view, std::size_t> visits;
  for (const explore::Digraph::Vertex node : nodes) {
    if (before_each_node) before_each_node(timing);
    const std::string& name = graph[node].name;
    if (graph[node].chart == nullptr || is_basic) {
      visit(timing, graph[node]);
      continue;
    }
    const std::size_t count = ++visits[name];
    visit(timing, graph[node], count == 1 ? name + ", " : fmt::format("{} (visit {}), ", name, count));
  }
  return timing;
}

}  // namespace taut::msg
