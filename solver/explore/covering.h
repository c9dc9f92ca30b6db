// A search over symbolic states, in which a state that another one covers adds nothing and is dropped.
//
// Dropping is sound because covering is a simulation: whatever the covered state can reach, the other can reach or
// cover. So only an antichain is kept for each location (De Wulf, Doyen, Henzinger and Raskin, "Antichains: a new
// algorithm for checking universality of finite automata", 2006).
//
// A state's depth counts the loops closed on the way to it. States wait in the order of their depths, and then of their
// locations' levels. So where paths meet, all of them have arrived before the survivors go on. The states of one depth
// and level form a wave. They are expanded as parallel tasks, and so are the locations sifted, each with its arrivals
// in order: the outcome, and the work, are independent of the threads. Beyond depth 0 the search stops at a limit.
#pragma once

#include <map>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <vector>

#include "base/control.h"
#include "explore/states.h"

namespace taut::explore {

struct Effort {
  // A large depth 0 adds a multiple of its own work.
  Work work = kUsualBudget;
  // With it, work is not limited.
  std::optional<std::uint32_t> depth{};
  // Whether depth 0 stops at the limit on work too.
  bool is_firm = false;
};

template <class Value>
struct Symbolic {
  Value value;
  std::uint32_t location = 0;
  std::uint32_t depth = 0;
  StateId parent{};
  bool covered = false;
  bool is_admitted = false;  // nothing covered it when it arrived
};

// A Space has a type Value, and these members, which may be called from many threads at once:
//   level(location), weight(value): the work of making it, covers(value, value, work), is_goal(state),
//   expand(search, id, successors, slot), where no two calls at one time have the same slot of the workers.
// It may have absorb(state, rival, work), which lets a state that arrives grow to cover a rival,
// and drop(value, value), which hears that the first is dropped because the second covers it.
template <class Space>
class CoveringSearch {
 public:
  using Value = Space::Value;
  using State = Symbolic<Value>;

  CoveringSearch(Space space, Control& control) : space_(std::move(space)), control_(control) {}

  [[nodiscard]] const Space& space() const { return space_; }
  [[nodiscard]] const State& operator[](StateId id) const { return states_[id]; }
  [[nodiscard]] std::size_t size() const { return states_.size(); }
  // The states of a location that nothing covers.
  [[nodiscard]] std::span<const StateId> kept(std::uint32_t location) const {
    const auto found = kept_.find(location);
    return found == kept_.end() ? std::span<const StateId>() : found->second;
  }
  // Whether the search reached a fixed point.
  [[nodiscard]] bool complete() const { return waiting_.empty() && !goal_.valid(); }
  [[nodiscard]] std::uint32_t depth() const { return depth_; }

  void seed(std::uint32_t location, Value value) {
    std::vector<State> arrivals;
    arrivals.push_back({std::move(value), location});
    admit({&arrivals, 1});
  }

  // Returns the first goal, if it meets one. It can be run again with more effort.
  StateId run(Effort effort) {
    constexpr std::uint64_t kTimesDepthZero = 32;
    while (!waiting_.empty() && !goal_.valid()) {
      const std::uint32_t depth = waiting_.begin()->first.first;
      if (depth > 0 && depth_ == 0 && !effort.is_firm) effort.work += kTimesDepthZero * work_;
      if (effort.depth ? depth > *effort.depth : (depth > 0 || effort.is_firm) && work_ > effort.work) break;
      depth_ = depth;
      advance(std::move(waiting_.extract(waiting_.begin()).mapped()));
    }
    control_.count({.states = states_.size() - std::exchange(counted_, states_.size())});
    return goal_;
  }

 private:
  static constexpr std::size_t kWorthSharing = 8;
  static constexpr std::size_t kWorthMerging = 8;
  static constexpr std::size_t kLargestWave = 512;

