// What links add to a network, and what becomes of all that is still open when nothing can close it.
#include <array>

#include "msc/timing.h"

namespace taut::msc {

void Timing::add_links(const Placement& placed) {
  for (const Chart::LinkEnd end : placed.ordered->chart().links) {
    const Link& link = rules_->declarations.links[end.link];
    if (link.written.valid() && !rules_->applies(link.written)) continue;
    if (end.act == Chart::LinkEnd::Act::ends) {
      end_link(end.link);
    } else if (link.kind == Link::Kind::firsts) {
      const Slot::Kind kind = end.act == Chart::LinkEnd::Act::opens ? Slot::Kind::link : Slot::Kind::reached;
      const auto [known, is_first] = frontier.try_emplace({kind, end.link}, placed.point(end.event));
      if (!is_first && !link.is_sequential)
        known->second = earliest(std::array{known->second, placed.point(end.event)});
    } else if (end.act == Chart::LinkEnd::Act::opens) {
      frontier[{Slot::Kind::link, end.link}] = placed.point(end.event);
    } else {
      close_link(placed, end);
    }
  }
}

void Timing::close_link(const Placement& placed, Chart::LinkEnd end) {
  const Link& link = rules_->declarations.links[end.link];
  const Event& event = placed.ordered->chart().events[end.event];
  const Pair pair{held({Slot::Kind::link, end.link}), placed.point(end.event)};
  if (!pair.from.valid()) return;
  if (link.kind != Link::Kind::pause) frontier.erase({Slot::Kind::link, end.link});
  if (link.kind == Link::Kind::constraint) {
    apply_at(event, event.kind == Event::Kind::receive ? Step::Kind::delay : Step::Kind::wait, link.written, pair);
  } else if (link.kind == Link::Kind::pause) {
    pauses_[end.event] = pair.from;
  } else if (!rules_->waits()) {
    problem.add_order(pair.from, pair.to);
  } else if (link.kind == Link::Kind::message) {
    stated_.push_back({Step::Kind::delay, pair, Interval::at_least(0), {}, &event});
  } else {
    stated_.push_back({Step::Kind::order, pair});
  }
}

void Timing::miss(WrittenId written, PointId start) {
  if (!rules_->watches(written)) return;
  const Written& item = rules_->declarations.written[written];
  const IntervalSet& set = rules_->bounds.sets[written];
  // Only an upper end makes a deadline.
  if (item.is_requirement() && !item.if_reached && (set.empty() || set.hull().high.finite()))
    problem.missed.push_back({written, {start, start}});
}

void Timing::end_link(LinkId id) {
  const auto start = frontier.extract({Slot::Kind::link, id});
  const auto reached = frontier.extract({Slot::Kind::reached, id});
  if (!start) return;
  const Link& link = rules_->declarations.links[id];
  if (!reached) return miss(link.written, start.mapped());
  if (!link.is_ordered) return apply_to_length(link.written, std::array{start.mapped(), reached.mapped()});
  apply(link.written, {start.mapped(), reached.mapped()});
}

void Timing::end_span(Slot span) {
  if (const auto start = frontier.extract(span)) miss(WrittenId(span.id), start.mapped());
}

void Timing::end_all_but(const std::set<Slot>& closable) {
  std::vector<std::pair<Slot, PointId>> open;
  for (const auto& [slot, point] : frontier) {
    if (slot.kind <= Slot::Kind::span && !closable.contains({slot.kind, slot.id})) open.emplace_back(slot, point);
  }
  for (const auto& [slot, start] : open) {
    if (slot.kind == Slot::Kind::link) end_link(LinkId(slot.id));
    if (slot.kind == Slot::Kind::span) end_span(slot);
    if (slot.kind != Slot::Kind::timer) continue;
    frontier.erase(slot);
    // A timer that is required to stop, and still runs, expires.
    const WrittenId duration(slot.detail);
    const WrittenId requirement = rules_->declarations.written[duration].requirement;
    if (!rules_->watches(requirement)) continue;
    const Step expiry{Step::Kind::expiry, {start, add_point()}, rules_->bounds.sets[duration], duration};
    problem.add(duration, expiry.pair, expiry.lengths);
    is_void = is_void || expiry.lengths.empty();
    steps.push_back(expiry);
    apply(requirement, expiry.pair);
  }
}

}  // namespace taut::msc
