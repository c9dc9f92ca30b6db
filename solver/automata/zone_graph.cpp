#include "automata/zone_graph.h"

#include <numeric>

#include "automata/successor.h"

namespace taut::automata {

namespace {

constexpr std::size_t kHead = 2;  // words: the memory, and whether the node rests

// All clocks at 0, but the ticker at any value.
dbm::Zone free_origin(const Moves& moves, const Tables& tables) {
  dbm::Zone zone = moves.origin();
  const std::uint32_t ticker = moves.active.place(System::elements_of(tables.system.clocks));
  for (std::size_t point = 0; point < zone.size() && ticker != 0; ++point) {
    if (point != ticker) zone.set(point, ticker, DifferenceBound::infinity());
  }
  return zone;
}

}  // namespace

// What one task has found for some nodes in a row. The `to` of an arc counts the words of its target.
struct ZoneGraph::Batch {
  std::vector<Arc> arcs;
  std::vector<std::uint64_t> words;
  std::vector<std::uint32_t> known;  // by arc, its target if the graph had that already
  std::vector<ClockUse> uses = std::vector<ClockUse>(1);
  std::vector<std::pair<std::size_t, bool>> nodes;  // the end of each one's arcs, and whether it is marked
  std::optional<evidence::StepFault> fault;
};

class ZoneGraph::Expander {
 public:
  Expander() = default;
  Expander(const Expander&) = delete;
  Expander& operator=(const Expander&) = delete;
  virtual ~Expander() = default;

  virtual void start(const Values& state, const dbm::Zone& zone, std::uint64_t memory, Batch& batch) = 0;
  virtual void expand(std::span<const std::uint64_t> words, Batch& batch) = 0;
  // These two take the cells of zones. Any thread may call them.
  [[nodiscard]] virtual bool includes(Words outer, Words inner) const = 0;
  [[nodiscard]] virtual dbm::Zone zone_of(Words cells, std::size_t points) const = 0;
};

template <class Lane>
class ZoneGraph::LaneExpander final : public Expander {
 public:
  LaneExpander(const Tables& tables, const Rules& rules) : tables_(tables), rules_(rules), successor_(tables) {}

  void start(const Values& state, const dbm::Zone& zone, std::uint64_t memory, Batch& batch) override {
    successor_.enter(state, zone, [&] { add(batch, {}, memory); });
  }

  void expand(std::span<const std::uint64_t> words, Batch& batch) override {
    const std::span<const std::uint64_t> state = words.subspan(kHead, tables_.width());
    const auto rest = [&](const std::vector<Branch>& branches) {
      for (const Branch& branch : branches) {
        batch.arcs.push_back({static_cast<std::uint32_t>(kHead + state.size()), 0, branch.postponed, Way::rest, false});
        batch.words.insert(batch.words.end(), {branch.next, 1});
        batch.words.insert(batch.words.end(), state.begin(), state.end());
      }
    };
    tables_.unpack(state.data(), values_);
    const std::vector<Branch> branches = rules_.branches(values_, words[0], successor_.conditions);
    bool is_marked = false;
    if (words[1] != 0) {
      rest(branches);
    } else if (!branches.empty()) {
      successor_.load(state.data(), lanes_of(words.subspan(kHead + state.size())));
      const dbm::Zone zone = successor_.inspect();
      ClockUse waiting;
      waiting.add(successor_.conditions.moves.invariant);
      is_marked = rules_.is_marked && rules_.is_marked(zone, successor_.conditions);
      if (is_marked && rules_.rests) rest(branches);
      if (rules_.period > 0) tick(zone, words[0], batch);
      step(branches, waiting, batch);
    }
    batch.nodes.emplace_back(batch.arcs.size(), is_marked);
  }

  [[nodiscard]] bool includes(Words outer, Words inner) const override {
    return dbm::ClockZone<Lane>::includes(lanes_of(outer), lanes_of(inner), inner.size_bytes() / sizeof(Lane));
  }
  [[nodiscard]] dbm::Zone zone_of(Words cells, std::size_t points) const override {
    dbm::ClockZone<Lane> lanes;
    lanes.load(points, lanes_of(cells));
    return automata::zone_of(lanes);
  }