  void advance(std::vector<StateId> wave) {
    std::erase_if(wave, [&](StateId id) { return states_[id].covered; });
    if (wave.size() > kLargestWave) {
      waiting_[rank(states_[wave.front()])].assign(wave.begin() + kLargestWave, wave.end());
      wave.resize(kLargestWave);
    }
    std::vector<std::vector<State>> successors(wave.size());
    const auto expand = [&](std::size_t index, unsigned slot) {
      control_.check();
      space_.expand(*this, wave[index], successors[index], slot);
    };
    if (wave.size() >= kWorthSharing) {
      control_.workers().for_each(wave.size(), [&](std::size_t index) { expand(index, control_.workers().slot()); });
    } else {
      for (std::size_t index = 0; index < wave.size(); ++index) expand(index, 0);
    }
    admit(successors);
  }

  [[nodiscard]] std::pair<std::uint32_t, std::uint32_t> rank(const State& state) const {
    return {state.depth, space_.level(state.location)};
  }

  bool drops(const Value& larger, const Value& smaller, std::uint64_t& work) const {
    if (!space_.covers(larger, smaller, work)) return false;
    if constexpr (requires { space_.drop(smaller, larger); }) space_.drop(smaller, larger);
    return true;
  }

  // Compares the arrivals at one share of the locations with their rivals. Returns the work.
  std::uint64_t sift(std::span<std::vector<State>> successors, std::size_t share, std::size_t shares) {
    std::vector<std::pair<std::uint32_t, State*>> arrivals;
    for (std::vector<State>& states : successors) {
      for (State& state : states) {
        if (state.location % shares == share) arrivals.emplace_back(state.location, &state);
      }
    }
    std::ranges::stable_sort(arrivals, {}, &std::pair<std::uint32_t, State*>::first);
    std::uint64_t work = 0;
    std::vector<State*> rivals;
    for (std::optional<std::uint32_t> last; const auto& [location, arrival] : arrivals) {
      control_.check();
      if (std::exchange(last, location) != location) {
        rivals.clear();
        for (const StateId id : kept(location)) rivals.push_back(&states_[id]);
      }
      Value& value = arrival->value;
      work += space_.weight(value);
      if (std::ranges::any_of(rivals, [&](const State* rival) { return drops(rival->value, value, work); })) {
        value = Value();
        continue;
      }
      if constexpr (requires { space_.absorb(*arrival, value, work); }) {
        // A few rivals cost less than merging them, and each of them still stands for one path.
        for (std::size_t index = 0; rivals.size() >= kWorthMerging && index < rivals.size(); ++index)
          space_.absorb(*arrival, rivals[index]->value, work);
      }
      std::erase_if(rivals, [&](State* rival) { return rival->covered = drops(value, rival->value, work); });
      arrival->is_admitted = true;
      rivals.push_back(arrival);
    }
    return work;
  }

  void admit(std::span<std::vector<State>> successors) {
    std::vector<std::uint64_t> work(successors.size() >= kWorthSharing ? control_.workers().size() : 1);
    control_.workers().for_each(work.size(),
                                [&](std::size_t share) { work[share] = sift(successors, share, work.size()); });
    work_ = std::accumulate(work.begin(), work.end(), work_);
    for (std::vector<State>& states : successors) {
      for (State& state : states) {
        if (!state.is_admitted) continue;
        const StateId id(states_.size());
        if (!goal_.valid() && space_.is_goal(state)) goal_ = id;
        waiting_[rank(state)].push_back(id);
        std::vector<StateId>& rivals = kept_[states_.emplace_back(std::move(state)).location];
        rivals.push_back(id);
        std::erase_if(rivals, [&](StateId rival) { return states_[rival].covered; });
      }
    }
  }

  Space space_;
  Control& control_;
  std::vector<State> states_;
  std::unordered_map<std::uint32_t, std::vector<StateId>> kept_;
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<StateId>> waiting_;
  StateId goal_;
  std::size_t counted_ = 0;
  std::uint64_t work_ = 0;
  std::uint32_t depth_ = 0;
};

}  // namespace taut::explore
