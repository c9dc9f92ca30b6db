// Breadth-first search over discrete states, a level at a time, so that each state has a shortest path.
//
// The states are spread over shards by their hash. Pieces of a level are expanded as parallel tasks, which sort their
// successors by shard; then each shard takes in its own as a task. So no state needs a lock, a shard's look-ups can be
// prefetched, and the numbers of the states do not depend on the threads.
#pragma once

#include <array>
#include <span>

#include "base/control.h"
#include "explore/states.h"

namespace taut::explore {

class BreadthFirst {
  static constexpr std::size_t kShards = 64;

 public:
  // Collects the successors of one piece of a level.
  class Successors {
   public:
    void add(const StateWord* state) {
      std::vector<StateWord>& bucket =
          is_sorted_ ? buckets_[StateSet::hash(state, width_) % kShards] : buckets_.front();
      for (std::size_t index = 0; index < width_; ++index) bucket.push_back(state[index]);
      bucket.push_back(parent_);
    }

   private:
    friend BreadthFirst;

    std::array<std::vector<StateWord>, kShards> buckets_;
    std::size_t width_ = 0;
    bool is_sorted_ = false;
    StateId parent_;
  };

  BreadthFirst(std::size_t width, Control& control);

  void seed(const StateWord* state);
  // Expands the frontier by `expand(id, state, successors, slot)`, where no two calls at once have the same slot, which
  // is below the number of workers. If it throws, the search cannot go on.
  template <class Expand>
  void advance(Expand expand) {
    advance_by([&](std::span<const StateId> piece, Successors& successors, unsigned slot) {
      for (const StateId id : piece) {
        successors.parent_ = id;
        expand(id, (*this)[id], successors, slot);
      }
    });
  }

  [[nodiscard]] bool complete() const { return frontier_.empty(); }
  [[nodiscard]] std::size_t size() const { return size_; }
  // The number of levels that are expanded.
  [[nodiscard]] std::size_t depth() const { return depth_; }
  [[nodiscard]] const std::vector<StateId>& frontier() const { return frontier_; }
  // Valid until the next level.
  [[nodiscard]] const StateWord* operator[](StateId id) const { return shards_[id % kShards].states[id / kShards]; }
  // Not valid if it is not found.
  [[nodiscard]] StateId find(const StateWord* state) const;
  // From a seed on.
  [[nodiscard]] std::vector<StateId> path_to(StateId id) const;
  // All states, and a number above each id. It is close to their count.
  [[nodiscard]] std::vector<StateId> all() const;
  [[nodiscard]] std::size_t id_limit() const;

 private:
  struct alignas(64) Shard {
    StateSet states;
    std::vector<StateId> parents{};
    std::size_t listed = 0;  // those before are, or were, in the frontier
  };
  using ExpandPiece = std::function<void(std::span<const StateId>, Successors&, unsigned)>;

  void advance_by(const ExpandPiece& expand);
  void advance_in_parallel(std::span<const StateId> level, const ExpandPiece& expand);
  void add_one(const StateWord* state, StateId parent);
  void take_in(Shard& shard, std::vector<StateWord>& bucket) const;

  std::size_t width_;
  Control& control_;
  std::vector<Shard> shards_;
  std::vector<Successors> successors_;
  std::vector<StateId> frontier_;
  std::size_t size_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace taut::explore
