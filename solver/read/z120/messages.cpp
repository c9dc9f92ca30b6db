#include "read/z120/messages.h"

#include <fmt/format.h>

#include <functional>
#include <ranges>
#include <tuple>

#include "base/items.h"
#include "msg/building/crossings.h"

namespace taut::read::z120 {
namespace {

void report_unmatched(const std::vector<MessageEnd>& ends, const msg::Sketch& sketch, msg::Document& document) {
  const std::vector<msc::Event>& events = sketch.chart.events;
  std::set<std::uint32_t> crossing;
  for (const auto [send, receipt] : sketch.crossings) crossing.insert({send, receipt});
  for (const MessageEnd& end : ends) {
    const msc::Event& event = events[end.event];
    if (event.partner.valid() || crossing.contains(end.event)) continue;
    const bool is_send = event.kind == msc::Event::Kind::send;
    const std::string fault = fmt::format("{} does not {} this message", document.declarations.instances[end.peer],
                                          is_send ? "receive" : "send");
    document.warnings.push_back(
        {event.position, fmt::format("{}, so it counts as {}", fault, is_send ? "lost" : "found")});
    document.slips.push_back(
        {event.position, fmt::format("{}; mend its name, or write `{}`", fault, is_send ? "to lost" : "from found")});
  }
}

void match_across_frames(std::span<const msc::EventId> sends, std::span<const msc::EventId> receipts,
                         msg::Sketch& sketch, msg::Document& document) {
  const std::vector<msc::Event>& events = sketch.chart.events;
  if (!msg::add_crossings(sketch, sends, receipts)) {
    const Position position = events[sends.front()].position;
    if (!sketch.obstacle || position < sketch.obstacle->position)
      sketch.obstacle = {Doubt::message_crosses_frame, position};
    return;
  }
  for (const msc::EventId send : sends) {
    if (!msg::always_meets(sketch, send, receipts))
      document.warnings.push_back(
          {events[send].position, "some paths do not receive this message, so it counts as lost on them"});
  }
}

// The sends and the receives of one message that found no partner within their frames.
using LoneEnds = std::array<std::vector<msc::EventId>, 2>;

std::size_t hash_of(const MessageEnd& end) {
  const std::hash<std::string_view> hash;
  return (31 * hash(end.name)) + hash(end.tag);
}

// `chosen` holds all the ends of some messages.
std::vector<LoneEnds> match_within_frames(std::span<const MessageEnd> ends, std::span<const std::uint32_t> chosen,
                                          msg::Sketch& sketch) {
  std::vector<msc::Event>& events = sketch.chart.events;
  struct Keyed {
    std::size_t hash;
    std::uint32_t sender;
    std::uint32_t receiver;
    std::uint32_t scope;
    bool is_receive;
    std::uint32_t index;
  };
  std::vector<Keyed> keyed;
  keyed.reserve(chosen.size());
  for (const std::uint32_t index : chosen) {
    const auto& [event, peer, name, tag] = ends[index];
    const bool is_receive = events[event].kind == msc::Event::Kind::receive;
    const msc::InstanceId own = events[event].instance;
    keyed.push_back({hash_of(ends[index]), is_receive ? peer : own, is_receive ? own : peer, sketch.scopes[event],
                     is_receive, index});
  }
  // The hash only spares most comparisons of names.
  const auto message = [&](const Keyed& end) {
    return std::tie(end.hash, end.sender, end.receiver, ends[end.index].name, ends[end.index].tag);
  };
  std::ranges::sort(keyed, [&](const Keyed& a, const Keyed& b) {
    if (a.hash != b.hash) return a.hash < b.hash;
    return std::tuple(message(a), a.scope, a.is_receive, a.index) <
           std::tuple(message(b), b.scope, b.is_receive, b.index);
  });
  const auto event_of = [&](const Keyed& end) -> msc::Event& { return events[ends[end.index].event]; };

  std::vector<LoneEnds> left;
  for (auto first = keyed.begin(); first != keyed.end();) {
    const auto last =
        std::find_if(first, keyed.end(), [&](const Keyed& end) { return message(end) != message(*first); });
    for (auto send = first; send != last;) {
      const auto scope_end = std::find_if(send, last, [&](const Keyed& end) { return end.scope != send->scope; });
      for (auto receive = std::find_if(send, scope_end, std::mem_fn(&Keyed::is_receive));
           receive != scope_end && !send->is_receive; ++send, ++receive) {
        event_of(*send).partner = ends[receive->index].event;
        event_of(*receive).partner = ends[send->index].event;
      }
      send = scope_end;
    }
    LoneEnds lone;
    for (const Keyed& end : std::span(first, last)) {
      if (!event_of(end).partner.valid()) lone.at(end.is_receive ? 1 : 0).push_back(ends[end.index].event);
    }
    if (!lone[0].empty() || !lone[1].empty()) left.push_back(std::move(lone));
    first = last;
  }
  return left;
}

}  // namespace

void match_messages(std::vector<MessageEnd> ends, msg::Sketch& sketch, msg::Document& document, Control* control) {
  const Buckets buckets(control, ends.size(), [&](std::size_t index) {
    // The same at both ends, and spreads the messages of one name over their channels.
    constexpr std::uint64_t kGoldenRatio = 0x9E3779B97F4A7C15;
    const MessageEnd& end = ends[index];
    return hash_of(end) + (kGoldenRatio * (end.peer + sketch.chart.events[end.event].instance));
  });
  std::vector<std::vector<LoneEnds>> left(buckets.size());
  for_each_item(
      control, left.size(),
      [&](std::size_t bucket) { left[bucket] = match_within_frames(ends, buckets[bucket], sketch); }, 1);
  for (const auto& [sends, receipts] : left | std::views::join) {
    if (!sends.empty() && !receipts.empty()) match_across_frames(sends, receipts, sketch, document);
  }
  if (!sketch.obstacle && !std::ranges::all_of(left, &std::vector<LoneEnds>::empty))
    report_unmatched(ends, sketch, document);
}

}  // namespace taut::read::z120
