#include "formats/prefix.h"

#include <fmt/format.h>

#include <ranges>

#include "automata/timed_run.h"

namespace taut {
namespace {

class PrefixWords {
  using Prefix = automata::Prefix;
  using Strings = std::vector<std::string>;

 public:
  PrefixWords(const automata::System& system, const Prefix& prefix) : system_(system), prefix_(prefix) {}

  static std::string dates(Interval values) {
    Scale units;
    units.admit(TimeInterval::closed(power_of_ten(kTimeDigits), power_of_ten(kTimeDigits)));
    return units.text(IntervalSet(values));
  }
  static Strings ids(char letter, const std::vector<std::uint32_t>& numbers) {
    Strings names;
    for (const std::uint32_t number : numbers) names.push_back(letter + std::to_string(number));
    return names;
  }

  [[nodiscard]] std::string place(std::uint32_t id) const {
    const Prefix::Place& own = prefix_.places[id];
    const automata::Process& process = system_.processes[own.process];
    return process.name + "." + process.locations[own.location].name + (own.integers.empty() ? "" : " " + own.integers);
  }
  [[nodiscard]] std::string places(const std::vector<std::uint32_t>& list) const {
    Strings names;
    for (const std::uint32_t id : list) names.push_back(place(id));
    return fmt::format("({})", fmt::join(names, ", "));
  }
  [[nodiscard]] std::string event(std::uint32_t id) const {
    return fmt::format("e{} {}", id, name_of(system_, prefix_.events[id].transition));
  }

  // Such as "d(e3) - d(e2) <= 2".
  static void add(Strings& texts, const std::string& date, const std::vector<Prefix::Constraint>& constraints) {
    for (const auto& [since, values] : constraints) {
      const std::string difference = since == 0 ? date : fmt::format("{} - d(e{})", date, since);
      const std::string text =
          values.high.finite()
              ? fmt::format("{} {} {}", difference, values.high.is_above() ? "<=" : "<", values.high.value())
              : fmt::format("{} {} {}", difference, values.low.is_above() ? ">" : ">=", values.low.value());
      if (std::ranges::count(texts, text) == 0) texts.push_back(text);
    }
  }
  [[nodiscard]] Strings guard(std::uint32_t id) const {
    Strings texts;
    add(texts, fmt::format("d(e{})", id), prefix_.events[id].guard);
    return texts;
  }
  [[nodiscard]] Strings invariant(std::uint32_t id) const {
    Strings texts;
    add(texts, fmt::format("d(p{})", id), prefix_.places[id].invariant);
    return texts;
  }
  // All that the cut demands of its date, d, and of its past.
  [[nodiscard]] Strings constraints(const Prefix::SymbolicCut& cut) const {
    Strings texts;
    const auto leave = [&](const std::string& date, const std::vector<std::uint32_t>& left) {
      for (const std::uint32_t id : left) {
        const std::string order = fmt::format("{} >= d(e{})", date, prefix_.places[id].producer);
        if (prefix_.places[id].producer != 0 && std::ranges::count(texts, order) == 0) texts.push_back(order);
        add(texts, date, prefix_.places[id].invariant);
      }
    };
    for (const std::uint32_t id : prefix_.past_of(cut.places)) {
      add(texts, fmt::format("d(e{})", id), prefix_.events[id].guard);
      leave(fmt::format("d(e{})", id), prefix_.events[id].consumed);
    }
    leave("d", cut.places);
    return texts;
  }

 private:
  const automata::System& system_;
  const Prefix& prefix_;
};

}  // namespace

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
    if (!place.integers.empty()) json.text("integers", place.integers);
    json.text("producer", fmt::format("e{}", place.producer));
    json.texts("constraints", words.invariant(id));
  });
  json.objects("events", std::views::iota(std::size_t{1}, prefix.events.size()), [&](std::uint32_t id) {
    const automata::Prefix::Event& event = prefix.events[id];
    json.text("id", fmt::format("e{}", id));
    json.text("name", name_of(system, event.transition));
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

DotGraph prefix_graph(const automata::System& system, const automata::Prefix& prefix) {
  const PrefixWords words(system, prefix);
  const auto label = [](std::string head, const std::vector<std::string>& lines) {
    for (const std::string& line : lines) head += "\n" + line;
    return head;
  };
  DotGraph dot;
  for (std::uint32_t id = 0; id < prefix.places.size(); ++id)
    dot.node(id, label(fmt::format("p{} {}", id, words.place(id)), words.invariant(id)));
  for (std::size_t id = 0, node = prefix.places.size(); const automata::Prefix::Event& event : prefix.events) {
    for (const auto& [read, dates] :
         id == 0 ? std::vector<automata::Prefix::Representative>(1) : event.representatives) {
      const Ink ink = dates.empty() ? Ink::fault : Ink::timing;
      dot.node(node, id == 0 ? "e0" : label(words.event(id) + " at " + PrefixWords::dates(dates), words.guard(id)), ink,
               event.fires && event.is_cutoff ? "style=dashed" : "style=solid");
      for (const std::uint32_t place : event.consumed) dot.arc(place, node);
      for (const std::uint32_t place : read) dot.arc(place, node, "", ink, "style=dashed arrowhead=none");
      for (const std::uint32_t place : event.produced) dot.arc(node, place);
      ++node;
    }
    ++id;
  }
  return dot;
}

DotGraph automata_graph(const automata::System& system) {
  DotGraph dot;
  std::vector<std::size_t> firsts{0};
  for (const automata::Process& process : system.processes) {
    for (std::size_t id = firsts.back(); const automata::Location& location : process.locations)
      dot.node(id++, process.name + "." + location.name, Ink::plain, location.is_initial ? "peripheries=2" : "");
    firsts.push_back(firsts.back() + process.locations.size());
  }
  for (const automata::Edge& edge : system.edges)
    dot.arc(firsts[edge.process] + edge.from, firsts[edge.process] + edge.to, system.events[edge.event]);
  return dot;
}

}  // namespace taut
