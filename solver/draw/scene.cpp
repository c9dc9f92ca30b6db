#include "draw/scene.h"
#include "write/names.h"

namespace taut::draw {
namespace {

constexpr std::size_t kLongestLabel = 48;

// The events in an order that follows the text, and has each receive right after its send wherever it can.
std::vector<msc::EventId> order_for_rows(const msc::OrderedChart& ordered) {
  const std::vector<msc::Event>& events = ordered.chart().events;
  const msc::Dag& dag = ordered.visual().dag;
  std::vector<msc::EventId> order;
  std::vector<std::uint32_t> waits(dag.size());
  for (const msc::Dag::Vertex vertex : dag.sequence()) {
    if (!dag.acyclic() && vertex < events.size()) order.emplace_back(vertex);
    for (const msc::Dag::Vertex next : dag.successors(vertex)) ++waits[next];
  }
  if (!dag.acyclic()) {
    std::ranges::stable_sort(order, {}, [&](msc::EventId id) { return events[id].step; });
    return order;
  }
  std::vector<msc::Dag::Vertex> ready;
  std::ranges::copy_if(dag.sequence(), std::back_inserter(ready),
                       [&](msc::Dag::Vertex vertex) { return waits[vertex] == 0; });
  const auto urgency = [&](msc::Dag::Vertex vertex) {
    if (vertex >= events.size()) return std::pair(0, Position());
    const msc::Event& event = events[vertex];
    if (!order.empty() && event.kind == msc::Event::Kind::receive && event.partner == order.back())
      return std::pair(1, Position());
    const bool must_slant = event.kind == msc::Event::Kind::send && event.partner.valid() && waits[event.partner] > 1 &&
                            events[event.partner].instance != event.instance;
    return std::pair(must_slant ? 3 : 2, event.position);
  };
  while (!ready.empty()) {
    const msc::Dag::Vertex vertex = *std::ranges::min_element(ready, {}, urgency);
    std::erase(ready, vertex);
    if (vertex < events.size()) order.emplace_back(vertex);
    for (const msc::Dag::Vertex next : dag.successors(vertex)) {
      if (--waits[next] == 0) ready.push_back(next);
    }
  }
  return order;
}

class Arranger {
 public:
  Arranger(Scene& scene, const msg::FlatGraph& graph, const msc::Timing& timing, const Marks& marks)
      : scene_(scene),
        graph_(graph),
        timing_(timing),
        declarations_(timing.rules().declarations),
        marks_(marks),
        item_at_(timing.problem.network.points(), Scene::kNone) {}

  void arrange() {
    std::size_t count = 0;
    for (const msc::Placement& placed : timing_.placements()) {
      count += placed.ordered->chart().events.size();
      for (const msc::Line& line : placed.ordered->lines()) columns_[line.instance];
    }
    limit("picture-events").check(count);
    for (auto& [instance, column] : columns_) {
      column = scene_.columns.size();
      scene_.columns.push_back(shortened(declarations_.instances[instance], kLongestLabel));
    }
    for (const msc::Placement& placed : timing_.placements()) add_chart(placed);
    add_timers();
    add_brackets();
    add_races();
  }

 private:
  [[nodiscard]] Label label_of(const msc::Event& event) const {
    std::string_view name = event.name;
    if (event.kind == msc::Event::Kind::send || event.kind == msc::Event::Kind::receive)
      name.remove_prefix(std::min(name.find(' '), name.size() - 1) + 1);
    return {shortened(name, kLongestLabel), marks_.ink_at(event.position)};
  }

  void add_chart(const msc::Placement& placed) {
    const msc::Chart& chart = placed.ordered->chart();
    const auto item = [&](msc::EventId id) -> std::size_t& { return item_at_[placed.point(id)]; };
    if (placed.visit.count > 0)
      scene_.headings.emplace_back(scene_.rows, shortened(write::name_of(placed.visit, graph_), kLongestLabel));
    for (const msc::EventId id : order_for_rows(*placed.ordered)) {
      const msc::Event& event = chart.events[id];
      const std::size_t partner = event.partner.valid() ? item(event.partner) : Scene::kNone;
      const bool is_level = partner != Scene::kNone && partner + 1 == scene_.items.size() &&
                            chart.events[event.partner].instance != event.instance;
      item(id) = scene_.items.size();
      if (partner != Scene::kNone) scene_.items[partner].partner = item(id);
      scene_.items.push_back({.event = &event,
                              .point = placed.shown(id),
                              .column = columns_[event.instance],
                              .row = is_level ? scene_.rows - 1 : scene_.rows++,
                              .partner = partner,
                              .label = label_of(event)});
      if (!event.duration.valid()) continue;
      const Label duration = marks_.label_of(declarations_.written[event.duration]);
      Label& label = scene_.items.back().label;
      label = {label.text + " " + duration.text, duration.ink == Ink::fault ? Ink::fault : label.ink};
    }
    for (const msc::Line& line : placed.ordered->lines()) {
      for (const auto step : line.steps) {
        const auto [first, last] = std::ranges::minmax(step, {}, item);
        if (step.size() > 1) scene_.coregions.emplace_back(item(first), item(last));
      }
    }
    for (const auto* list : {&chart.connections, &chart.creations}) {
      for (const auto [earlier, later] : *list) scene_.orderings.emplace_back(item(earlier), item(later));
    }
  }

