#include "automata/zone_search.h"

#include <map>

#include "automata/successor.h"
#include "automata/walks.h"
#include "automata/zone_store.h"

namespace taut::automata {
namespace {

template <class Lane>
class StoredZones final : public FoundZones {
  using Node = ZoneStore<Lane>::Node;

 public:
  StoredZones(std::shared_ptr<const void> owner, std::vector<const Node*> firsts)
      : owner_(std::move(owner)), firsts_(std::move(firsts)) {
    std::ranges::sort(firsts_, {}, [](const Node* node) { return std::pair(node->wave, node); });
  }

  [[nodiscard]] std::size_t size() const override { return firsts_.size(); }
  [[nodiscard]] const explore::StateWord* state(std::size_t index) const override { return firsts_[index]->state(); }
  void read(std::size_t index, std::size_t points, const Read& visit) const override {
    dbm::ClockZone<Lane> lanes;
    for (const Node* node = firsts_[index]; node != nullptr; node = node->older) {
      if (node->is_dropped) continue;
      lanes.load(points, node->cells);
      visit(node, zone_of(lanes));
    }
  }

 private:
  std::shared_ptr<const void> owner_;
  std::vector<const Node*> firsts_;
};

struct Manner {
  Covering covering = Covering::inclusion;
  bool is_shared = true;  // among the threads
  bool ends_waves = false;
  Work budget = kEndlessBudget;  // of a search that is not shared
};

template <class Lane>
class ZoneSearch {
  using Node = ZoneStore<Lane>::Node;
  using Link = ZoneStore<Lane>::Link;

 public:
  ZoneSearch(const Tables& tables, std::span<Goal* const> goals, Manner manner, Control& control)
      : tables_(tables),
        manner_(manner),
        meter_(manner.budget),
        control_(control),
        store_(tables.width()),
        workers_(control.workers().size()),
        targets_(goals.size()),
        open_(goals.empty() ? 1 : goals.size()) {
    for (std::size_t index = 0; index < goals.size(); ++index) targets_[index].goal = goals[index];
  }

  Reached run() {
    for (std::uint32_t index = 0; const Values& initial : tables_.initial_states()) {
      worker(0).successor.start(initial, [&] { offer(worker(0), {nullptr, index, 0}, 0); });
      admit_offers(worker(0));
      ++index;
    }
    for (collect(0); !waiting_.empty() && open_ > 0;) {
      const auto wave = waiting_.extract(waiting_.begin());
      ++wave_;
      if (manner_.is_shared) walk_before(wave.mapped());
      if (open_ > 0) expand_all(wave.mapped());
      collect(wave.key());
    }
    return {{}, fault_, fault_ ? trail_to(*faulty_) : Trail(), store_.states()};
  }

  [[nodiscard]] std::vector<const Node*> firsts() const { return store_.firsts(); }

 private:
  // A successor that waits until the store has fetched what it needs for it.
  struct Offer {
    std::vector<explore::StateWord> packed;
    dbm::ClockZone<Lane> zone;
    dbm::ClockCover<Lane> cover;
    std::uint64_t hash = 0;
    Visit visit;
    std::uint32_t progress = 0;
  };
  static constexpr std::size_t kMostOffers = 32;
  struct alignas(64) Worker {
    explicit Worker(const Tables& tables) : successor(tables) {}

    Successor<Lane> successor;
    ZoneStore<Lane>::Heap heap;
    std::vector<Offer> offers;
    std::size_t offered = 0;
    Values state;
    std::vector<std::vector<const Node*>> made;  // by progress
    std::uint64_t expanded = 0;
    Work work = 0;
  };
  using Wave = std::vector<std::vector<const Node*>>;  // by the slot that made them
  struct alignas(64) Taken {
    std::atomic<std::size_t> count = 0;
  };
  struct Target {
    Goal* goal = nullptr;
    std::atomic<const Visit*> found = nullptr;
    std::optional<Walks> walks;
  };

  // Each is made by its own thread, so that its memory lies apart from the others'.
  Worker& worker(unsigned slot) {
    if (workers_[slot]) return *workers_[slot];
    workers_[slot] = std::make_unique<Worker>(tables_);
    workers_[slot]->successor.widens = manner_.covering == Covering::inclusion || !tables_.limits.differences.empty();
    return *workers_[slot];
  }

