// Splits a network at its articulation points, in linear time.
//
// Two parts that share at most one point can be shifted against each other freely, so each biconnected component is
// solved by itself. A target counts as an edge, which keeps both of its points in one block.
#pragma once

#include <vector>

#include "tcsp/targets.h"

namespace taut::tcsp {

// Some constraints of a network, as a network of their own.
struct Excerpt {
  Network network;
  std::vector<PointId> points;  // the original of each point, ascending
  std::vector<ConstraintId> constraints;

  // Takes the points that the constraints mention, and `more`.
  Excerpt(const Network& whole, std::vector<ConstraintId> chosen, std::vector<PointId> more = {});

  [[nodiscard]] PointId local(PointId original) const {
    return PointId(std::ranges::lower_bound(points, original) - points.begin());
  }
  [[nodiscard]] Pair local(Pair original) const { return {local(original.from), local(original.to)}; }
  [[nodiscard]] Pair original(Pair local) const { return {points[local.from], points[local.to]}; }
};

struct Block {
  std::vector<ConstraintId> constraints;
  std::vector<std::uint32_t> targets;
};

// Small neighbouring components stay together, since setting up a solver costs more than they do.
std::vector<Block> split_into_blocks(const Network& network, std::span<const Pair> targets);

}  // namespace taut::tcsp
