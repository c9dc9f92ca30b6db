#include "msg/timed/observing.h"

#include "tcsp/projection.h"

namespace taut::msg {
namespace {

explain::Specimen specimen_of(const msc::Timing& timing) { return {timing.problem, timing.naming().points()}; }

// The states that one path reaches, by location, and the nearest first.
std::vector<std::vector<explore::StateId>> plain_states(const Reachable::Search& search, std::size_t locations) {
  std::vector<std::vector<explore::StateId>> states(locations);
  for (std::size_t id = 0; id < search.size(); ++id) {
    const auto& state = search[explore::StateId(id)];
    if (!state.value.trail.is_abstract) states[state.location].emplace_back(id);
  }
  return states;
}

Passage passage_through(const Runs& runs, explore::StateId before, explore::Digraph::ArcIndex arc,
                        explore::StateId after) {
  Passage passage{&runs.automaton()};
  const auto follow = [&](const Reachable::Search& search, explore::StateId id) {
    for (; id.valid(); id = search[id].parent) {
      passage.zones.push_back(search[id].value.zone);
      if (search[id].parent.valid()) passage.arcs.push_back(search[id].value.trail.arc);
    }
  };
  follow(*runs.past().search, before);
  std::ranges::reverse(passage.zones);
  std::ranges::reverse(passage.arcs);
  passage.site = passage.arcs.size();
  passage.arcs.push_back(arc);
  follow(*runs.future().search, after);
  return passage;
}

class GraphObserver final : public explain::Observer {
 public:
  GraphObserver(const Specification& specification, DiagramId root, const msc::Rules& rules,
                const explain::Settings& settings, Control& control)
      : rules_(rules),
        graph_(specification, root, FlatGraph::Reading::visual, control),
        finder_(graph_, rules, {}, effort_for(settings), control) {}

  std::shared_ptr<const explain::Specimen> find(WrittenId written, const IntervalSet& values) override {
    const std::optional<Passage> passage = finder_.find(&tcsp::Problem::uses, written, values);
    if (!passage) return nullptr;
    const Route route = passage->route();
    auto specimen = std::make_shared<explain::Specimen>(
        specimen_of(timing_of(graph_, rules_, nodes_along(*passage->automaton, passage->arcs))));
    route.show_in(specimen->frame, graph_);
    return specimen;
  }

 private:
  const msc::Rules& rules_;
  FlatGraph graph_;
  RunFinder finder_;
};

class RootsObserver final : public explain::Observer {
 public:
  RootsObserver(const Specification& specification, const explain::Settings& settings, Control& control)
      : rules_(specification.rules()) {
    for (const DiagramId root : specification.document().roots) {
      const msc::OrderedChart* chart = specification.chart(root);
      if (chart == nullptr) {
        roots_.push_back(std::make_unique<GraphObserver>(specification, root, rules_, settings, control));
        continue;
      }
      msc::Timing timing(rules_);
      timing.add(*chart, chart->visual());
      roots_.push_back(explain::observe_specimen(specimen_of(timing), control));
    }
  }

  std::shared_ptr<const explain::Specimen> find(WrittenId written, const IntervalSet& values) override {
    for (const auto& root : roots_) {
      if (auto specimen = root->find(written, values)) return specimen;
    }
    return nullptr;
  }

 private:
  msc::Rules rules_;
  std::vector<std::unique_ptr<explain::Observer>> roots_;
};

}  // namespace

RunFinder::RunFinder(const FlatGraph& graph, const msc::Rules& rules, Moves::Options options, explore::Effort effort,
                     Control& control)
    : control_(control),
      effort_(effort),
      automaton_(graph, rules, options, true, control),
      runs_(automaton_, Reachable::Shortcut::limit, effort_, control) {}

// A value that only the limit of a loop has shown is looked for round by round.
std::optional<Passage> RunFinder::find(tcsp::Uses uses, WrittenId written, const IntervalSet& values) {
  const explore::Effort few_rounds{.work = 1'000'000, .is_firm = effort_.is_firm};
  std::optional<Passage> passage = find_among(runs_, uses, written, values);
  for (std::size_t attempt = 0; !passage && attempt < plain_runs_.size() && automaton_.shape().has_cycle(); ++attempt) {
    std::optional<Runs>& runs = plain_runs_[attempt];
    if (!runs) runs.emplace(automaton_, Reachable::Shortcut::none, attempt == 0 ? few_rounds : effort_, control_);
    passage = find_among(*runs, uses, written, values);
  }
  return passage;
}

std::optional<Passage> RunFinder::find_among(const Runs& runs, tcsp::Uses uses, WrittenId written,
                                             const IntervalSet& values) {
  const explore::Digraph& shape = automaton_.shape();
  const Reachable::Search& past = *runs.past().search;
  const Reachable::Search& future = *runs.future().search;
  const auto befores = plain_states(past, shape.size());
  const auto afters = plain_states(future, shape.size());
  for (explore::Digraph::ArcIndex arc = 0; arc < shape.arcs().size(); ++arc) {
    const auto [from, to] = shape.arcs()[arc];
    const Move& move = automaton_.move(arc);
    Network demanding = move.timing.problem.network;
    if (afters[to].empty() || !explain::demand_some_use(demanding, move.timing.problem.*uses, written, values))
      continue;
    const auto fits = [&](explore::StateId before, const dbm::Zone& after) {
      Network network = demanding;
      tcsp::add_zone(network, past[before].value.zone, move.inputs);
      tcsp::add_zone(network, after, move.outputs);
      tcsp::require_room(network);
      return tcsp::find_scenario(network, control_).has_value();
    };
    const dbm::Zone any_future = runs.future().possible[to].hull().value();
    for (const explore::StateId before : befores[from]) {
      if (!fits(before, any_future)) continue;
      const auto after =
          std::ranges::find_if(afters[to], [&](explore::StateId id) { return fits(before, future[id].value.zone); });
      if (after == afters[to].end()) continue;
      return passage_through(runs, before, arc, *after);
    }
  }
  return std::nullopt;
}

std::unique_ptr<explain::Observer> observe_diagrams(const Specification& specification,
                                                    const explain::Settings& settings, Control& control) {
  return std::make_unique<RootsObserver>(specification, settings, control);
}

}  // namespace taut::msg
