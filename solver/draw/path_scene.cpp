#include "draw/path_scene.h"

#include <fmt/format.h>

#include "draw/arranger.h"
#include "draw/framed_nodes.h"
#include "draw/references.h"

namespace taut::draw {
namespace {

msc::Rules rules_with_deadlines(const msg::FlatGraph& graph, const Marks& marks) {
  msc::Rules rules = graph.specification().rules();
  for (const Written& item : rules.declarations.written)
    rules.watched.push_back(item.is_requirement() || !marks.judgement_of(item).empty());
  return rules;
}

class PathWalker {
 public:
  PathWalker(const msg::FlatGraph& graph, const Rounds& rounds, const Marks& marks)
      : graph_(graph),
        rounds_(rounds),
        marks_(marks),
        rules_(rules_with_deadlines(graph, marks)),
        timing_(msg::timing_of(graph, rules_, rounds.nodes)),
        charts_(timing_.placements()),
        arranger_(rules_.declarations, marks),
        sites_(timing_.problem.network.points()),
        items_(charts_.size()),
        numbers_(charts_.size()) {
    for (std::size_t chart = 0; chart < charts_.size(); ++chart) {
      for (std::size_t event = 0; event < charts_[chart].ordered->chart().events.size(); ++event)
        sites_[charts_[chart].point(event)] = {chart, event};
    }
  }

  Scene in_rows() && {
    for (const evidence::Node node : rounds_.nodes) {
      for (const msg::FlatNode::Tie& tie : graph_[node].ties) spans_.insert(tie.written(rules_.declarations));
    }
    add_charts(0, charts_.size());
    place_extremes([&](Site site) { return std::tuple(site.chart, items_[site.chart][site.event]); });
    std::set<std::tuple<std::uint32_t, std::size_t, std::size_t>> seen;
    for (const auto* uses : {&timing_.problem.uses, &timing_.problem.required}) {
      for (const auto& [id, pair, event] : *uses) {
        const Written& written = rules_.declarations.written[id];
        if (written.kind == Written::Kind::timer && marks_.ink_at(written.position) != Ink::fault &&
            !arranger_.is_deadline(id))
          continue;
        if (seen.emplace(id, item_at(pair.from), item_at(pair.to)).second) add_use(id, pair);
      }
    }
    return std::move(arranger_).finish();
  }

  Scene to_scale(const evidence::Timing& timing) && {
    for (const auto& [point, time] : timing.moments) {
      if (point.event.valid()) times_[{point.visit, point.index}] = time;
    }
    place_extremes([&](Site site) { return time_at(site); });
    const std::optional<Pair> deadline = find_deadline(timing.places);
    std::vector<bool> omitted(charts_.size());
    for (const Rounds::Repeat& repeat : rounds_.repeats) omit_rounds(repeat, deadline, omitted);
    for (std::size_t chart = 0; chart < charts_.size(); ++chart) {
      if (!omitted[chart]) add_chart(chart);
      for (std::size_t event = 0; event < items_[chart].size(); ++event)
        arranger_.scene.items[items_[chart][event]].time = time_at({chart, event});
    }
    if (deadline)
      arranger_.add_bracket(marks_.judgement()->written, {{item_at(deadline->from)}, {item_at(deadline->to)}});
    return std::move(arranger_).finish();
  }

 private:
  // An event of one of the path's charts.
  struct Site {
    std::size_t chart = Scene::kNone;
    std::size_t event = 0;
  };

  [[nodiscard]] std::size_t item_at(PointId point) const {
    const Site site = sites_[point];
    return site.chart == Scene::kNone ? Scene::kNone : items_[site.chart][site.event];
  }
  [[nodiscard]] Int128 time_at(Site site) const { return times_.at({charts_[site.chart].visit, site.event}); }

  // A point that stands for the first or last of some events is drawn at the one that ranks so.
  void place_extremes(const auto& rank_of) {
    const Network& network = timing_.problem.network;
    for (std::size_t index = 0; index < network.size(); ++index) {
      const std::span<const Term> terms = network.terms(ConstraintId(index));
      if (terms.size() < 2) continue;
      const bool is_first = network.pieces(terms.front()).front().low.finite();
      Site& site = sites_[terms.front().pair.to];
      for (const Term& term : terms) {
        const Site candidate = sites_[term.pair.from];
        if (candidate.chart == Scene::kNone) continue;
        if (site.chart == Scene::kNone || (rank_of(candidate) < rank_of(site)) == is_first) site = candidate;
      }
    }
  }

  // The use of the chosen requirement that has the value which the finding names.
  [[nodiscard]] std::optional<Pair> find_deadline(int places) const {
    const evidence::Judgement* judged = marks_.judgement();
    if (judged == nullptr || !judged->example) return std::nullopt;
    const std::string value = marks_.time_text(judged->example->value);
    for (const auto& [id, pair, event] : timing_.problem.required) {
      const auto [from, to] = std::pair(sites_[pair.from], sites_[pair.to]);
      if (id == judged->written && from.chart != Scene::kNone && to.chart != Scene::kNone &&
          marks_.time_text({time_at(to) - time_at(from), places}) == value)
        return pair;
    }
    return std::nullopt;
  }

