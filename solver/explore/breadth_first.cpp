#include "explore/breadth_first.h"

namespace taut::explore {
namespace {

constexpr std::size_t kPiece = 512;

}  // namespace

BreadthFirst::BreadthFirst(std::size_t width, Control& control)
    : width_(width), control_(control), shards_(kShards, {StateSet(width)}), successors_(1) {}

void BreadthFirst::seed(const StateWord* state) { add_one(state, {}); }

void BreadthFirst::add_one(const StateWord* state, StateId parent) {
  const std::uint64_t hash = StateSet::hash(state, width_);
  Shard& shard = shards_[hash % kShards];
  if (!shard.states.insert(state, hash).second) return;
  shard.parents.push_back(parent);
  frontier_.emplace_back((shard.listed++ * kShards) + (hash % kShards));
  ++size_;
}

void BreadthFirst::advance_by(const ExpandPiece& expand) {
  control_.check();
  limit("states").check(size_);
  const std::size_t before = depth_ == 0 ? 0 : size_;
  const std::vector<StateId> level = std::exchange(frontier_, {});
  if (level.size() > kPiece) {
    advance_in_parallel(level, expand);
  } else {
    Successors& successors = successors_.front();
    successors.width_ = width_;
    successors.is_sorted_ = false;
    expand(level, successors, 0);
    std::vector<StateWord>& bucket = successors.buckets_.front();
    for (std::size_t start = 0; start < bucket.size(); start += width_ + 1)
      add_one(&bucket[start], StateId(bucket[start + width_]));
    bucket.clear();
  }
  ++depth_;
  control_.count({.states = size_ - before});
}

void BreadthFirst::advance_in_parallel(std::span<const StateId> level, const ExpandPiece& expand) {
  Workers& workers = control_.workers();
  const std::size_t batch = kPiece * std::max<std::size_t>(64, 8 * workers.size());
  while (!level.empty()) {
    const std::span<const StateId> part = level.first(std::min(level.size(), batch));
    level = level.subspan(part.size());
    const std::size_t pieces = (part.size() + kPiece - 1) / kPiece;
    if (successors_.size() < pieces) successors_.resize(pieces);
    workers.for_each(pieces, [&](std::size_t index) {
      control_.check();
      successors_[index].width_ = width_;
      successors_[index].is_sorted_ = true;
      expand(part.subspan(index * kPiece).first(std::min(kPiece, part.size() - (index * kPiece))), successors_[index],
             workers.slot());
    });
    workers.for_each(kShards, [&](std::size_t shard) {
      for (Successors& successors : std::span(successors_).first(pieces))
        take_in(shards_[shard], successors.buckets_[shard]);
    });
  }
  for (std::size_t index = 0; Shard & shard : shards_) {
    for (; shard.listed < shard.states.size(); ++shard.listed) frontier_.emplace_back((shard.listed * kShards) + index);
    ++index;
  }
  size_ += frontier_.size();
}

void BreadthFirst::take_in(Shard& shard, std::vector<StateWord>& bucket) const {
  constexpr std::size_t kAhead = 16;
  const std::size_t stride = width_ + 1;
  std::array<std::uint64_t, kAhead> hashes{};
  for (std::size_t start = 0; start < bucket.size(); start += kAhead * stride) {
    const std::size_t count = std::min(kAhead, (bucket.size() - start) / stride);
    for (std::size_t index = 0; index < count; ++index)
      shard.states.prefetch(hashes[index] = StateSet::hash(&bucket[start + (index * stride)], width_));
    for (std::size_t index = 0; index < count; ++index) {
      const StateWord* state = &bucket[start + (index * stride)];
      if (shard.states.insert(state, hashes[index]).second) shard.parents.emplace_back(state[width_]);
    }
  }
  bucket.clear();
}

StateId BreadthFirst::find(const StateWord* state) const {
  const std::uint64_t hash = StateSet::hash(state, width_);
  const std::optional<std::uint32_t> index = shards_[hash % kShards].states.find(state, hash);
  return index ? StateId((*index * kShards) + (hash % kShards)) : StateId();
}

std::vector<StateId> BreadthFirst::path_to(StateId id) const {
  std::vector<StateId> path;
  for (; id.valid(); id = shards_[id % kShards].parents[id / kShards]) path.push_back(id);
  std::ranges::reverse(path);
  return path;
}

std::size_t BreadthFirst::id_limit() const {
  std::size_t most = 0;
  for (const Shard& shard : shards_) most = std::max(most, shard.states.size());
  return most * kShards;
}

std::vector<StateId> BreadthFirst::all() const {
  std::vector<StateId> ids;
  ids.reserve(size_);
  for (std::size_t id = 0, limit = id_limit(); id < limit; ++id) {
    if (id / kShards < shards_[id % kShards].states.size()) ids.emplace_back(id);
  }
  return ids;
}

}  // namespace taut::explore
