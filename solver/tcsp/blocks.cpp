#include "tcsp/blocks.h"

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/biconnected_components.hpp>

namespace taut::tcsp {
namespace {

constexpr std::size_t kSmallBlock = 16;

using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                                    boost::property<boost::edge_index_t, std::size_t>>;

}  // namespace

Excerpt::Excerpt(const Network& whole, std::vector<ConstraintId> chosen, std::vector<PointId> more)
    : points(std::move(more)), constraints(std::move(chosen)) {
  for (const ConstraintId constraint : constraints) {
    for (const Term& term : whole.terms(constraint)) points.insert(points.end(), {term.pair.from, term.pair.to});
  }
  std::ranges::sort(points, std::less<std::uint32_t>());
  points.erase(std::unique(points.begin(), points.end()), points.end());
  network = Network(points.size());
  for (const ConstraintId constraint : constraints) {
    network.add_copy(whole, constraint, [&](PointId point) { return local(point); });
  }
}

std::vector<Block> split_into_blocks(const Network& network, std::span<const Pair> targets) {
  // The points of one item form a ring, which no articulation point can cut. An item on a single point has no edge.
  using Ends = std::pair<std::uint32_t, std::uint32_t>;
  std::vector<Ends> edges;
  std::vector<std::optional<Ends>> edge_of;
  std::vector<std::uint32_t> ring;
  const auto link_ring = [&] {
    std::ranges::sort(ring);
    ring.erase(std::unique(ring.begin(), ring.end()), ring.end());
    edge_of.emplace_back();
    for (std::size_t index = ring.size() > 2 ? 0 : 1; index < ring.size(); ++index) {
      edge_of.back() = edges.emplace_back(std::minmax(ring[index], ring[(index + 1) % ring.size()]));
    }
    ring.clear();
  };
  for (std::size_t index = 0; index < network.size(); ++index) {
    for (const Term& term : network.terms(ConstraintId(index))) ring.insert(ring.end(), {term.pair.from, term.pair.to});
    link_ring();
  }
  for (const Pair pair : targets) {
    ring = {pair.from, pair.to};
    link_ring();
  }

  // Boost gives no component to the second of two parallel edges.
  std::ranges::sort(edges);
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  Graph graph(network.points());
  for (std::size_t index = 0; const auto& [a, b] : edges) boost::add_edge(a, b, index++, graph);
  std::vector<std::size_t> labels(edges.size());
  const std::size_t components = boost::biconnected_components(
      graph, boost::make_iterator_property_map(labels.begin(), boost::get(boost::edge_index, graph)));
  const auto component_of = [&](const std::optional<Ends>& edge) {
    return edge ? labels[std::ranges::lower_bound(edges, *edge) - edges.begin()] : components;
  };
  std::vector<std::size_t> sizes(components + 1);
  for (const auto& edge : edge_of) ++sizes[component_of(edge)];
  std::vector<std::size_t> block_of;
  std::size_t count = 0;
  for (std::size_t filled = kSmallBlock; const std::size_t size : sizes) {
    if (size > 0 && filled + size > kSmallBlock) {
      ++count;
      filled = 0;
    }
    filled += size;
    block_of.push_back(count - 1);
  }

  std::vector<Block> blocks(count);
  for (std::size_t index = 0; index < edge_of.size(); ++index) {
    Block& block = blocks[block_of[component_of(edge_of[index])]];
    if (index < network.size()) {
      block.constraints.emplace_back(index);
    } else {
      block.targets.push_back(index - network.size());
    }
  }
  return blocks;
}

}  // namespace taut::tcsp
