#include "write/z120.h"

#include <fmt/format.h>

#include <set>

#include "base/assert.h"

namespace taut::write {
namespace {

// A sort, as in `m<int>`, becomes `m.int`.
std::string z120_word(std::string_view name) {
  std::string word;
  for (const char c : name) {
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '.' ||
                          static_cast<signed char>(c) < 0;
    if (c == '<') {
      word += '.';
    } else if (c != '>') {
      word += is_plain ? c : '_';
    }
  }
  // A no-break space and a byte order mark are blanks.
  for (const std::string_view blank : {"\xC2\xA0", "\xEF\xBB\xBF"}) {
    for (std::size_t at = word.find(blank); at != std::string::npos; at = word.find(blank, at))
      word.replace(at, blank.size(), "_");
  }
  return word.empty() ? "_" : word;
}

bool is_z120_keyword(std::string word, std::initializer_list<std::string_view> keywords) {
  for (char& c : word) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  return std::ranges::count(keywords, word) > 0;
}

// A name that needs no change keeps its spelling.
std::vector<std::string> z120_instances(const std::vector<std::string>& names) {
  const auto is_reserved = [](const std::string& word) {
    return is_z120_keyword(word, {"all", "endmsc", "env", "found", "instance", "lost"});
  };
  const std::set<std::string> given(names.begin(), names.end());
  std::set<std::string> taken;
  std::vector<std::string> words;
  for (const std::string& name : names) {
    std::string word = z120_word(name);
    while (is_reserved(word) || (word != name && given.contains(word)) || !taken.insert(word).second) word += '_';
    words.push_back(std::move(word));
  }
  return words;
}

// What follows the keyword. A message keeps its number.
std::string z120_event_name(const msc::Event& event) {
  const std::string_view name = std::string_view(event.name).substr(event.name.find(' ') + 1);
  if (event.kind != msc::Event::Kind::send && !event.partner.valid()) return z120_word(name);
  const std::size_t comma = name.rfind(',');
  return z120_word(name.substr(0, comma)).append(name.substr(comma));
}

std::string z120_statement(const msc::Chart& chart, const msc::Event& event,
                           const std::vector<std::string>& instances) {
  const std::string name = z120_event_name(event);
  if (event.kind == msc::Event::Kind::local) return "action " + name;
  const auto peer_or = [&](const char* none) {
    return event.partner.valid() ? instances[chart.events[event.partner].instance] : none;
  };
  if (event.kind == msc::Event::Kind::send) return fmt::format("out {} to {}", name, peer_or("lost"));
  TAUT_ASSERT(event.kind == msc::Event::Kind::receive);
  return fmt::format("in {} from {}", name, peer_or("found"));
}

}  // namespace

std::string to_z120(const msg::Document& document) {
  TAUT_ASSERT(document.diagrams.size() == 1);
  const msg::Diagram& diagram = document.diagrams.front();
  const auto& chart = std::get<msc::Chart>(diagram.body);
  TAUT_ASSERT(chart.connections.empty() && chart.creations.empty() && chart.lengths.empty() && chart.links.empty());
  std::vector<std::string> times(chart.events.size());
  for (const auto& [written, event, other] : chart.constraints) {
    const TimeInterval time = document.declarations.written[written].given.hull();
    TAUT_ASSERT(!other.valid() && time.low.value() == time.high.value());
    times[event] = fmt::format(" time @[{}];", decimal_text(time.low.value(), -kTimeDigits));
  }

  const std::vector<std::string> instances = z120_instances(document.declarations.instances);
  std::string text = fmt::format("msc {};\n", z120_word(diagram.name));
  for (const std::string& instance : instances) text += fmt::format("  inst {};\n", instance);
  for (std::size_t id = 0; const msc::Event& event : chart.events) {
    const std::string& instance = instances[event.instance];
    // One of these words in the first statement would mark a graph.
    if (id == 0 && is_z120_keyword(z120_event_name(event), {"initial", "connect", "final"}))
      text += fmt::format("  {}: instance;\n", instance);
    text += fmt::format("  {}: {};{}\n", instance, z120_statement(chart, event, instances), times[id++]);
  }
  return text + "endmsc;\n";
}

}  // namespace taut::write