 private:
  // Zones read these only by memcpy.
  static const Lane* lanes_of(Words cells) { return reinterpret_cast<const Lane*>(cells.data()); }

  void add(Batch& batch, Arc arc, std::uint64_t memory) {
    const std::span<const Lane> cells = successor_.zone.cells();
    const std::size_t first = batch.words.size();
    arc.to = kHead + tables_.width() + (cells.size_bytes() / sizeof(std::uint64_t));
    batch.arcs.push_back(arc);
    batch.words.resize(first + arc.to);
    batch.words[first] = memory;
    tables_.pack(successor_.next(), &batch.words[first + kHead]);
    std::memcpy(&batch.words[first + kHead + tables_.width()], cells.data(), cells.size_bytes());
  }

  void tick(dbm::Zone zone, std::uint64_t memory, Batch& batch) {
    const std::uint32_t ticker = successor_.conditions.moves.active.place(System::elements_of(tables_.system.clocks));
    if (!zone.tighten(bound_on(0, ticker, DifferenceBound::above(-rules_.period)))) return;
    std::vector<PointId> points;
    while (points.size() < zone.size()) points.emplace_back(points.size() == ticker ? 0 : points.size());
    successor_.enter(values_, zone.project(points), [&] { add(batch, {0, 0, 0, Way::tick, false}, memory); });
  }

  void step(const std::vector<Branch>& branches, const ClockUse& waiting, Batch& batch) {
    const auto met = successor_.for_each([&](const Transition& transition) {
      const bool sets_watched = std::ranges::count(successor_.resets(), rules_.watched, &Reset::clock) > 0;
      const std::uint32_t mark = mark_of(transition);
      const auto number = static_cast<std::uint32_t>(batch.uses.size());
      ClockUse& use = batch.uses.emplace_back(waiting);
      use.add(successor_.guard());
      use.add(successor_.resets());
      for (const Branch& branch : branches) {
        if (branch.mark.value_or(mark) == mark)
          add(batch, {0, mark, branch.postponed, Way::step, sets_watched, number}, branch.next);
      }
    });
    if (met) keep_first(batch.fault, *met);
  }

