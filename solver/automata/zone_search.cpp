#include "automata/zone_search.h"

#include <map>

#include "automata/zone_store.h"
#include "base/assert.h"

namespace taut::automata {
namespace {

// The successors of one state and zone, for one thread.
template <class Lane>
class Successor {
  using Clocks = dbm::ClockZone<Lane>;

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
  void load(const explore::StateWord* packed, const Lane* cells) {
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
  using Node = ZoneStore<Lane>::Node;

 public:
  ZoneSearch(const Tables& tables, const Labels& labels, bool is_shared, Work budget, Control& control)
      : tables_(tables),
        labels_(labels),
        is_shared_(is_shared),
        meter_(budget),
        control_(control),
        store_(tables.width()),
        workers_(control.workers().size()) {}

  Reached run() {
    for (std::uint32_t index = 0; const Values& initial : tables_.initial_states()) {
      if (worker(0).successor.start(initial)) admit(worker(0), nullptr, index, 0);
      ++index;
    }
    const std::size_t clocks = System::elements_of(tables_.system.clocks);
    const std::size_t piece = std::max<std::size_t>(1, 2000 / (30 + (clocks * clocks)));
    for (collect(0); !waiting_.empty() && goal_ == nullptr;) {
      const auto wave = waiting_.extract(waiting_.begin());
      const std::span<const Node* const> nodes = wave.mapped();
      const auto expand_piece = [&](std::size_t index, unsigned slot) {
        control_.check();
        for (const Node* node : nodes.subspan(index * piece).first(std::min(piece, nodes.size() - (index * piece))))
          expand(worker(slot), *node);
      };
      const std::size_t pieces = (nodes.size() + piece - 1) / piece;
      if (pieces == 1 || !is_shared_) {
        for (std::size_t index = 0; index < pieces; ++index) expand_piece(index, 0);
      } else {
        control_.workers().for_each(pieces, [&](std::size_t index) { expand_piece(index, control_.workers().slot()); });
      }
      collect(wave.key());
    }
    Reached reached;
    if (goal_ != nullptr) reached.path = path_to(goal_);
    if (fault_) reached = {std::move(reached.path), fault_->first, path_to(fault_->second)};
    reached.discrete_states = store_.states();
    return reached;
  }

  [[nodiscard]] checker::FixedPoint zones() const {
    checker::FixedPoint all{tables_.members, {}};
    ActiveClocks active(tables_);
    // Addresses rise as the search goes on, so in their order the checker finds a state's successors near each other.
    std::vector<const Node*> firsts = store_.firsts();
    std::ranges::sort(firsts);
    // To pass the limit would stop the whole run, and take the verdicts of the later questions.
    control_.check_room(bytes_of_copy(firsts, active));
    all.states.reserve(firsts.size());
    dbm::ClockZone<Lane> zone;
    for (const Node* first : firsts) {
      control_.check();
      checker::FixedPoint::State& state = all.states.emplace_back();
      tables_.unpack(first->state(), state.discrete);
      active.find(state.discrete);
      state.clocks.assign(active.clocks.begin() + 1, active.clocks.end());
      for (const Node* node = first; node != nullptr; node = node->older) {
        zone.load(active.clocks.size(), node->cells);
        append(zone, state.matrices);
      }
    }
    return all;
  }

 private:
  [[nodiscard]] std::uint64_t bytes_of_copy(std::span<const Node* const> firsts, ActiveClocks& active) const {
    std::uint64_t bytes = 0;
    Values state;
    for (const Node* first : firsts) {
      tables_.unpack(first->state(), state);
      active.find(state);
      const std::size_t size = active.clocks.size();
      bytes += sizeof(checker::FixedPoint::State) + ((state.size() + size) * sizeof(std::int32_t));
      for (const Node* node = first; node != nullptr; node = node->older) bytes += size * size * sizeof(checker::Bound);
    }
    return bytes;
  }

  static void append(const dbm::ClockZone<Lane>& zone, std::vector<checker::Bound>& matrices) {
    std::size_t index = matrices.size();
    matrices.resize(index + (zone.size() * zone.size()));
    for (std::size_t row = 0; row < zone.size(); ++row) {
      for (std::size_t column = 0; column < zone.size(); ++column) {
        const Lane cell = zone.at(row, column);
        matrices[index++] = cell == dbm::ClockZone<Lane>::kNone ? checker::kNoBound : cell;
      }
    }
  }

  struct alignas(64) Worker {
    explicit Worker(const Tables& tables) : successor(tables), packed(tables.width()) {}

    Successor<Lane> successor;
    ZoneStore<Lane>::Heap heap;
    std::vector<explore::StateWord> packed;
    std::vector<std::vector<const Node*>> made;  // by progress
    std::uint64_t expanded = 0;
  };

  // Each is made by its own thread, so that its memory lies apart from the others'.
  Worker& worker(unsigned slot) {
    if (!workers_[slot]) workers_[slot] = std::make_unique<Worker>(tables_);
    return *workers_[slot];
  }

  void collect(std::uint64_t rank) {
    for (const auto& own : workers_) {
      if (!own) continue;
      for (std::size_t progress = 0; progress < own->made.size(); ++progress) {
        std::vector<const Node*>& made = own->made[progress];
        if (!made.empty()) std::ranges::copy(made, std::back_inserter(waiting_[rank + progress]));
        made.clear();
      }
      own->heap.recycle();
      control_.count({.states = std::exchange(own->expanded, 0)});
    }
  }

  void expand(Worker& own, const Node& node) {
    if (goal_.load(std::memory_order_relaxed) != nullptr || node.is_dropped) return;
    Successor<Lane>& successor = own.successor;
    successor.load(node.state(), node.cells);
    ++own.expanded;
    if (!is_shared_) spend_on(successor.source);
    std::uint32_t choice = 0;
    successor.stepper.for_each_transition(successor.state, [&](const Transition& transition) {
      try {
        if (successor.take(transition)) admit(own, &node, choice, tables_.progress(transition));
      } catch (const StepError& error) {
        const std::scoped_lock lock(fault_mutex_);
        if (!fault_ || error.fault.position < fault_->first.position) fault_.emplace(error.fault, &node);
      }
      ++choice;
    });
  }

  void spend_on(const dbm::ClockZone<Lane>& zone) {
    meter_.spend(cost::kState + (zone.size() * zone.size()));
    if (meter_.is_spent()) throw Undecided({.doubt = Doubt::states_left, .number = store_.states()});
  }

  void admit(Worker& own, const Node* parent, std::uint32_t choice, std::uint32_t progress) {
    const Values& values = own.successor.stepper.next;
    tables_.pack(values, own.packed.data());
    const auto [node, is_first] = store_.add(own.packed.data(), own.successor.zone, parent, choice, own.heap);
    if (node == nullptr) return;
    if (own.made.size() <= progress) own.made.resize(progress + 1);
    own.made[progress].push_back(node);
    if (is_first && labels_.all() != 0 && labels_.of(values, tables_.members) == labels_.all()) goal_ = node;
  }

  Path path_to(const Node* node) {
    Path path;
    for (; node->parent != nullptr; node = node->parent) {
      tables_.unpack(node->parent->state(), path.initial);
      std::uint32_t choice = 0;
      worker(0).successor.stepper.for_each_transition(path.initial, [&](const Transition& transition) {
        if (choice++ == node->choice) path.transitions.push_back(transition);
      });
      TAUT_ASSERT(node->choice < choice);
    }
    tables_.unpack(node->state(), path.initial);
    std::ranges::reverse(path.transitions);
    return path;
  }

  const Tables& tables_;
  const Labels& labels_;
  bool is_shared_;  // among the threads
  Meter meter_;     // of a search that is not
  Control& control_;
  ZoneStore<Lane> store_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::map<std::uint64_t, std::vector<const Node*>> waiting_;
  std::atomic<const Node*> goal_ = nullptr;
  std::mutex fault_mutex_;
  std::optional<std::pair<evidence::StepFault, const Node*>> fault_;
};

template <class Lane>
Reached search_in(const Tables& tables, const Labels& labels, bool is_shared, Work budget, Control& control) {
  const auto search = std::make_shared<ZoneSearch<Lane>>(tables, labels, is_shared, budget, control);
  Reached reached = search->run();
  if (!reached.path) reached.zones = [search] { return search->zones(); };
  return reached;
}

Reached search_in_lanes(const Tables& tables, const Labels& labels, bool is_shared, Control& control,
                        Work budget = kEndlessBudget) {
  const std::size_t clocks = System::elements_of(tables.system.clocks);
  const std::int64_t largest = tables.limits.largest + 1;
  if (dbm::ClockZone<std::int16_t>::fits(clocks, largest))
    return search_in<std::int16_t>(tables, labels, is_shared, budget, control);
  if (dbm::ClockZone<std::int32_t>::fits(clocks, largest))
    return search_in<std::int32_t>(tables, labels, is_shared, budget, control);
  return search_in<std::int64_t>(tables, labels, is_shared, budget, control);
}

bool has_while(const std::vector<Statement>& statements) {
  return std::ranges::any_of(statements, [](const Statement& statement) {
    return statement.kind == Statement::Kind::repeat || has_while(statement.body) || has_while(statement.otherwise);
  });
}

}  // namespace

Reached search_zones(const Tables& tables, const Labels& labels, Control& control) {
  if (labels.all() == 0 || control.workers().size() == 1 ||
      std::ranges::none_of(tables.system.edges, has_while, &Edge::update))
    return search_in_lanes(tables, labels, true, control);
  // Both the goal and a `while` that does not end stop the search, with different verdicts, and among threads chance
  // decides which comes first. So if either is met, a search in the order of one thread has the last word.
  try {
    if (Reached reached = search_in_lanes(tables, labels, true, control); !reached.path) return reached;
  } catch (const Stopped&) {
    throw;
  } catch (const Undecided&) {
    return search_in_lanes(tables, labels, false, control);
  }
  return search_in_lanes(tables, labels, false, control);
}

checker::FixedPoint find_fixed_point(const Tables& tables, Control& control) {
  const Labels none(tables.system, {});
  return search_in_lanes(tables, none, false, control, control.budget()).zones();
}

}  // namespace taut::automata
