#include "automata/zone_search.h"

#include <map>

namespace taut::automata {
namespace {

using ZoneNodeId = Id<struct ZoneNodeTag>;

// The successors of one state and zone, for one thread.
template <class Lane>
class Successor {
  using Clocks = ClockZone<Lane>;

 public:
  explicit Successor(const Tables& tables) : stepper(tables), tables_(tables), before_(tables), after_(tables) {}

  // Each of the two leaves its result in `stepper.next` and `zone`, unless it returns false.
  bool start(const Values& initial) {
    stepper.next = initial;
    stepper.resets.clear();
    before_.clocks.resize(1);
    source.resize(1);
    source.at(0, 0) = Clocks::kZero;
    return arrive(source, true);
  }
  bool take(const Transition& transition) {
    if (!stepper.is_enabled(state, transition)) return false;
    const Clocks* now = &source;
    for (const ClockBound& bound : stepper.guard) {
      const auto [i, j] = cell_of(bound, before_);
      if (code_of(bound) >= now->at(i, j)) continue;
      if (!now->admits(i, j, code_of(bound))) return false;
      if (std::exchange(now, &guarded_) == &source) guarded_.load(source.size(), source.cells().data());
      guarded_.restrict(i, j, code_of(bound));
    }
    stepper.fire(state, transition);
    return arrive(*now, false);
  }
  void load(const StateWord* packed, const Lane* cells) {
    tables_.unpack(packed, state);
    before_.find(state);
    source.load(before_.clocks.size(), cells);
  }

  Stepper stepper;
  Values state;
  Clocks source;
  Clocks zone;

 private:
  static Lane code_of(const ClockBound& bound) {
    return static_cast<Lane>((2 * bound.bound.value()) + (bound.bound.is_above() ? 1 : 0));
  }
  static std::pair<std::uint32_t, std::uint32_t> cell_of(const ClockBound& bound, const ActiveClocks& active) {
    return {bound.is_upper ? active.place(bound.clock) : 0, bound.is_upper ? 0 : active.place(bound.clock)};
  }

  bool arrive(const Clocks& old, bool is_initial) {
    if (!stepper.enter(stepper.next, tables_.members)) return false;
    after_.find(stepper.next);
    sources_.assign(after_.clocks.size(), {0, 0});
    for (std::size_t place = 1; place < sources_.size() && !is_initial; ++place)
      sources_[place].clock = before_.place(after_.clocks[place]);
    for (const auto& [clock, from, offset] : stepper.resets) {
      // Beyond every constant, one offset is as good as another.
      const auto capped = static_cast<Lane>(std::min(offset, tables_.limits.largest + 1));
      if (after_.place(clock) != 0)
        sources_[after_.place(clock)] = {from == Reset::kFromZero ? 0 : before_.place(from), capped};
    }
    zone.take_from(old, sources_);
    ceilings_.clear();
    for (const ClockBound& bound : stepper.invariant) {
      if (bound.is_upper) ceilings_.emplace_back(after_.place(bound.clock), code_of(bound));
      if (!bound.is_upper && !zone.restrict(0, after_.place(bound.clock), code_of(bound))) return false;
    }
    if (!zone.wait(ceilings_, stepper.time_passes)) return false;
    zone.extrapolate(after_.limits);
    return true;
  }

  const Tables& tables_;
  ActiveClocks before_;
  ActiveClocks after_;
  Clocks guarded_;
  std::vector<typename Clocks::Source> sources_;
  std::vector<std::pair<std::uint32_t, Lane>> ceilings_;
};

template <class Lane>
class ZoneSearch {
  static constexpr std::size_t kShards = 256;

 public:
  ZoneSearch(const Tables& tables, const Labels& labels, Control& control)
      : tables_(tables), labels_(labels), control_(control), workers_(control.workers().size()) {
    for (std::size_t count = 0; count < kShards; ++count) shards_.push_back(std::make_unique<Shard>(tables.width()));
  }

  Reached run() {
    for (std::uint32_t index = 0; const Values& initial : tables_.initial_states()) {
      if (worker(0).successor.start(initial)) admit(worker(0), {}, index, 0);
      ++index;
    }
    const std::size_t clocks = System::elements_of(tables_.system.clocks);
    const std::size_t piece = std::max<std::size_t>(1, 2000 / (30 + (clocks * clocks)));
    for (collect(0); !waiting_.empty() && !goal_.load().valid();) {
      const auto wave = waiting_.extract(waiting_.begin());
      const std::span<const ZoneNodeId> nodes = wave.mapped();
      const auto expand_piece = [&](std::size_t index, unsigned slot) {
        control_.check();
        for (const ZoneNodeId id : nodes.subspan(index * piece).first(std::min(piece, nodes.size() - (index * piece))))
          expand(worker(slot), id);
      };
      if (nodes.size() <= piece) {
        expand_piece(0, 0);
      } else {
        control_.workers().for_each((nodes.size() + piece - 1) / piece,
                                    [&](std::size_t index) { expand_piece(index, control_.workers().slot()); });
      }
      collect(wave.key());
    }
    Reached reached;
    if (goal_.load().valid()) reached.path = path_to(goal_);
    if (error_) reached = {std::move(reached.path), error_->first, path_to(error_->second)};
    for (const auto& shard : shards_) reached.discrete_states += shard->states.size();
    return reached;
  }

 private:
  struct Node {
    std::vector<Lane> cells;  // none once another zone includes it
    std::uint32_t state;
    std::uint32_t rival;  // the next node of that state, plus one
    ZoneNodeId parent;
    std::uint32_t choice;  // counts the parent's transitions, or the initial states
  };
  struct alignas(64) Shard {
    explicit Shard(std::size_t width) : states(width) {}

