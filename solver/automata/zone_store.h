// The zones of each discrete state that no other one covers, for many threads at once.
//
// Most successors are covered by a known zone. To find that out takes no lock and writes nothing, so the cores keep
// their copies of what they read. States are spread over shards, whose lock is held only to add a state or to link a
// node. So a zone that is dropped stays readable until `recycle`, and a table that is outgrown until the end.
#pragma once

#include <tbb/spin_mutex.h>

#include <atomic>
#include <forward_list>
#include <memory_resource>

#include "automata/trail.h"
#include "automata/zone_shelf.h"
#include "dbm/clock_cover.h"

namespace taut::automata {

template <class Lane>
class ZoneStore {
  static constexpr std::size_t kShards = 256;
  struct State;

 public:
  struct Node : Visit {
    const State* owner = nullptr;
    Lane* cells = nullptr;
    std::atomic<Node*> older = nullptr;  // the next older one of that state, which may be dropped
    std::atomic<bool> is_dropped = false;

    [[nodiscard]] const explore::StateWord* state() const { return owner->words(); }
  };

  // One thread's share of the nodes and zones. They all last only as long as each heap does.
  class Heap {
   public:
    // No thread may be using the store.
    void recycle() {
      for (const auto& [size, cells] : dropped_) spare_[size].push_back(cells);
      dropped_.clear();
    }

   private:
    friend ZoneStore;

    Lane* copy(const dbm::ClockZone<Lane>& zone) {
      if (spare_.size() <= zone.size()) spare_.resize(zone.size() + 1);
      std::vector<Lane*>& spare = spare_[zone.size()];
      if (spare.empty()) spare.push_back(static_cast<Lane*>(cells_.allocate(zone.cells().size_bytes())));
      Lane* const cells = spare.back();
      spare.pop_back();
      std::ranges::copy(zone.cells(), cells);
      return cells;
    }

    std::pmr::monotonic_buffer_resource nodes_;
    std::pmr::monotonic_buffer_resource cells_;
    std::vector<std::vector<Lane*>> spare_;  // by the size of the zone
    std::vector<std::pair<std::size_t, Lane*>> dropped_;
    std::vector<Node*> smaller_;
  };

  explicit ZoneStore(std::size_t width) : width_(width), shards_(kShards), tables_(kShards) {}

  // For these two, no thread may be adding any node.
  [[nodiscard]] std::uint64_t states() const {
    std::uint64_t count = 0;
    for (const Shard& shard : shards_) count += shard.states;
    return count;
  }
  // The newest node of each state.
  [[nodiscard]] std::vector<const Node*> firsts() const {
    std::vector<const Node*> all;
    for (const Shard& shard : shards_) {
      for (const Slot& slot : shard.tables.empty() ? std::span<const Slot>() : shard.tables.front()) {
        if (const State* state = slot.state; state != nullptr && state->first != nullptr) all.push_back(state->first);
      }
    }
    return all;
  }

  [[nodiscard]] bool includes(const explore::StateWord* words, std::span<const Lane> cells) const {
    const State* state = find(words, explore::StateSet::hash(words, width_));
    const dbm::ClockCover<Lane> inclusion;
    Probe probe{cells, inclusion};
    return state != nullptr && probe.is_covered_in(*state);
  }

  // A look at a state is a chain of misses of the cache. To fetch each link for many states before the next lets those
  // misses overlap. Nothing depends on it but time.
  enum class Link : std::uint8_t { slot, state, node, cells };
  void prefetch(std::uint64_t hash, Link link) const {
    const Table* table = tables_[hash % kShards].load(std::memory_order_acquire);
    for (std::size_t place = hash / kShards; table != nullptr; ++place) {
      const Slot& slot = (*table)[place & (table->size() - 1)];
      if (link == Link::slot) return __builtin_prefetch(&slot);
      const State* const state = slot.state.load(std::memory_order_acquire);
      if (state == nullptr) return;
      if (slot.hash != hash) continue;
      if (link == Link::state) return __builtin_prefetch(state);
      if (const Shelf* const shelf = state->shelf.load(std::memory_order_acquire))
        return link == Link::node ? __builtin_prefetch(shelf) : __builtin_prefetch(&shelf->entries().back());
      const Node* const node = state->first.load(std::memory_order_acquire);
      return link == Link::node || node == nullptr ? __builtin_prefetch(node) : __builtin_prefetch(node->cells);
    }
  }

