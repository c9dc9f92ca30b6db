#include "msg/timed/relation_matrix.h"

namespace taut::msg {

// Unrolling is the other way, so its limit is the one to report.
void RelationAlgebra::add(dbm::Relation& sum, dbm::Zone piece) const {
  constexpr std::size_t kMostPieces = 256;
  sum.pieces.add_merging(std::move(piece));
  if (sum.pieces.size() > kMostPieces || work_ > control_.budget()) limit("graph-nodes").exceed(position_);
}

void RelationAlgebra::add(RelationMatrix& sum, const RelationMatrix& more) const {
  for (const auto& [ends, relation] : more) {
    const auto [known, is_new] = sum.try_emplace(ends, relation);
    if (is_new) continue;
    for (const dbm::Zone& piece : relation.pieces) add(known->second, piece);
  }
}

RelationMatrix RelationAlgebra::product(const RelationMatrix& first, const RelationMatrix& second) {
  // An image has the outputs first, and so is a piece of the inverse.
  RelationMatrix inverses;
  for (const auto& [ends, one] : first) {
    if (!one.is_moderate()) limit("sum-size").exceed(position_);
    const dbm::Federation sources = one.inverse().pieces;
    for (auto next = second.lower_bound({ends.second, 0}); next != second.end() && next->first.first == ends.second;
         ++next) {
      const dbm::Relation& other = next->second;
      if (!other.is_moderate()) limit("sum-size").exceed(position_);
      for (const dbm::Zone& source : sources) {
        control_.check();
        work_ += other.pieces.size() * cost::image(other.outputs);
        dbm::Federation images;
        other.image(source, images, control_);
        for (const dbm::Zone& image : images) {
          add(inverses.try_emplace({ends.first, next->first.second}, other.outputs, one.inputs).first->second, image);
        }
      }
    }
  }
  for (auto& [ends, relation] : inverses) relation = relation.inverse();
  return inverses;
}

RelationMatrix RelationAlgebra::sum_of_powers(const RelationMatrix& round, Counting::Range range) {
  return msg::sum_of_powers(
      round, range, [&](const RelationMatrix& a, const RelationMatrix& b) { return product(a, b); },
      [&](RelationMatrix& sum, const RelationMatrix& more) { add(sum, more); });
}

}  // namespace taut::msg
