#include "read/z120/messages.h"

#include <fmt/format.h>

#include <functional>
#include <tuple>

namespace taut::read::z120 {
namespace {

void report_unmatched(const std::vector<MessageEnd>& ends, const std::vector<msc::Event>& events,
                      msg::Document& document) {
  for (const MessageEnd& end : ends) {
    const msc::Event& event = events[end.event];
    if (event.partner.valid()) continue;
    const bool is_send = event.kind == msc::Event::Kind::send;
    const std::string fault = fmt::format("{} does not {} this message", document.declarations.instances[end.peer],
                                          is_send ? "receive" : "send");
    document.warnings.push_back(
        {event.position, fmt::format("{}, so it counts as {}", fault, is_send ? "lost" : "found")});
    document.slips.push_back(
        {event.position, fmt::format("{}; mend its name, or write `{}`", fault, is_send ? "to lost" : "from found")});
  }
}

}  // namespace

void match_messages(std::vector<MessageEnd> ends, msg::Sketch& sketch, msg::Document& document) {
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
  keyed.reserve(ends.size());
  for (std::uint32_t index = 0; const auto& [event, peer, name, tag] : ends) {
    const bool is_receive = events[event].kind == msc::Event::Kind::receive;
    const msc::InstanceId own = events[event].instance;
    const std::hash<std::string_view> hash;
    keyed.push_back({(31 * hash(name)) + hash(tag), is_receive ? peer : own, is_receive ? own : peer,
                     sketch.scopes[event], is_receive, index++});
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
    const auto lone = [&](bool is_receive) {
      return std::find_if(first, last, [&](const Keyed& end) {
        return end.is_receive == is_receive && !event_of(end).partner.valid();
      });
    };
    if (lone(false) != last && lone(true) != last) {
      const Position position = event_of(*lone(false)).position;
      if (!sketch.obstacle || position < sketch.obstacle->position)
        sketch.obstacle = {Doubt::message_crosses_frame, position};
    }
    first = last;
  }
  if (!sketch.obstacle) report_unmatched(ends, events, document);
}

}  // namespace taut::read::z120