  // The new node, or none if a known zone covers this one, and whether it is the first of its state. All zones of a
  // state need the same cover.
  std::pair<const Node*, bool> add(const explore::StateWord* words, dbm::ClockZone<Lane>& zone,
                                   const dbm::ClockCover<Lane>& cover, Visit visit, Heap& heap) {
    const std::uint64_t hash = explore::StateSet::hash(words, width_);
    State* state = find(words, hash);
    heap.smaller_.clear();
    Probe probe{zone.cells(), cover, &heap.smaller_};
    if (state != nullptr && probe.is_covered_in(*state)) return {};
    cover.widen(zone);
    Lane* const cells = heap.copy(zone);

    const tbb::spin_mutex::scoped_lock lock(shards_[hash % kShards].mutex);
    if (state == nullptr) state = find_or_add(words, hash, heap);
    if (probe.is_covered_in(*state)) {
      heap.spare_[zone.size()].push_back(cells);
      return {};
    }
    Node* const first = state->first.load(std::memory_order_relaxed);
    Node* const node = new (heap.nodes_.allocate(sizeof(Node), alignof(Node))) Node{visit, state, cells, first};
    state->first.store(node, std::memory_order_release);
    for (Node* smaller : heap.smaller_) {
      if (smaller->is_dropped.load(std::memory_order_relaxed)) continue;
      smaller->is_dropped.store(true, std::memory_order_relaxed);
      heap.dropped_.emplace_back(zone.size(), smaller->cells);
    }
    if (probe.shelf != nullptr && !probe.shelf->is_full()) {
      probe.shelf->add({probe.sketch, node});
    } else if (probe.shelf != nullptr || probe.linked >= kMostLinked) {
      shelve(*state, zone.cells().size(), cover, heap);
    } else if (!heap.smaller_.empty()) {
      unlink_dropped(node);
    }
    return {node, first == nullptr};
  }

 private:
  using Sketch = dbm::ClockCover<Lane>::Sketch;
  using Shelf = ZoneShelf<Node, Sketch>;
  static constexpr std::size_t kMostLinked = 4;

  // Its words follow it.
  struct State {
    std::atomic<Node*> first = nullptr;
    std::atomic<Shelf*> shelf = nullptr;  // once it has had many zones; it has all that are not dropped

    [[nodiscard]] const explore::StateWord* words() const {
      return reinterpret_cast<const explore::StateWord*>(this + 1);
    }
  };
  // Holds a zone against those of one state. Asked again, it looks only at those that have come since.
  struct Probe {
    std::span<const Lane> cells;
    const dbm::ClockCover<Lane>& cover;
    std::vector<Node*>* smaller = nullptr;  // gets those that it covers
    const Node* newest = nullptr;
    std::size_t linked = 0;  // that it has followed
    Shelf* shelf = nullptr;
    std::size_t shelved = 0;
    Sketch sketch{};

    bool is_covered_in(const State& state) {
      if (Shelf* const own = state.shelf.load(std::memory_order_acquire)) return is_covered_on(*own);
      Node* const first = state.first.load(std::memory_order_acquire);
      // If the newest was dropped, this goes on to the last.
      const Node* const end = std::exchange(newest, first);
      for (Node* node = first; node != end && node != nullptr; node = node->older.load(std::memory_order_acquire)) {
        if (is_covered_by(*node, true, true)) return true;
        ++linked;
      }
      return false;
    }

    bool is_covered_on(Shelf& own) {
      if (shelf == nullptr) sketch = cover.sketch_of(cells);
      const std::size_t seen = std::exchange(shelf, &own) == &own ? shelved : 0;
      const std::span<const typename Shelf::Entry> entries = own.entries();
      shelved = entries.size();
      for (std::size_t index = shelved; index > seen; --index) {
        const auto& [other, node] = entries[index - 1];
        const bool may_be_larger = other.may_cover(sketch);
        const bool may_be_smaller = sketch.may_cover(other);
        // The cells of a node that was dropped may be another's by now.
        if ((may_be_larger || may_be_smaller) && !node->is_dropped.load(std::memory_order_relaxed) &&
            is_covered_by(*node, may_be_larger, may_be_smaller))
          return true;
      }
      return false;
    }