  void omit_rounds(const Rounds::Repeat& repeat, std::optional<Pair> deadline, std::vector<bool>& omitted) {
    constexpr std::size_t kMostShownInFull = 5;
    if (repeat.present <= kMostShownInFull) return;
    std::vector<Scene::Omission>& omissions = arranger_.scene.omissions;
    bool goes_on = false;
    for (std::size_t round = 1; round + 1 < repeat.present; ++round) {
      const std::size_t first = repeat.first + (round * repeat.period);
      const auto holds = [&](PointId point) {
        return sites_[point].chart >= first && sites_[point].chart < first + repeat.period;
      };
      const bool is_kept = deadline && (holds(deadline->from) || holds(deadline->to));
      if (!is_kept && !goes_on) omissions.push_back({0, time_at({first, 0}), time_at({first, 0})});
      goes_on = !is_kept;
      if (is_kept) continue;
      Scene::Omission& omission = omissions.back();
      ++omission.rounds;
      for (std::size_t chart = first; chart < first + repeat.period; ++chart) {
        omitted[chart] = true;
        for (std::size_t event = 0; event < charts_[chart].ordered->chart().events.size(); ++event) {
          omission.from = std::min(omission.from, time_at({chart, event}));
          omission.to = std::max(omission.to, time_at({chart, event}));
        }
      }
    }
  }

  void add_chart(std::size_t chart) {
    const msc::Placement& placed = charts_[chart];
    if (placed.visit.count > 0)
      arranger_.scene.headings.emplace_back(arranger_.scene.bottom,
                                            shortened(written_name_of(graph_[placed.visit.node]), 48));
    items_[chart] = arranger_.add_chart(*placed.ordered);
    for (const auto& [link, act, event] : placed.ordered->chart().links) {
      const msc::Link::Kind kind = rules_.declarations.links[link].kind;
      if (kind > msc::Link::Kind::message || !event.valid()) continue;
      if (act == msc::Chart::LinkEnd::Act::opens) {
        open_links_[link] = items_[chart][event];
      } else if (const auto from = open_links_.extract(link)) {
        arranger_.add_link(kind, from.mapped(), items_[chart][event]);
      }
    }
  }

  void add_charts(std::size_t chart, std::size_t end) {
    while (chart < end) {
      if (repeat_ == rounds_.repeats.size() || rounds_.repeats[repeat_].first != chart) {
        add_chart(chart++);
        continue;
      }
      const auto [first, period, present, times] = rounds_.repeats[repeat_++];
      arranger_.open({Scene::Operator::loop, "repeated", {times, times}, {rounds_text({times, times}), Ink::path}});
      arranger_.add_operand("");
      add_charts(first, first + period);
      arranger_.close();
      for (chart = first + period; chart < first + (present * period); ++chart) {
        items_[chart] = items_[chart - period];
        numbers_[chart] = numbers_[chart - period] + 1;
      }
    }
  }

  void add_use(WrittenId id, Pair pair) {
    const std::size_t from = item_at(pair.from);
    const std::size_t to = item_at(pair.to);
    if (from == Scene::kNone && to == Scene::kNone) return;
    if (from == Scene::kNone || to == Scene::kNone) return arranger_.add_below(std::min(from, to), id);
    const Scene::Item& item = arranger_.scene.items[to];
    if (item.event->after == id) {
      if (waits_.insert(to).second) arranger_.add_below(to, id, "after ");
      return;
    }
    // A span between nodes has its name, since its ends alone do not say in which rounds they lie.
    std::string remark = spans_.contains(id) && !arranger_.is_deadline(id) ? rules_.declarations.written[id].name : "";
    const auto [first, last] = std::pair(numbers_[sites_[pair.from].chart], numbers_[sites_[pair.to].chart]);
    if (item.frame == arranger_.scene.items[from].frame && first < last)
      remark += fmt::format("{}ends {} later", remark.empty() ? "" : ", ", rounds_text({last - first, last - first}));
    arranger_.add_set(id, {{from}, {to}}, remark);
  }

  const msg::FlatGraph& graph_;
  const Rounds& rounds_;
  const Marks& marks_;
  const msc::Rules rules_;
  const msc::Timing timing_;
  const std::vector<msc::Placement>& charts_;
  Arranger arranger_;
  std::vector<Site> sites_;                          // by point
  std::vector<std::vector<std::size_t>> items_;      // by chart and event; all rounds have those of the first
  std::vector<std::size_t> numbers_;                 // by chart: that of its round, from 0
  std::set<std::size_t> waits_;                      // the items whose `after` is shown
  std::set<std::uint32_t> spans_;                    // the written sets between nodes
  std::map<std::uint32_t, std::size_t> open_links_;  // each with the item that opened it
  std::map<std::pair<evidence::Visit, std::size_t>, Int128> times_;
  std::size_t repeat_ = 0;  // the next to begin
};

}  // namespace

Scene scene_of_path(const msg::FlatGraph& graph, const Rounds& rounds, const Marks& marks,
                    const evidence::Timing* timing) {
  return timing != nullptr ? PathWalker(graph, rounds, marks).to_scale(*timing)
                           : PathWalker(graph, rounds, marks).in_rows();
}

}  // namespace taut::draw