  static std::size_t size_of(const Wave& wave) {
    std::size_t size = 0;
    for (const std::vector<const Node*>& nodes : wave) size += nodes.size();
    return size;
  }

  // A wave may take far longer than all before it, so the walks get their share of it in advance. Their rounds grow,
  // which leaves room for ever longer walks. A small search has none, and so keeps its short runs.
  void walk_before(const Wave& wave) {
    constexpr Work kSmallSearch = 5'000'000;
    constexpr Work kShare = 16;  // that is less of the time, since the search's work leaves out the store
    const Work expected = work_ + (work_ / std::max<std::uint64_t>(expanded_, 1) * size_of(wave));
    if (expected < std::max(kSmallSearch, 2 * walked_for_)) return;
    const Work allowance = (expected - std::exchange(walked_for_, expected)) / kShare / open_;
    for (Target& target : targets_) {
      if (target.found != nullptr) continue;
      if (!target.walks) target.walks.emplace(tables_, *target.goal, control_);
      target.found = target.walks->seek(allowance);
      if (target.found != nullptr) --open_;
    }
    take_goals();
  }

  // A thread begins with the nodes that it made. Their zones are in its cache, and so are those that their successors
  // meet.
  void expand_all(const Wave& wave) {
    const std::size_t clocks = System::elements_of(tables_.system.clocks);
    const std::size_t piece = std::max<std::size_t>(1, 2000 / (30 + (clocks * clocks)));
    std::vector<Taken> taken(wave.size());
    const auto work = [&](unsigned slot) {
      for (std::size_t turn = 0; turn < wave.size(); ++turn) {
        const std::size_t maker = (slot + turn) % wave.size();
        const std::span<const Node* const> nodes = wave[maker];
        for (std::size_t first = 0; (first = taken[maker].count.fetch_add(piece)) < nodes.size();) {
          control_.check();
          expand_piece(nodes.subspan(first, std::min(piece, nodes.size() - first)), slot);
        }
      }
    };
    const std::size_t pieces = (size_of(wave) + piece - 1) / piece;
    if (pieces == 1 || !manner_.is_shared) return work(0);
    Workers& workers = control_.workers();
    workers.for_each(std::min<std::size_t>(pieces, workers.allowed()), [&](std::size_t /*task*/) {
      try {
        work(workers.slot());
      } catch (...) {
        // The others need not finish the wave.
        for (std::size_t maker = 0; maker < wave.size(); ++maker) taken[maker].count = wave[maker].size();
        throw;
      }
    });
  }

  void collect(std::uint64_t rank) {
    for (std::size_t slot = 0; slot < workers_.size(); ++slot) {
      const std::unique_ptr<Worker>& own = workers_[slot];
      if (!own) continue;
      for (std::size_t progress = 0; progress < own->made.size(); ++progress) {
        std::vector<const Node*>& made = own->made[progress];
        if (made.empty()) continue;
        std::vector<const Node*>& nodes = waiting_.try_emplace(rank + progress, workers_.size()).first->second[slot];
        nodes.insert(nodes.end(), made.begin(), made.end());
        made.clear();
      }
      own->heap.recycle();
      work_ += std::exchange(own->work, 0);
      expanded_ += own->expanded;
      control_.count({.states = std::exchange(own->expanded, 0)});
    }
    take_goals();
  }

  void take_goals() {
    for (Target& target : targets_) {
      if (target.found == nullptr || target.goal->is_taken) continue;
      target.goal->take(*target.found);
      target.goal->is_taken = true;
    }
  }

  void expand_piece(std::span<const Node* const> nodes, unsigned slot) {
    for (const Node* node : nodes) __builtin_prefetch(node);
    for (const Node* node : nodes) {
      __builtin_prefetch(node->cells);
      __builtin_prefetch(node->state());
    }
    Worker& own = worker(slot);
    for (const Node* node : nodes) {
      expand(*node, slot);
      if (own.offered >= kMostOffers) admit_offers(own);
    }
    admit_offers(own);
  }