    bool is_covered_by(Node& node, bool may_be_larger, bool may_be_smaller) const {
      if (may_be_larger && cover.covers(node.cells, cells)) return true;
      if (may_be_smaller && smaller != nullptr && cover.covers(cells.data(), {node.cells, cells.size()}))
        smaller->push_back(&node);
      return false;
    }
  };
  struct Slot {
    std::atomic<State*> state = nullptr;
    std::uint64_t hash = 0;  // set before the state
  };
  // Open addressing. Its size is a power of two.
  using Table = std::vector<Slot>;
  struct alignas(64) Shard {
    tbb::spin_mutex mutex;
    std::size_t states = 0;
    std::forward_list<Table> tables;  // the newest first
  };

  // States are a few words, which a call of memcmp would outweigh.
  [[nodiscard]] bool is_same(const explore::StateWord* a, const explore::StateWord* b) const {
    explore::StateWord differences = 0;
    for (std::size_t index = 0; index < width_; ++index) differences |= a[index] ^ b[index];
    return differences == 0;
  }

  // A state that another thread is adding may be missed.
  [[nodiscard]] State* find(const explore::StateWord* words, std::uint64_t hash) const {
    const Table* table = tables_[hash % kShards].load(std::memory_order_acquire);
    for (std::size_t place = hash / kShards; table != nullptr; ++place) {
      const Slot& slot = (*table)[place & (table->size() - 1)];
      State* const state = slot.state.load(std::memory_order_acquire);
      if (state == nullptr || (slot.hash == hash && is_same(words, state->words()))) return state;
    }
    return nullptr;
  }

  static void put(Table& table, State* state, std::uint64_t hash) {
    std::size_t place = hash / kShards;
    while (table[place &= table.size() - 1].state.load(std::memory_order_relaxed) != nullptr) ++place;
    table[place].hash = hash;
    table[place].state.store(state, std::memory_order_release);
  }

  // The shard is locked.
  State* find_or_add(const explore::StateWord* words, std::uint64_t hash, Heap& heap) {
    constexpr std::size_t kFirstSlots = 4;
    if (State* const known = find(words, hash)) return known;
    Shard& shard = shards_[hash % kShards];
    const std::span<const Slot> old = shard.tables.empty() ? std::span<const Slot>() : shard.tables.front();
    if (4 * (shard.states + 1) > 3 * old.size()) {
      Table& larger = shard.tables.emplace_front(std::max(kFirstSlots, 2 * old.size()));
      for (const Slot& slot : old) {
        if (State* const state = slot.state.load(std::memory_order_relaxed)) put(larger, state, slot.hash);
      }
      tables_[hash % kShards].store(&larger, std::memory_order_release);
    }
    void* const room = heap.nodes_.allocate(sizeof(State) + (width_ * sizeof(explore::StateWord)), alignof(State));
    std::memcpy(static_cast<std::byte*>(room) + sizeof(State), words, width_ * sizeof(explore::StateWord));
    auto* const state = new (room) State;
    put(shard.tables.front(), state, hash);
    ++shard.states;
    return state;
  }

  // The shard is locked. The new shelf has room for as many again.
  static void shelve(State& state, std::size_t cells, const dbm::ClockCover<Lane>& cover, Heap& heap) {
    Node* const first = state.first.load(std::memory_order_relaxed);
    unlink_dropped(first);
    std::vector<Node*> nodes;
    for (Node* node = first; node != nullptr; node = node->older.load(std::memory_order_relaxed)) nodes.push_back(node);
    auto* const shelf =
        new (heap.nodes_.allocate(sizeof(Shelf), alignof(Shelf))) Shelf((2 * nodes.size()) + kMostLinked, heap.nodes_);
    for (; !nodes.empty(); nodes.pop_back()) shelf->add({cover.sketch_of({nodes.back()->cells, cells}), nodes.back()});
    state.shelf.store(shelf, std::memory_order_release);
  }

  // A dropped node keeps its own link, so a thread that stands on it still finds all older ones.
  static void unlink_dropped(Node* kept) {
    while (Node* const next = kept->older.load(std::memory_order_relaxed)) {
      if (next->is_dropped.load(std::memory_order_relaxed)) {
        kept->older.store(next->older.load(std::memory_order_relaxed), std::memory_order_release);
      } else {
        kept = next;
      }
    }
  }

  std::size_t width_;
  std::vector<Shard> shards_;
  std::vector<std::atomic<const Table*>> tables_;  // each shard's newest, away from its lock
};

}  // namespace taut::automata
