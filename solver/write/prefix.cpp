#include "write/prefix.h"

#include <fmt/format.h>

#include <ranges>

#include "write/prefix_words.h"

namespace taut::write {

std::string prefix_text(const automata::System& system, const automata::Prefix& prefix, std::size_t most) {
  const PrefixWords words(system, prefix);
  std::string text;
  const auto add_rest = [&](std::size_t count, const char* what) {
    if (count > most) text += fmt::format("and {} more {}, which --full shows\n", count - most, what);
  };
  for (std::uint32_t id = 1; id < prefix.events.size() && id <= most; ++id) {
    const automata::Prefix::Event& event = prefix.events[id];
    const char* const ending = event.is_cutoff ? "; cut off" : "";
    text += fmt::format("{}: {} → {}{}{}{}\n", words.event(id), words.places(event.consumed),
                        words.places(event.produced), event.guard.empty() ? "" : " if ",
                        fmt::join(words.guard(id), ", "), event.fires ? ending : "; never fires");
    for (const auto& [read, dates] : event.representatives)
      text += fmt::format("    {}at {}\n", read.empty() ? "" : "reading " + words.places(read) + ", ",
                          PrefixWords::dates(dates));
  }
  add_rest(prefix.events.size() - 1, "events");
  for (const automata::Prefix::SymbolicCut& cut : prefix.cuts | std::views::take(most)) {
    const std::vector<std::string> constraints = words.constraints(cut);
    text += fmt::format("cut {} at {}{}{}\n", words.places(cut.places), PrefixWords::dates(cut.dates),
                        constraints.empty() ? "" : ": ", fmt::join(constraints, ", "));
  }
  add_rest(prefix.cuts.size(), "cuts");
  return text;
}

void write_prefix(JsonWriter& json, const automata::System& system, const automata::Prefix& prefix) {
  constexpr std::size_t kMostCutsListed = 1000;
  const PrefixWords words(system, prefix);
  json.objects("places", std::views::iota(std::size_t{0}, prefix.places.size()), [&](std::uint32_t id) {
    const automata::Prefix::Place& place = prefix.places[id];
    json.text("id", fmt::format("p{}", id));
    json.text("process", system.processes[place.process].name);
    json.text("location", system.processes[place.process].locations[place.location].name);
    if (!place.integers.empty()) json.text("integers", words.integers(id));
    json.text("producer", fmt::format("e{}", place.producer));
    json.texts("constraints", words.invariant(id));
  });
  json.objects("events", std::views::iota(std::size_t{1}, prefix.events.size()), [&](std::uint32_t id) {
    const automata::Prefix::Event& event = prefix.events[id];
    json.text("id", fmt::format("e{}", id));
    json.text("name", transition_name(system, event.transition));
    json.texts("consumes", PrefixWords::ids('p', event.consumed));
    json.texts("produces", PrefixWords::ids('p', event.produced));
    json.texts("constraints", words.guard(id));
    json.flag("fires", event.fires);
    json.flag("cutoff", event.fires && event.is_cutoff);
    json.objects("representatives", event.representatives, [&](const automata::Prefix::Representative& copy) {
      json.texts("reads", PrefixWords::ids('p', copy.read));
      json.text("dates", PrefixWords::dates(copy.dates));
    });
  });
  json.objects("cuts", std::span(prefix.cuts).first(std::min(prefix.cuts.size(), kMostCutsListed)),
               [&](const automata::Prefix::SymbolicCut& cut) {
                 json.texts("places", PrefixWords::ids('p', cut.places));
                 json.texts("constraints", words.constraints(cut));
                 json.text("dates", PrefixWords::dates(cut.dates));
               });
}

}  // namespace taut::write
