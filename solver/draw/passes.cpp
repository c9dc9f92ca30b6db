#include "draw/passes.h"

namespace taut::draw {
namespace {

void count_nodes(std::span<const evidence::Leg<evidence::Node>> legs, std::uint64_t around,
                 std::map<evidence::Node, std::uint64_t>& counts) {
  for (const auto& [nodes, times, inner] : legs) {
    const std::uint64_t all = times > Passes::kCountless / around ? Passes::kCountless : times * around;
    if (all > 0) count_nodes(inner, all, counts);
    for (const evidence::Node node : nodes) counts[node] = Passes::sum(counts[node], all);
  }
}

}  // namespace

std::uint64_t Passes::sum(std::uint64_t a, std::uint64_t b) {
  return a == kForEver || b == kForEver ? kForEver : a + std::min(b, kCountless - a);
}

Passes::Passes(const evidence::Path& path, const msg::FlatGraph& graph)
    : is_interleaved_(path.is_interleaved), is_from_start_(!path.is_cut_before) {
  std::map<evidence::Node, std::uint64_t> nodes;
  count_nodes(path.legs, 1, nodes);
  for (const evidence::Node node : path.cycle) nodes[node] = kForEver;
  std::map<const msc::OrderedChart*, std::uint64_t> charts;
  for (const auto& [id, count] : nodes) {
    const msg::FlatNode& node = graph[id];
    if (node.chart != nullptr) charts[node.chart] = sum(charts[node.chart], count);
    if (!node.name.empty()) references_[node.position] = sum(references_[node.position], count);
  }
  for (const auto& [chart, count] : charts) {
    for (const msc::Event& event : chart->chart().events) events_[event.key] = sum(events_[event.key], count);
  }
}

}  // namespace taut::draw
