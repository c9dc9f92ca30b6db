#include "explore/digraph.h"

#include <algorithm>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <boost/graph/strong_components.hpp>
#include <numeric>
#include <ranges>

namespace taut::explore {
namespace {

struct FinishingOrder : boost::default_dfs_visitor {
  template <class Graph>
  void finish_vertex(std::size_t vertex, const Graph& /*graph*/) const {
    order->push_back(vertex);
  }
  std::vector<Digraph::Vertex>* order;
};

}  // namespace

Digraph::Digraph(std::size_t size, std::vector<Arc> arcs)
    : arcs_(std::move(arcs)), vertices_(size), is_back_(arcs_.size()), cyclic_(size) {
  find_distances();
  find_structure();
}

// The arcs of one vertex keep their order.
void Digraph::list_arcs(std::span<const ArcIndex> chosen, Direction way) {
  auto& [starts, arcs] = lists_[static_cast<std::size_t>(way)];
  starts.assign(size() + 1, 0);
  arcs.resize(chosen.size());
  for (const ArcIndex arc : chosen) ++starts[arcs_[arc].source(way)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const ArcIndex arc : chosen | std::views::reverse) arcs[--starts[arcs_[arc].source(way)]] = arc;
}

void Digraph::find_distances() {
  std::vector<ArcIndex> met(arcs_.size());
  std::iota(met.begin(), met.end(), 0);
  list_arcs(met, Direction::forward);
  met.clear();
  std::vector<Vertex> queue{0};
  vertices_[0].distance = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const ArcIndex arc : leaving(queue[head])) {
      met.push_back(arc);
      Facts& next = vertices_[arcs_[arc].to];
      if (next.distance != UINT32_MAX) continue;
      next.distance = distance(queue[head]) + 1;
      next.parent = arc;
      queue.push_back(arcs_[arc].to);
    }
  }
  list_arcs(met, Direction::forward);
  list_arcs(met, Direction::backward);
}

void Digraph::find_structure() {
  std::vector<std::pair<Vertex, Vertex>> ends;
  for (const ArcIndex arc : lists_.front().arcs) ends.emplace_back(arcs_[arc].from, arcs_[arc].to);
  const boost::compressed_sparse_row_graph<> graph(boost::edges_are_sorted, ends.begin(), ends.end(),
                                                   static_cast<Vertex>(size()));
  const auto by_vertex = [&](auto& values) {
    return boost::make_iterator_property_map(values.begin(), boost::get(boost::vertex_index, graph));
  };
  std::vector<std::uint32_t> labels(size());
  const auto count = boost::strong_components(graph, by_vertex(labels));
  std::vector<Vertex> finished;
  std::vector<boost::default_color_type> colours(size());
  boost::depth_first_search(graph, FinishingOrder{{}, &finished}, by_vertex(colours));

  std::vector<bool> done(size());
  for (const Vertex vertex : std::views::reverse(finished)) {
    done[vertex] = true;
    vertices_[vertex].component = count - 1 - labels[vertex];
    for (const ArcIndex arc : leaving(vertex)) {
      const Vertex next = arcs_[arc].to;
      is_back_[arc] = done[next];
      if (done[next]) {
        cyclic_[component(vertex)] = has_cycle_ = true;
      } else {
        vertices_[next].level = std::max(level(next), level(vertex) + 1);
      }
    }
  }
}

std::vector<Digraph::ArcIndex> Digraph::arcs_to(Vertex vertex) const {
  std::vector<ArcIndex> path(distance(vertex));
  for (ArcIndex& arc : std::views::reverse(path)) {
    arc = vertices_[vertex].parent;
    vertex = arcs_[arc].from;
  }
  return path;
}

std::vector<bool> Digraph::leading_to(const Test& is_goal, const Test& may_pass) const {
  std::vector<bool> leads(size());
  std::vector<Vertex> todo;
  for (Vertex vertex = 0; vertex < size(); ++vertex) {
    leads[vertex] = reachable(vertex) && is_goal(vertex);
    if (leads[vertex]) todo.push_back(vertex);
  }
  while (!todo.empty()) {
    const Vertex vertex = todo.back();
    todo.pop_back();
    for (const ArcIndex arc : leaving(vertex, Direction::backward)) {
      const Vertex from = arcs_[arc].from;
      if (leads[from] || (may_pass && !may_pass(from))) continue;
      leads[from] = true;
      todo.push_back(from);
    }
  }
  return leads;
}

std::vector<Digraph::Vertex> Digraph::path_to(Vertex vertex) const {
  std::vector<Vertex> path{0};
  for (const ArcIndex arc : arcs_to(vertex)) path.push_back(arcs_[arc].to);
  return path;
}

std::vector<Digraph::Vertex> Digraph::trace(const std::unordered_map<Vertex, Vertex>& parents, Arc ends,
                                            Direction way) {
  std::vector<Vertex> path{ends.to};
  while (path.size() == 1 || path.back() != ends.from) path.push_back(parents.at(path.back()));
  if (way == Direction::forward) std::ranges::reverse(path);
  return path;
}

}  // namespace taut::explore