  void expand(const Node& node, unsigned slot) {
    if ((open_.load(std::memory_order_relaxed) == 0 && !manner_.ends_waves) || node.is_dropped) return;
    Worker& own = worker(slot);
    Successor<Lane>& successor = own.successor;
    successor.load(node.state(), node.cells);
    ++own.expanded;
    if (!manner_.is_shared) spend_on(successor.source);
    ask_goals(true, node, [&](Goal& goal) {
      const std::optional<bool> is_met = goal.is_met_at(successor.state(), successor.conditions);
      return is_met ? *is_met : goal.is_met_in(successor.inspect(), successor.conditions, node, slot);
    });
    const auto fault = successor.for_each([&](const Transition& transition) {
      offer(own, {&node, mark_of(transition), wave_}, tables_.progress(transition));
    });
    if (!fault) return;
    const std::scoped_lock lock(fault_mutex_);
    if (keep_first(fault_, *fault)) faulty_ = &node;
  }

  template <class IsMet>
  void ask_goals(bool by_zones, const Visit& visit, const IsMet& is_met) {
    for (Target& target : targets_) {
      if (target.goal->needs_zones != by_zones || target.found.load(std::memory_order_relaxed) != nullptr) continue;
      try {
        if (const Visit* none = nullptr; is_met(*target.goal) && target.found.compare_exchange_strong(none, &visit))
          --open_;
      } catch (const StepError& error) {
        const std::scoped_lock lock(fault_mutex_);
        keep_first(target.goal->fault, error.fault);
      }
    }
  }

  void spend_on(const dbm::ClockZone<Lane>& zone) {
    meter_.spend(cost::kState + (zone.size() * zone.size()));
    if (meter_.is_spent()) throw Undecided({.doubt = Doubt::states_left, .number = store_.states()});
  }

  void offer(Worker& own, Visit visit, std::uint32_t progress) {
    control_.check();  // one state may have a thousand successors, each with a thousand clocks
    if (own.offered == own.offers.size()) own.offers.emplace_back().packed.resize(tables_.width());
    Offer& made = own.offers[own.offered++];
    tables_.pack(own.successor.next(), made.packed.data());
    std::swap(made.zone, own.successor.zone);
    own.work += successor_cost(tables_, made.zone.size());
    if (!own.successor.widens) made.cover.simulate_within(own.successor.limits);
    made.hash = explore::StateSet::hash(made.packed.data(), made.packed.size());
    made.visit = visit;
    made.progress = progress;
    store_.prefetch(made.hash, Link::slot);
  }

  void admit_offers(Worker& own) {
    const std::span offers = std::span(own.offers).first(std::exchange(own.offered, 0));
    for (const Link link : {Link::state, Link::node, Link::cells}) {
      for (const Offer& made : offers) store_.prefetch(made.hash, link);
    }
    for (Offer& made : offers) {
      const auto [node, is_first] = store_.add(made.packed.data(), made.zone, made.cover, made.visit, own.heap);
      if (node == nullptr) continue;
      if (own.made.size() <= made.progress) own.made.resize(made.progress + 1);
      own.made[made.progress].push_back(node);
      if (!is_first) continue;
      ask_goals(false, *node, [&](Goal& goal) {
        tables_.unpack(made.packed.data(), own.state);
        return goal.is_met_at(own.state, own.successor.conditions).value_or(false);
      });
    }
  }

  const Tables& tables_;
  Manner manner_;
  Meter meter_;
  Control& control_;
  ZoneStore<Lane> store_;
  std::vector<std::unique_ptr<Worker>> workers_;
  std::map<std::uint64_t, Wave> waiting_;
  std::uint32_t wave_ = 0;
  std::uint64_t expanded_ = 0;
  Work work_ = 0;
  Work walked_for_ = 0;  // the work of which the walks have had their share
  std::vector<Target> targets_;
  std::atomic<std::size_t> open_;  // never 0 without goals
  std::mutex fault_mutex_;
  std::optional<evidence::StepFault> fault_;
  const Visit* faulty_ = nullptr;
};

Reached search_in_lanes(const Tables& tables, std::span<Goal* const> goals, Manner manner, Control& control) {
  return with_lanes(tables, [&]<class Lane>(Lane /*lane*/) {
    const auto search = std::make_shared<ZoneSearch<Lane>>(tables, goals, manner, control);
    Reached reached = search->run();
    reached.zones = [search] { return std::make_unique<StoredZones<Lane>>(search, search->firsts()); };
    return reached;
  });
}

bool has_while(const Statements& statements) {
  return std::ranges::any_of(statements, [](const Statement& statement) {
    return statement.kind == Statement::Kind::repeat || has_while(statement.body) || has_while(statement.otherwise);
  });
}

class LabelGoal final : public Goal {
 public:
  LabelGoal(const Tables& tables, const Labels& labels) : Goal(false), tables_(tables), labels_(labels) {}