  // Each running timer has a lane beside its instance.
  void add_timers() {
    std::vector<std::vector<std::size_t>> running(scene_.columns.size());
    for (std::size_t index = 0; index < scene_.items.size(); ++index) {
      Scene::Item& item = scene_.items[index];
      if (!item.event->timer.valid()) continue;
      std::vector<std::size_t>& lanes = running[item.column];
      auto lane = std::ranges::find_if(lanes, [&](std::size_t start) {
        return start != Scene::kNone && scene_.items[start].event->timer == item.event->timer;
      });
      if (lane == lanes.end()) lane = std::ranges::find(lanes, Scene::kNone);
      if (lane == lanes.end()) lane = lanes.insert(lane, Scene::kNone);
      item.timer_lane = static_cast<int>(lane - lanes.begin());
      item.timer_start = std::exchange(*lane, item.event->kind == msc::Event::Kind::start ? index : Scene::kNone);
    }
  }

  // A point that stands for the first or last of some events is drawn at the top or bottom one.
  void place_extremes() {
    const Network& network = timing_.problem.network;
    for (std::size_t index = 0; index < network.size(); ++index) {
      const std::span<const Term> terms = network.terms(ConstraintId(index));
      if (terms.size() < 2) continue;
      const bool is_first = network.pieces(terms.front()).front().low.finite();
      std::size_t& item = item_at_[terms.front().pair.to];
      for (const Term& term : terms) {
        const std::size_t candidate = item_at_[term.pair.from];
        if (item == Scene::kNone || (candidate < item) == is_first) item = candidate;
      }
    }
  }

  void add_brackets() {
    place_extremes();
    for (const auto* uses : {&timing_.problem.uses, &timing_.problem.required}) {
      for (const auto& [id, pair, event] : *uses) {
        const Written& written = declarations_.written[id];
        const auto [first, last] = std::minmax(item_at_[pair.from], item_at_[pair.to]);
        if (first == Scene::kNone ||
            (written.kind == Written::Kind::timer && marks_.ink_at(written.position) != Ink::fault))
          continue;
        Label label = marks_.label_of(written);
        Scene::Item& item = scene_.items[first];
        if (last != Scene::kNone && last != first && last != item.partner) {
          const std::size_t other = scene_.items[last].column;
          label.text.insert(0, shortened(scene_.columns[item.column], 12) +
                                   (other == item.column ? "" : " to " + shortened(scene_.columns[other], 12)) + ": ");
          scene_.brackets.push_back({first, last, std::move(label)});
        } else {
          item.below = {item.below.text + (item.below.text.empty() ? "" : ", ") + label.text,
                        std::max(item.below.ink, label.ink)};
        }
      }
    }
  }

  void add_races() {
    const auto find = [&](evidence::EventKey event, std::size_t from) -> std::size_t {
      const auto has_key = [&](const Scene::Item& item) { return item.event->key == event; };
      return std::find_if(scene_.items.begin() + static_cast<std::ptrdiff_t>(from), scene_.items.end(), has_key) -
             scene_.items.begin();
    };
    for (const evidence::Race* race : marks_.races()) {
      const std::size_t first = find(race->earlier, 0);
      const std::size_t second = find(race->later, std::min(first + 1, scene_.items.size()));
      if (second < scene_.items.size()) scene_.races.emplace_back(first, second);
    }
  }

  Scene& scene_;
  const msg::FlatGraph& graph_;
  const msc::Timing& timing_;
  const msc::Declarations& declarations_;
  const Marks& marks_;
  std::map<std::uint32_t, std::size_t> columns_;
  std::vector<std::size_t> item_at_;  // by point
};

}  // namespace

Scene::Scene(const msg::FlatGraph& graph, const msc::Timing& timing, const Marks& marks) {
  Arranger(*this, graph, timing, marks).arrange();
}

}  // namespace taut::draw
