#include "msc/order.h"

#include <ranges>

#include "base/items.h"

namespace taut::msc {
namespace {

using Arcs = std::vector<Dag::Arc>;
using Events = std::span<const EventId>;

constexpr std::size_t kNarrowestTabled = 8;
constexpr std::size_t kWidestTabled = 16'384;  // its table takes 32 MB

Arcs messages_and_creations(const Chart& chart) {
  Arcs arcs;
  for (std::uint32_t index = 0; index < chart.events.size(); ++index) {
    const Event& event = chart.events[index];
    if (event.kind == Event::Kind::send && event.partner.valid()) arcs.emplace_back(index, event.partner);
  }
  for (const auto [earlier, later] : chart.creations) arcs.emplace_back(earlier, later);
  return arcs;
}

class CausalBuilder {
 public:
  CausalBuilder(const OrderedChart& ordered, const Control& control)
      : ordered_(ordered),
        control_(control),
        events_(ordered.chart().events),
        arcs_(messages_and_creations(ordered.chart())) {}

  Order build() && {
    for (const Line& line : ordered_.lines()) {
      order_instance(line);
      std::map<std::uint32_t, std::vector<EventId>> channels;
      for (const Events step : line.steps) {
        for (const EventId id : step) {
          const Event& event = events_[id];
          if (is_receive(id) && event.partner.valid()) channels[events_[event.partner].instance].push_back(id);
        }
      }
      for (const auto& [sender, receives] : channels)
        order_channel({line.instance, InstanceId(sender), {}, {}}, receives);
    }
    return {Dag(events_.size(), arcs_), std::move(seams_)};
  }

 private:
  [[nodiscard]] bool is_receive(EventId event) const { return events_[event].kind == Event::Kind::receive; }

  // An event that is no receive comes after all that visually precedes it on its instance.
  void order_instance(const Line& line) {
    Seam seam{line.instance, {}, {}, {}};
    bool covered = false;  // whether an event so far follows all earlier charts
    for (const Events step : line.steps) {
      bool acts = false;
      for (const EventId event : step) {
        if (is_receive(event)) continue;
        acts = true;
        if (!covered) seam.first.push_back(event);
        for (const Dag::Vertex earlier : seam.last) arcs_.emplace_back(earlier, event);
        order_within(step, event);
      }
      covered = covered || acts;
      if (acts) seam.last.clear();
      seam.last.insert(seam.last.end(), step.begin(), step.end());
    }
    seams_.push_back(std::move(seam));
  }

  // What precedes the nearest earlier event that is no receive needs no arc of its own.
  void order_within(Events step, EventId event) {
    EventId nearest;
    for (const EventId other : step | std::views::reverse) {
      control_.check();
      if (!ordered_.precedes(other, event) || (nearest.valid() && ordered_.precedes(other, nearest))) continue;
      arcs_.emplace_back(other, event);
      if (!nearest.valid() && !is_receive(other)) nearest = other;
    }
  }

  // Two receives stay in order if their sends are. Looking back ends at a receive that follows all before it.
  void order_channel(Seam seam, std::span<const EventId> receives) {
    std::vector<bool> follows_all;
    for (const EventId later : receives) {
      bool all = true;
      for (std::size_t index = follows_all.size(); index-- > 0;) {
        control_.check();
        const EventId earlier = receives[index];
        if (!ordered_.precedes(earlier, later) ||
            !ordered_.precedes(events_[earlier].partner, events_[later].partner)) {
          all = false;
          continue;
        }
        arcs_.emplace_back(earlier, later);
        if (follows_all[index]) break;
      }
      if (!all || follows_all.empty()) seam.first.push_back(later);
      if (all) seam.last.clear();
      seam.last.push_back(later);
      follows_all.push_back(all);
    }
    seams_.push_back(std::move(seam));
  }