  const Tables& tables_;
  const Rules& rules_;
  Successor<Lane> successor_;
  Values values_;
};

// A shorter period would split each long wait into many zones, and one that the network does not have would drift
// against its cycles.
ActiveClock ZoneGraph::ticker(const System& system, const Interest& interest) {
  std::int64_t period = 0;
  const auto consider = [&](const Guard& guard) {
    for (const ClockTest& test : guard.tests) {
      const Term& bound = system.terms[test.bound];
      if (bound.op == Term::Op::constant) period = std::max(period, std::min(bound.value, kLargestClockConstant));
    }
  };
  std::ranges::for_each(system.edges, consider, &Edge::guard);
  for (const Process& process : system.processes)
    std::ranges::for_each(process.locations, consider, &Location::invariant);
  if (period == 0) period = std::max<std::int64_t>(1, StaticLimits(system, interest).largest);
  return {System::elements_of(system.clocks), {period, -1}};
}

ZoneGraph::ZoneGraph(const Tables& tables, Rules rules, Control& control)
    : tables_(tables), rules_(std::move(rules)), control_(control) {
  while (expanders_.size() < control.workers().size()) {
    expanders_.push_back(with_lanes(tables, [&]<class Lane>(Lane /*lane*/) -> std::unique_ptr<Expander> {
      return std::make_unique<LaneExpander<Lane>>(tables, rules_);
    }));
  }
}

ZoneGraph::~ZoneGraph() = default;

void ZoneGraph::add_root(const WatchedState& root, const dbm::Zone& zone, std::uint32_t number) {
  Batch batch;
  expanders_.front()->start(root.state, zone, root.memory, batch);
  for (Words words = batch.words; const Arc& arc : batch.arcs)
    enter(std::exchange(words, words.subspan(arc.to)).first(arc.to), {0, kNoNode, number, 0, false});
}

void ZoneGraph::add_initial_states(std::uint64_t memory) {
  Moves moves(tables_);
  for (std::uint32_t index = 0; const Values& initial : tables_.initial_states()) {
    if (moves.stand_at(initial)) add_root({memory, initial}, free_origin(moves, tables_), index);
    ++index;
  }
}

ZoneGraph::Words ZoneGraph::key_of(Words words) const {
  return rules_.covers ? words.first(kHead + tables_.width()) : words;
}

bool ZoneGraph::includes(Words outer, Words inner) const {
  return expanders_.front()->includes(outer.subspan(key_of(outer).size()), inner.subspan(key_of(inner).size()));
}

std::uint32_t ZoneGraph::find(Words words) const {
  const Words key = key_of(words);
  const auto has_key = [&](std::uint32_t node) { return std::ranges::equal(key, key_of(words_of(node))); };
  std::uint32_t node = index_.find(explore::StateSet::hash(key.data(), key.size()), has_key).value_or(kNoNode);
  while (node != kNoNode && !includes(words_of(node), words)) node = nodes_[node].next_rival;
  return node;
}

std::uint32_t ZoneGraph::enter(Words words, Node node) {
  if (const std::uint32_t known = find(words); known != kNoNode) return known;
  limit("states").check(nodes_.size() + 1);
  const auto number = static_cast<std::uint32_t>(nodes_.size());
  const Words key = key_of(words);
  const auto has_key = [&](std::uint32_t known) { return std::ranges::equal(key, key_of(words_of(known))); };
  const std::uint32_t first = index_.find_or_add(explore::StateSet::hash(key.data(), key.size()), number, has_key);
  if (first != number) {
    if (nodes_[first].replacement == kNoNode && includes(words, words_of(first))) nodes_[first].replacement = number;
    for (std::uint32_t* link = &nodes_[first].next_rival; *link != kNoNode;) {
      Node& rival = nodes_[*link];
      if (includes(words, words_of(*link))) {
        rival.replacement = number;
        *link = rival.next_rival;
      } else {
        link = &rival.next_rival;
      }
    }
    node.next_rival = std::exchange(nodes_[first].next_rival, number);
  }
  node.first_word = words_.size();
  node.words = words.size();
  nodes_.push_back(node);
  words_.insert(words_.end(), words.begin(), words.end());
  return number;
}

void ZoneGraph::enter(const Batch& batch) {
  if (batch.fault) keep_first(fault, *batch.fault);
  std::vector<std::uint32_t> uses;
  for (const ClockUse& use : batch.uses) {
    const std::uint64_t hash = mixed(mixed(mixed(0, use.bounded), use.awaited), use.set);
    uses.push_back(
        use_index_.find_or_add(hash, uses_.size(), [&](std::uint32_t known) { return uses_[known] == use; }));
    if (uses.back() == uses_.size()) uses_.push_back(use);
  }
  Words words = batch.words;
  for (std::size_t index = 0; const auto& [last, is_marked] : batch.nodes) {
    const auto from = static_cast<std::uint32_t>(expanded());
    nodes_[from].is_marked = is_marked;
    for (; index < last; ++index) {
      Arc arc = batch.arcs[index];
      const Words target = std::exchange(words, words.subspan(arc.to)).first(arc.to);
      if (nodes_[from].replacement != kNoNode) continue;
      arc.to = batch.known[index] != kNoNode ? batch.known[index]
                                             : enter(target, {0, from, arc.mark, 0, arc.way == Way::step});
      arc.use = uses[arc.use];
      arcs_.push_back(arc);
    }
    first_arcs_.push_back(arcs_.size());
  }
}

ZoneGraph::Batch ZoneGraph::expand(std::size_t first, std::size_t end) const {
  Batch batch;
  for (std::size_t node = first; node < end; ++node) {
    if (nodes_[node].replacement == kNoNode) {
      expanders_[control_.workers().slot()]->expand(words_of(node), batch);
    } else {
      batch.nodes.emplace_back(batch.arcs.size(), false);
    }
  }
  for (Words words = batch.words; const Arc& arc : batch.arcs)
    batch.known.push_back(find(std::exchange(words, words.subspan(arc.to)).first(arc.to)));
  return batch;
}

bool ZoneGraph::grow_to(std::size_t nodes) {
  constexpr std::size_t kNodesOfATask = 16;
  constexpr std::size_t kMostTasks = 256;
  while (expanded() < std::min(nodes, size())) {
    const std::size_t first = expanded();
    const std::size_t end = std::min({nodes, size(), first + (kNodesOfATask * kMostTasks)});
    std::vector<Batch> batches((end - first + kNodesOfATask - 1) / kNodesOfATask);
    control_.workers().for_each(batches.size(), [&](std::size_t task) {
      control_.check();
      const std::size_t start = first + (task * kNodesOfATask);
      batches[task] = expand(start, std::min(start + kNodesOfATask, end));
    });
    for (const Batch& batch : batches) enter(batch);
    control_.count({.states = end - first});
  }
  return expanded() == size();
}

std::uint32_t ZoneGraph::target_of(const Arc& arc) const {
  std::uint32_t node = arc.to;
  while (nodes_[node].replacement != kNoNode) node = nodes_[node].replacement;
  return node;
}

WatchedState ZoneGraph::state_of(std::uint32_t node) const {
  WatchedState own{words_of(node).front(), {}};
  tables_.unpack(&words_of(node)[kHead], own.state);
  return own;
}

dbm::Zone ZoneGraph::zone_of(std::uint32_t node) const {
  ActiveClocks active(tables_);
  active.find(state_of(node).state);
  return expanders_.front()->zone_of(words_of(node).subspan(kHead + tables_.width()), active.clocks.size());
}

// Most arcs are in no component that is accepted, and are not copied.
Cycles ZoneGraph::cycles() const {
  // Watchers leave this bit free. A tick postpones all others, so a cycle of ticks alone is not enough.
  constexpr std::uint64_t kTick = std::uint64_t{1} << 62;
  const auto postponed_by = [&](const Arc& arc) {
    return arc.way == Way::tick ? ~kTick : arc.postponed | (rules_.period > 0 ? kTick : 0);
  };
  const std::vector<std::uint32_t> numbers = components([](const Arc& /*arc*/) { return true; });
  const auto for_each_inner = [&](const auto& visit) {
    for (std::uint32_t node = 0; node < expanded(); ++node) {
      for (const Arc& arc : numbers[node] != 0 ? arcs(node) : std::span<const Arc>()) {
        if (numbers[target_of(arc)] == numbers[node]) visit(node, arc);
      }
    }
  };
  std::vector<std::uint64_t> owed(size() + 1, ~std::uint64_t{0});
  for_each_inner([&](std::uint32_t node, const Arc& arc) { owed[numbers[node]] &= postponed_by(arc); });
  std::vector<CycleArc> accepted;
  for_each_inner([&](std::uint32_t node, const Arc& arc) {
    if (owed[numbers[node]] != 0) return;
    accepted.push_back({node, target_of(arc), arc.way == Way::step ? std::optional(arc.mark) : std::nullopt,
                        postponed_by(arc), uses_[arc.use]});
  });
  return {std::move(accepted), size(), control_};
}

Trail ZoneGraph::trail_to(std::uint32_t node) const {
  Trail trail;
  for (; nodes_[node].parent != kNoNode; node = nodes_[node].parent) {
    if (nodes_[node].is_after_step) trail.marks.push_back(nodes_[node].mark);
  }
  trail.initial = nodes_[node].mark;
  std::ranges::reverse(trail.marks);
  return trail;
}

std::vector<std::uint32_t> ZoneGraph::components(const std::function<bool(const Arc&)>& counts) const {
  std::vector<std::uint32_t> roots(size());
  std::iota(roots.begin(), roots.end(), 0);
  const auto successors = [&](std::uint32_t node, std::vector<std::uint32_t>& targets) {
    targets.clear();
    for (const Arc& arc : arcs(node)) {
      if (counts(arc)) targets.push_back(target_of(arc));
    }
  };
  return explore::cyclic_components(size(), roots, successors, control_);
}

}  // namespace taut::automata
