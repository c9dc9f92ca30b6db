#include <ranges>
#include <set>

#include "msg/building/route.h"
#include "msg/untimed/untimed.h"

namespace taut::msg {
namespace {

using Channel = std::pair<std::uint32_t, std::uint32_t>;  // sender and receiver
using Channels = std::map<Channel, const msc::Event*>;    // each with one of its sends

Channels channels_of(const msc::Chart& chart) {
  Channels channels;
  for (const msc::Event& event : chart.events) {
    if (event.kind == msc::Event::Kind::send && event.partner.valid())
      channels.try_emplace({event.instance, chart.events[event.partner].instance}, &event);
  }
  return channels;
}

// Looks within one strong component for a cycle that leaves a channel unanswered.
class FloodSearch {
 public:
  FloodSearch(const FlatGraph& graph, std::vector<explore::Digraph::Vertex> nodes, Control& control)
      : graph_(graph), nodes_(std::move(nodes)), control_(control) {
    for (const explore::Digraph::Vertex node : nodes_)
      channels_.push_back(graph[node].chart != nullptr ? channels_of(graph[node].chart->chart()) : Channels());
  }

  void add_floods(std::set<Position>& named, evidence::TimedAnswer& answer) {
    std::set<Channel> all;
    for (const Channels& channels : channels_)
      std::ranges::copy(channels | std::views::keys, std::inserter(all, all.end()));
    for (const Channel& channel : all) {
      const auto cycle = channel.first == channel.second ? std::nullopt : flood(channel);
      if (!cycle) continue;
      const msc::Event& send = *channels_[cycle->front()].at(channel);
      if (!named.insert(send.position).second) continue;
      Route::Nodes nodes;
      for (const explore::Digraph::Vertex local : *cycle) nodes.push_back(nodes_[local]);
      answer.merge(evidence::TimedAnswer::with(Verdict::fails,
                                               evidence::Flood{send.key, channel.second, lasso_of(nodes, graph_)}));
    }
  }

 private:
  // For some instances, whether they are in the set that no message leaves.
  using Sides = std::map<std::uint32_t, bool>;

  std::optional<Route::Nodes> flood(Channel channel) {
    for (std::vector<Sides> todo{{{channel.first, false}, {channel.second, true}}}; !todo.empty();) {
      control_.check();
      Sides sides = std::move(todo.back());
      todo.pop_back();
      std::optional<Route::Nodes> cycle = cycle_within(sides, channel);
      if (!cycle) continue;
      const std::vector<std::uint32_t> hearers = hearers_on(*cycle, channel.second);
      if (std::ranges::count(hearers, channel.first) == 0) return cycle;
      // The way back to the sender leaves the set somewhere, so it passes an instance that has no side yet.
      const std::uint32_t open =
          *std::ranges::find_if(hearers, [&](auto instance) { return !sides.contains(instance); });
      for (const bool side : {true, false}) todo.emplace_back(sides)[open] = side;
    }
    return std::nullopt;
  }

  // It begins and ends at a node that uses the channel. Vertices are indices into `nodes_`.
  [[nodiscard]] std::optional<Route::Nodes> cycle_within(const Sides& sides, Channel channel) const {
    const auto leaves_set = [&](Channel used) {
      const auto from = sides.find(used.first);
      const auto to = sides.find(used.second);
      return from != sides.end() && to != sides.end() && from->second && !to->second;
    };
    std::vector<explore::Digraph::Arc> arcs;
    for (explore::Digraph::Vertex local = 0; local < nodes_.size(); ++local) {
      if (std::ranges::any_of(channels_[local] | std::views::keys, leaves_set)) continue;
      arcs.push_back({0, local + 1});
      for (const explore::Digraph::ArcIndex arc : graph_.shape().leaving(nodes_[local])) {
        const explore::Digraph::Vertex to = graph_.shape().arcs()[arc].to;
        if (const auto place = std::ranges::lower_bound(nodes_, to); place != nodes_.end() && *place == to)
          arcs.push_back({local + 1, static_cast<explore::Digraph::Vertex>(place - nodes_.begin() + 1)});
      }
    }
    const explore::Digraph allowed(nodes_.size() + 1, std::move(arcs));
    for (explore::Digraph::Vertex start = 1; start < allowed.size(); ++start) {
      if (!channels_[start - 1].contains(channel) || !allowed.reachable(start) || !allowed.on_cycle(start)) continue;
      Route::Nodes cycle =
          allowed
              .seek(start, explore::Direction::forward,
                    [&](explore::Digraph::Vertex next) {
                      return next == start ? explore::Digraph::Meeting::find : explore::Digraph::Meeting::pass;
                    })
              .value();
      for (explore::Digraph::Vertex& vertex : cycle) --vertex;
      return cycle;
    }
    return std::nullopt;
  }

  // The instances that hear from this one on the cycle, the nearest first.
  [[nodiscard]] std::vector<std::uint32_t> hearers_on(const Route::Nodes& cycle, std::uint32_t instance) const {
    std::set<Channel> used;
    for (const explore::Digraph::Vertex local : cycle)
      std::ranges::copy(channels_[local] | std::views::keys, std::inserter(used, used.end()));
    std::vector<std::uint32_t> hearers{instance};
    std::set<std::uint32_t> seen{instance};
    for (std::size_t head = 0; head < hearers.size(); ++head) {
      for (auto next = used.lower_bound({hearers[head], 0}); next != used.end() && next->first == hearers[head];
           ++next) {
        if (seen.insert(next->second).second) hearers.push_back(next->second);
      }
    }
    return hearers;
  }

  const FlatGraph& graph_;
  std::vector<explore::Digraph::Vertex> nodes_;  // ascending
  std::vector<Channels> channels_;
  Control& control_;
};

}  // namespace

evidence::TimedAnswer check_bounded(const FlatGraph& graph, Control& control) {
  const explore::Digraph& shape = graph.shape();
  if (shape.has_cycle()) require_whole_messages(graph);
  std::map<std::uint32_t, std::vector<explore::Digraph::Vertex>> components;
  for (explore::Digraph::Vertex node = 0; node < shape.size(); ++node) {
    if (shape.reachable(node) && shape.on_cycle(node)) components[shape.component(node)].push_back(node);
  }
  evidence::TimedAnswer answer;
  std::set<Position> named;
  for (auto& [number, nodes] : components) FloodSearch(graph, std::move(nodes), control).add_floods(named, answer);
  return answer;
}

}  // namespace taut::msg