  const OrderedChart& ordered_;
  const Control& control_;
  const std::vector<Event>& events_;
  Arcs arcs_;
  std::vector<Seam> seams_;
};

}  // namespace

OrderedChart::OrderedChart(const Chart& chart, Control* control) : chart_(chart) {
  find_lines();
  find_visual_order();
  rank_steps();
  find_directions(control);
  find_reactions();
}

// Where the parts of a `par` are merged into one coregion, connections say what stands above an event.
void OrderedChart::find_reactions() {
  std::map<std::uint32_t, std::vector<EventId>> connected;
  for (const auto [earlier, later] : chart_.connections) {
    if (chart_.events[later].after.valid()) connected[later].push_back(earlier);
  }
  for (const Line& line : lines_) {
    for (std::span<const EventId> above; const auto step : line.steps) {
      for (const EventId event : step) {
        if (!chart_.events[event].after.valid()) continue;
        const auto own = connected.find(event);
        reactions_.push_back({event, own != connected.end() ? own->second : std::vector(above.begin(), above.end())});
      }
      above = step;
    }
  }
}

void OrderedChart::find_lines() {
  const auto place = [&](EventId id) {
    return std::pair<std::uint32_t, std::uint32_t>(chart_.events[id].instance, chart_.events[id].step);
  };
  std::map<std::uint32_t, std::vector<EventId>> by_instance;
  for (std::size_t index = 0; const Event& event : chart_.events) by_instance[event.instance].emplace_back(index++);
  by_line_.reserve(chart_.events.size());
  for (const auto& [instance, own] : by_instance) by_line_.insert(by_line_.end(), own.begin(), own.end());
  if (!std::ranges::is_sorted(by_line_, {}, place)) std::ranges::stable_sort(by_line_, {}, place);
  for (auto first = by_line_.begin(); first != by_line_.end();) {
    const auto last = std::find_if(first, by_line_.end(), [&](EventId id) { return place(id) != place(*first); });
    const InstanceId instance = chart_.events[*first].instance;
    if (lines_.empty() || lines_.back().instance != instance) lines_.push_back({instance, {}});
    lines_.back().steps.emplace_back(first, last);
    first = last;
  }
}

void OrderedChart::find_visual_order() {
  Arcs arcs = messages_and_creations(chart_);
  for (const auto [earlier, later] : chart_.connections) arcs.emplace_back(earlier, later);
  Dag::Vertex size = chart_.events.size();
  for (const auto& [instance, steps] : lines_) {
    for (std::size_t index = 1; index < steps.size(); ++index) {
      const Events before = steps[index - 1];
      const Events after = steps[index];
      Dag::Vertex junction = before.front();
      if (before.size() > 1) junction = after.size() == 1 ? Dag::Vertex{after.front()} : size++;
      for (const Dag::Vertex event : before) {
        if (event != junction) arcs.emplace_back(event, junction);
      }
      for (const Dag::Vertex event : after) {
        if (event != junction) arcs.emplace_back(junction, event);
      }
    }
    visual_.seams.push_back(
        {instance, {}, {steps.front().begin(), steps.front().end()}, {steps.back().begin(), steps.back().end()}});
  }
  visual_.dag = Dag(size, arcs);
}

void OrderedChart::rank_steps() {
  for (const Line& line : lines_) {
    for (const Events step : line.steps) {
      const auto first = by_line_.begin() + (step.data() - by_line_.data());
      std::ranges::sort(first, first + std::ssize(step), {}, [&](EventId id) { return visual_.dag.rank(id); });
      if (step.size() >= kNarrowestTabled && step.size() <= kWidestTabled && visual_.dag.acyclic())
        wide_steps_[{line.instance, chart_.events[step.front()].step}].events.assign(step.begin(), step.end());
    }
  }
}

void OrderedChart::find_directions(Control* control) {
  // A batch's questions may lie all over the chart, so there are only as many batches as keep the threads busy.
  constexpr std::size_t kMostBatches = 16;
  const std::span<const Chart::Constraint> all = chart_.constraints;
  directions_.assign(all.size(), Direction::forward);
  const std::size_t batches = std::min(kMostBatches, 1 + (all.size() / kItemsInBatch));
  const auto direct = [&](std::size_t batch) {
    const auto own = std::views::iota(batch * all.size() / batches, (batch + 1) * all.size() / batches);
    Arcs questions;
    for (const std::size_t index : own) {
      if (const auto [written, event, other] = all[index]; other.valid())
        questions.insert(questions.end(), {{event, other}, {other, event}});
    }
    const std::vector<bool> answers = visual_.dag.reaches(questions);
    for (std::size_t asked = 0; const std::size_t index : own) {
      if (!all[index].other.valid()) continue;
      if (!answers[asked]) directions_[index] = answers[asked + 1] ? Direction::backward : Direction::unordered;
      asked += 2;
    }
  };
  for_each_item(control, batches, direct, 1);
}

bool OrderedChart::precedes(EventId a, EventId b) const {
  const std::uint32_t first = chart_.events[a].step;
  const std::uint32_t second = chart_.events[b].step;
  if (first != second) return first < second;
  const Dag& dag = visual_.dag;
  if (dag.rank(a) >= dag.rank(b)) return false;
  const auto known = wide_steps_.find({chart_.events[a].instance, first});
  if (known == wide_steps_.end()) return dag.reaches({a, b});
  WideStep& step = known->second;
  std::call_once(step.once, [&] { step.order = dag.reaches_among(step.events); });
  const auto index_of = [&](EventId id) -> std::size_t {
    return std::ranges::lower_bound(step.events, dag.rank(id), {}, [&](Dag::Vertex other) { return dag.rank(other); }) -
           step.events.begin();
  };
  const std::size_t from = index_of(a);
  return ((step.order[(from / 64 * step.events.size()) + index_of(b)] >> (from % 64)) & 1) != 0;
}

Order causal_order(const OrderedChart& ordered, const Control& control) {
  TAUT_ASSERT(ordered.visual().dag.acyclic());
  return CausalBuilder(ordered, control).build();
}

}  // namespace taut::msc
