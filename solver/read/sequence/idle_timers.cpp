#include "read/sequence/idle_timers.h"

#include <fmt/format.h>

namespace taut::read::sequence {
namespace {

// The events of one participant, from top to bottom.
class Lane {
 public:
  Lane(const Draft& draft, std::span<const msc::EventId> events) : draft_(draft), events_(events) {}

  [[nodiscard]] const msc::Event& operator[](std::size_t index) const {
    return draft_.sketch.chart.events[events_[index]];
  }

  // The start of this stop's timer, unless the participant waits for something on some path between the two.
  [[nodiscard]] std::optional<std::size_t> start_without_wait(std::size_t stop) const {
    for (std::size_t index = stop; index-- > 0;) {
      if (excludes(index, stop)) continue;
      const msc::Event& event = (*this)[index];
      if (event.timer == (*this)[stop].timer && event.kind == msc::Event::Kind::start) return index;
      if (event.timer == (*this)[stop].timer || event.kind == msc::Event::Kind::receive ||
          event.kind == msc::Event::Kind::timeout)
        break;
    }
    return std::nullopt;
  }

  // Why it is a slip, or null if the timer may be meant to bound the participant's own work.
  [[nodiscard]] const char* cause(std::size_t start, std::size_t stop) const {
    const std::vector<msc::Event>& all = draft_.sketch.chart.events;
    std::size_t above = events_[stop];
    while (above > events_[start] && all[above].timer.valid()) --above;
    const msc::Event& message = all[above];
    const bool is_own = message.instance == (*this)[stop].instance ||
                        (message.partner.valid() && all[message.partner].instance == (*this)[stop].instance);
    const bool is_next_to_it = draft_.timed[above].stretch == draft_.timed[events_[stop]].stretch;
    if (!is_own && is_next_to_it)
      return message.partner.valid() ? "the message above goes to another participant; is its name misspelt?"
                                     : "the message above is lost";
    const bool serves = message_near(start, -1) == msc::Event::Kind::receive;
    const bool has_sent = message_near(stop, -1, start) == msc::Event::Kind::send;
    if (has_sent && (serves || message_near(stop, 1) != msc::Event::Kind::receive)) return nullptr;
    return "write the stop below the reply";
  }

 private:
  [[nodiscard]] bool excludes(std::size_t a, std::size_t b) const {
    const msg::Sketch& sketch = draft_.sketch;
    const msg::Sketch::Frame* parting = sketch.parting(sketch.scopes[events_[a]], sketch.scopes[events_[b]]);
    return parting != nullptr && parting->op == msg::Sketch::Operator::alt;
  }

  // Whether the nearest end of a message in this direction, short of `end`, is a send or a receipt.
  [[nodiscard]] std::optional<msc::Event::Kind> message_near(std::size_t from, int way,
                                                             std::size_t end = SIZE_MAX) const {
    for (std::size_t index = from + way; index < events_.size() && index != end; index += way) {
      if (!(*this)[index].timer.valid() && !excludes(index, from)) return (*this)[index].kind;
    }
    return std::nullopt;
  }

  const Draft& draft_;
  std::span<const msc::EventId> events_;
};

}  // namespace

std::vector<Remark> idle_timers(const Draft& draft, const msc::Declarations& declarations) {
  std::map<msc::InstanceId, std::vector<msc::EventId>> lanes;
  for (std::size_t id = 0; const msc::Event& event : draft.sketch.chart.events)
    lanes[event.instance].emplace_back(id++);
  std::vector<Remark> found;
  for (const auto& [instance, events] : lanes) {
    const Lane lane(draft, events);
    for (std::size_t stop = 0; stop < events.size(); ++stop) {
      if (lane[stop].kind != msc::Event::Kind::stop || draft.timed[events[stop]].after.valid()) continue;
      const std::optional<std::size_t> start = lane.start_without_wait(stop);
      const WrittenId duration = start ? lane[*start].duration : WrittenId();
      if (!duration.valid() || !declarations.written[duration].requirement.valid()) continue;
      if (const char* cause = lane.cause(*start, stop)) {
        found.push_back({lane[stop].position,
                         fmt::format("{} receives nothing between the start of timer {} on line {} and this stop: {}",
                                     declarations.instances[instance], declarations.timers[lane[stop].timer].name,
                                     lane[*start].position.line, cause)});
      }
    }
  }
  return found;
}

}  // namespace taut::read::sequence