    std::mutex mutex;
    StateSet states;
    std::vector<std::uint32_t> firsts;
    std::vector<Node> nodes;
  };
  struct alignas(64) Worker {
    explicit Worker(const Tables& tables) : successor(tables), packed(tables.width()) {}

    Successor<Lane> successor;
    std::vector<StateWord> packed;
    std::vector<std::vector<ZoneNodeId>> made;  // by progress
    std::uint64_t expanded = 0;
  };

  // Each is made by its own thread, so that its memory lies apart from the others'.
  Worker& worker(unsigned slot) {
    if (!workers_[slot]) workers_[slot] = std::make_unique<Worker>(tables_);
    return *workers_[slot];
  }

  void collect(std::uint64_t rank) {
    for (const auto& own : workers_) {
      for (std::size_t progress = 0; own && progress < own->made.size(); ++progress) {
        std::vector<ZoneNodeId>& made = own->made[progress];
        if (!made.empty()) std::ranges::copy(made, std::back_inserter(waiting_[rank + progress]));
        made.clear();
      }
      if (own) control_.count({.states = std::exchange(own->expanded, 0)});
    }
  }

  void expand(Worker& own, ZoneNodeId id) {
    Successor<Lane>& successor = own.successor;
    {
      Shard& shard = *shards_[id % kShards];
      const std::scoped_lock lock(shard.mutex);
      const Node& node = shard.nodes[id / kShards];
      if (node.cells.empty() || goal_.load(std::memory_order_relaxed).valid()) return;
      successor.load(shard.states[node.state], node.cells.data());
    }
    ++own.expanded;
    std::uint32_t choice = 0;
    successor.stepper.for_each_transition(successor.state, [&](const Transition& transition) {
      try {
        if (successor.take(transition)) admit(own, id, choice, tables_.progress(transition));
      } catch (const StepError& error) {
        const std::scoped_lock lock(error_mutex_);
        if (!error_ || error.position < error_->first.position) error_.emplace(error, id);
      }
      ++choice;
    });
  }

  void admit(Worker& own, ZoneNodeId parent, std::uint32_t choice, std::uint32_t progress) {
    const Values& values = own.successor.stepper.next;
    const std::span<const Lane> cells = own.successor.zone.cells();
    tables_.pack(values, own.packed.data());
    const std::uint64_t hash = StateSet::hash(own.packed.data(), tables_.width());
    Shard& shard = *shards_[hash % kShards];
    const std::scoped_lock lock(shard.mutex);
    const auto [state, is_new] = shard.states.insert(own.packed.data(), hash);
    if (is_new) shard.firsts.push_back(0);
    for (std::uint32_t* link = &shard.firsts[state]; *link != 0;) {
      Node& rival = shard.nodes[*link - 1];
      if (ClockZone<Lane>::includes(rival.cells.data(), cells.data(), cells.size())) return;
      if (ClockZone<Lane>::includes(cells.data(), rival.cells.data(), cells.size())) {
        rival.cells = std::vector<Lane>();
        *link = rival.rival;
      } else {
        link = &rival.rival;
      }
    }
    if (shard.nodes.size() + 1 == UINT32_MAX / kShards) throw Undecided("there are more than four billion zones");
    const ZoneNodeId id((shard.nodes.size() * kShards) + (hash % kShards));
    shard.nodes.push_back({{cells.begin(), cells.end()}, state, shard.firsts[state], parent, choice});
    shard.firsts[state] = shard.nodes.size();
    if (own.made.size() <= progress) own.made.resize(progress + 1);
    own.made[progress].push_back(id);
    if (is_new && labels_.all() != 0 && labels_.of(values, tables_.members) == labels_.all()) goal_ = id;
  }

  Path path_to(ZoneNodeId id) {
    const auto node = [&](ZoneNodeId of) -> const Node& { return shards_[of % kShards]->nodes[of / kShards]; };
    Path path;
    for (; node(id).parent.valid(); id = node(id).parent) {
      const ZoneNodeId parent = node(id).parent;
      tables_.unpack(shards_[parent % kShards]->states[node(parent).state], path.initial);
      std::uint32_t choice = 0;
      worker(0).successor.stepper.for_each_transition(path.initial, [&](const Transition& transition) {
        if (choice++ == node(id).choice) path.transitions.push_back(transition);
      });
    }
    tables_.unpack(shards_[id % kShards]->states[node(id).state], path.initial);
    std::ranges::reverse(path.transitions);
    return path;
  }

  const Tables& tables_;
  const Labels& labels_;
  Control& control_;
  std::vector<std::unique_ptr<Shard>> shards_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::map<std::uint64_t, std::vector<ZoneNodeId>> waiting_;
  std::atomic<ZoneNodeId> goal_{};
  std::mutex error_mutex_;
  std::optional<std::pair<StepError, ZoneNodeId>> error_;
};

}  // namespace

Reached search_zones(const Tables& tables, const Labels& labels, Control& control) {
  const std::size_t clocks = System::elements_of(tables.system.clocks);
  const std::int64_t largest = tables.limits.largest + 1;
  if (ClockZone<std::int16_t>::fits(clocks, largest)) return ZoneSearch<std::int16_t>(tables, labels, control).run();
  if (ClockZone<std::int32_t>::fits(clocks, largest)) return ZoneSearch<std::int32_t>(tables, labels, control).run();
  return ZoneSearch<std::int64_t>(tables, labels, control).run();
}

}  // namespace taut::automata