  [[nodiscard]] std::optional<bool> is_met_at(const Values& state, Conditions& /*conditions*/) const override {
    return labels_.of(state, tables_.members) == labels_.all();
  }
  [[nodiscard]] std::optional<Aim> aim(Random& random) const override { return Aim(tables_.system, labels_, random); }
  void take(const Visit& visit) override { trail = trail_to(visit); }

  Trail trail;

 private:
  const Tables& tables_;
  const Labels& labels_;
};

}  // namespace

Reached search_zones(const Tables& tables, std::span<Goal* const> goals, Control& control, Covering covering) {
  const System& system = tables.system;
  if (goals.empty() || control.workers().size() == 1 ||
      (std::ranges::none_of(system.edges, has_while, &Edge::update) &&
       std::ranges::none_of(system.routines, has_while)))
    return search_in_lanes(tables, goals, {covering}, control);
  // Both a goal and a `while` that does not end stop the search, with different verdicts, and among threads chance
  // decides which comes first. So a wave that has both is sure to meet the loop, and then one thread has the last word.
  try {
    return search_in_lanes(tables, goals, {.covering = covering, .ends_waves = true}, control);
  } catch (const Undecided& undecided) {
    if (undecided.reason.doubt != Doubt::while_goes_on) throw;
  }
  std::vector<Goal*> open;
  std::ranges::copy_if(goals, std::back_inserter(open), [](const Goal* goal) { return !goal->is_taken; });
  return search_in_lanes(tables, open, {.covering = covering, .is_shared = false}, control);
}

Reached search_zones(const Tables& tables, const Labels& labels, Control& control) {
  LabelGoal goal(tables, labels);
  Reached reached = search_zones(tables, labels.all() == 0 ? std::vector<Goal*>() : std::vector<Goal*>{&goal}, control,
                                 loosest_covering(control));
  if (!goal.is_taken) return reached;
  reached.path = Follower(tables, goal.trail, control).path();
  TAUT_ASSERT(reached.path.has_value());
  return reached;
}

checker::FixedPoint fixed_point_of(const Tables& tables, const FoundZones& found, Control& control) {
  constexpr std::uint64_t kBytesAtOnce = 1 << 20;
  checker::FixedPoint all{tables.members, {}};
  control.check_room(found.size() * sizeof(checker::FixedPoint::State));
  all.states.reserve(found.size());
  ActiveClocks active(tables);
  for (std::uint64_t bytes = 0; all.states.size() < found.size();) {
    control.check();
    checker::FixedPoint::State& state = all.states.emplace_back();
    tables.unpack(found.state(all.states.size() - 1), state.discrete);
    active.find(state.discrete);
    state.clocks.assign(active.clocks.begin() + 1, active.clocks.end());
    found.read(all.states.size() - 1, active.clocks.size(), [&](const Visit* /*visit*/, const dbm::Zone& zone) {
      for (std::size_t cell = 0; cell < state.cells(); ++cell) {
        const DifferenceBound bound = zone.bound(cell % zone.size(), cell / zone.size());
        state.matrices.push_back(bound.finite() ? code_of<std::int64_t>(bound) : checker::kNoBound);
      }
    });
    state.matrices.shrink_to_fit();
    // To pass the limit would stop the whole run, and take the verdicts of the later questions.
    bytes += (state.matrices.size() + state.discrete.size()) * sizeof(checker::Bound);
    if (bytes > kBytesAtOnce) control.check_room(4 * std::exchange(bytes, 0));
  }
  return all;
}

checker::FixedPoint find_fixed_point(const Tables& tables, Control& control) {
  return fixed_point_of(
      tables, *search_in_lanes(tables, {}, {.is_shared = false, .budget = control.budget()}, control).zones(), control);
}

void with_tables(const System& system, Interest& interest, Control& control,
                 const std::function<bool(const Tables&)>& search) {
  for (;;) {
    control.check();
    const StaticLimits limits(system, interest);
    try {
      if (search(Tables(system, limits, control.budget()))) return;
      if (std::exchange(interest.is_symmetric, true))
        throw Undecided(Reason{Doubt::rejected, {}, "no run leads to what the search has found"});
    } catch (const Outgrown& outgrown) {
      interest.guesses.raise(outgrown);
    }
  }
}

}  // namespace taut::automata
