#include "explore/digraph.h"

#include <algorithm>
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/depth_first_search.hpp>
#include <boost/graph/strong_components.hpp>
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

void Digraph::find_distances() {
  for (ArcIndex arc = 0; arc < arcs_.size(); ++arc) vertices_[arcs_[arc].from].arcs[0].push_back(arc);
  std::vector<Vertex> queue{0};
  vertices_[0].distance = 0;
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const ArcIndex arc : leaving(queue[head])) {
      Facts& next = vertices_[arcs_[arc].to];
      next.arcs[1].push_back(arc);
      if (next.distance != UINT32_MAX) continue;
      next.distance = distance(queue[head]) + 1;
      next.parent = arc;
      queue.push_back(arcs_[arc].to);
    }
  }
  for (Facts& facts : vertices_) {
    if (facts.distance == UINT32_MAX) facts.arcs[0].clear();
  }
}

void Digraph::find_structure() {
  boost::adjacency_list<> graph(size());
  for (const auto [from, to] : arcs_) {
    if (reachable(from)) boost::add_edge(from, to, graph);
  }
  std::vector<std::uint32_t> labels(size());
  const auto count = boost::strong_components(graph, labels.data());
  std::vector<Vertex> finished;
  std::vector<boost::default_color_type> colours(size());
  boost::depth_first_search(graph, FinishingOrder{{}, &finished}, colours.data());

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
