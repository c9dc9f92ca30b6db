#include "read/sequence/outline.h"

#include <set>

#include "base/limits.h"

namespace taut::read::sequence {

Outline::Outline(const Draft& draft) : draft_(draft), items_(draft.sketch.owners.size()) {
  const msg::Sketch& sketch = draft.sketch;
  for (std::size_t id = 0; id < sketch.chart.events.size(); ++id)
    items_[sketch.scopes[id]].push_back({sketch.chart.events[id].step, msc::EventId(id)});
  for (std::size_t id = 0; id < sketch.frames.size(); ++id)
    items_[sketch.frames[id].scope].push_back({draft.frame_steps[id], {}, msg::FrameId(id)});
  for (std::vector<Item>& items : items_) std::ranges::sort(items, {}, &Item::step);
}

msg::ScopeId Outline::around(std::span<const msc::EventId> from, std::span<const msc::EventId> to) const {
  msg::ScopeId scope = draft_.sketch.scopes[from.front()];
  for (const auto events : {from, to}) {
    for (const msc::EventId event : events) scope = draft_.sketch.common(scope, draft_.sketch.scopes[event]);
  }
  return scope;
}

// Follows the news of the first kind of event along the messages of all paths at once.
class Outline::Spread {
 public:
  Spread(const Outline& outline, std::span<const msc::EventId> from, std::span<const msc::EventId> to)
      : outline_(outline), sketch_(outline.draft_.sketch), from_(from.begin(), from.end()), to_(to.begin(), to.end()) {
    for (const msc::EventId event : to) goals_.insert(sketch_.chart.events[event].instance);
  }

  bool is_always_in_time(std::span<const Item> items) {
    States left;
    walk(items, {State()}, left);
    return !is_late_;
  }

 private:
  struct State {
    std::set<msc::InstanceId> informed{};
    std::set<msc::EventId> arriving{};  // the receipts of messages that carry the news
    bool was_blind = false;             // an event of the second kind has happened without it

    friend auto operator<=>(const State&, const State&) = default;
  };
  using States = std::set<State>;

  // A path on which all concerned are informed needs no further look, unless another part of a `par` is still to come.
  void keep(State state, States& states) {
    work_ += 1 + state.informed.size();
    limit("span-paths").check(work_);
    is_late_ = is_late_ || (state.was_blind && !state.informed.empty());
    if (!is_late_ && (parts_ > 0 || !std::ranges::includes(state.informed, goals_))) states.insert(std::move(state));
  }

  // Of two paths that have had the news, the one on which it has spread less is the one to fear.
  States sifted(const States& states) {
    work_ += states.size() * states.size();
    States kept;
    for (const State& state : states) {
      const auto knows_less = [&](const State& other) {
        return &other != &state && !other.informed.empty() && std::ranges::includes(state.informed, other.informed) &&
               std::ranges::includes(state.arriving, other.arriving);
      };
      if (std::ranges::none_of(states, knows_less)) kept.insert(state);
    }
    return kept;
  }

  // A `ref` passes the news on as well. Its connections are listed in order.
  void add_connected(msc::EventId id, std::set<msc::EventId>& arriving) const {
    for (const msc::Precedence own :
         std::ranges::equal_range(sketch_.chart.connections, id, {}, &msc::Precedence::earlier))
      arriving.insert(own.later);
  }

  States after_event(msc::EventId id, States states) {
    const msc::Event& event = sketch_.chart.events[id];
    States next;
    while (!states.empty()) {
      State state = std::move(states.extract(states.begin()).value());
      if (state.arriving.erase(id) > 0 || from_.contains(id)) state.informed.insert(event.instance);
      const bool knows = state.informed.contains(event.instance);
      if (knows && event.kind == msc::Event::Kind::send && event.partner.valid()) state.arriving.insert(event.partner);
      if (knows) add_connected(id, state.arriving);
      state.was_blind = state.was_blind || (!knows && to_.contains(id));
      keep(std::move(state), next);
    }
    return next;
  }

  States after_par(const msg::Sketch::Frame& frame, const State& before, States& left) {
    States joined{before};
    ++parts_;
    for (const msg::ScopeId part : frame.operands) {
      States next;
      for (const State& own : walk(outline_.items(part), {before}, left)) {
        for (State both : joined) {
          both.informed.insert(own.informed.begin(), own.informed.end());
          both.was_blind = both.was_blind || own.was_blind;
          keep(std::move(both), next);
        }
      }
      joined = sifted(next);
    }
    --parts_;
    return joined;
  }

  States after_loop(const msg::Sketch::Frame& frame, States states) {
    States after;
    std::set<States> seen;
    for (std::uint64_t round = 0;; ++round) {
      const bool repeats = !seen.insert(states).second;
      if (round >= frame.repetition.least || repeats) after.insert(states.begin(), states.end());
      if (round == frame.repetition.most || repeats) return after;
      states = walk(outline_.items(frame.operands.front()), std::move(states), after);
    }
  }

  States after_frame(const msg::Sketch::Frame& frame, const States& states, States& left) {
    if (frame.op == msg::Sketch::Operator::loop) return after_loop(frame, states);
    States after =
        frame.op == msg::Sketch::Operator::opt || frame.op == msg::Sketch::Operator::leave ? states : States();
    if (frame.op == msg::Sketch::Operator::par) {
      for (const State& state : states) after.merge(after_par(frame, state, left));
      return after;
    }
    for (const msg::ScopeId operand : frame.operands)
      (frame.op == msg::Sketch::Operator::leave ? left : after).merge(walk(outline_.items(operand), states, left));
    return after;
  }

  // Adds to `left` the states that leave the innermost loop by a `break`.
  States walk(std::span<const Item> items, States states, States& left) {
    for (const Item& item : items) {
      if (states.empty()) break;
      states = item.event.valid() ? after_event(item.event, std::move(states))
                                  : sifted(after_frame(sketch_.frames[item.frame], states, left));
    }
    return states;
  }

  const Outline& outline_;
  const msg::Sketch& sketch_;
  std::set<msc::EventId> from_;
  std::set<msc::EventId> to_;
  std::set<msc::InstanceId> goals_;
  std::size_t work_ = 0;
  unsigned parts_ = 0;  // of `par`s, around the walk
  bool is_late_ = false;
};

bool Outline::precedes(std::span<const msc::EventId> from, std::span<const msc::EventId> to) const {
  const std::vector<msc::Event>& events = draft_.sketch.chart.events;
  const std::span<const Item> all = items(around(from, to));
  const auto item_of = [&](msc::EventId id) {
    return std::ranges::upper_bound(all, events[id].step, {}, &Item::step) - 1;
  };
  const auto first = item_of(std::min(from.front(), to.front()));
  return Spread(*this, from, to).is_always_in_time({first, item_of(std::max(from.back(), to.back())) + 1});
}

}  // namespace taut::read::sequence
