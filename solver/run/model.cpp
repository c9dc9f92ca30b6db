#include "run/model.h"

#include <fmt/format.h>

#include "formats/diagrams.h"
#include "formats/z120.h"
#include "run/models.h"

namespace taut {
namespace {

struct Format {
  std::string_view suffix;
  std::unique_ptr<Model> (*read)(std::string_view text, const Defines& defines);
};

template <Document (*kRead)(std::string_view, const Defines&)>
std::unique_ptr<Model> diagram(std::string_view text, const Defines& defines) {
  return diagram_model(kRead(text, defines));
}

Document read_either_msc(std::string_view text, const Defines& defines) {
  return looks_like_mscgen(text) ? read_mscgen(text, defines) : read_z120(text, defines);
}

constexpr auto kFormats = std::to_array<Format>({
    {"mpr", diagram<read_z120>},
    {"z120", diagram<read_z120>},
    {"msc", diagram<read_either_msc>},
    {"mscgen", diagram<read_mscgen>},
    {"xu", diagram<read_mscgen>},
    {"puml", diagram<read_plantuml>},
    {"plantuml", diagram<read_plantuml>},
    {"pu", diagram<read_plantuml>},
    {"wsd", diagram<read_plantuml>},
    {"mmd", diagram<read_mermaid>},
    {"mermaid", diagram<read_mermaid>},
    {"tcsp", network_model},
    {"smt2", script_model},
    {"tck", automata_model},
    {"fsm", machines_model},
    {"lc", clocks_model},
    {"csp", processes_model},
});

const Format* find_format(const std::filesystem::path& name, std::string_view chosen) {
  std::string suffix = chosen.empty() ? name.extension().string() : std::string(chosen);
  if (suffix.starts_with('.')) suffix.erase(0, 1);
  const auto* found =
      std::ranges::find_if(kFormats, [&](const Format& format) { return same_letters(suffix, format.suffix); });
  return found == kFormats.end() ? nullptr : found;
}

[[noreturn]] void refuse_command(std::string_view what) {
  throw InputError({}, fmt::format("this kind of file {}", what));
}

}  // namespace

Answer Model::act(const Job& /*job*/, Report& /*report*/) const { refuse_command("does not take this command"); }

Tightening Model::tighten(const Settings& /*settings*/, Control& /*control*/) const {
  refuse_command("has no intervals to tighten");
}

std::unique_ptr<Observer> Model::observer(const Settings& /*settings*/, Control& /*control*/) const {
  refuse_command("has no intervals to explain");
}

std::string Model::exported() const { refuse_command("cannot be exported; networks and basic charts can"); }

std::string Model::picture(const Report& /*report*/, const PictureOptions& /*options*/) const {
  refuse_command("has no picture");
}

bool has_known_format(const std::filesystem::path& name) { return find_format(name, {}) != nullptr; }

std::unique_ptr<Model> read_model(const std::filesystem::path& name, std::string_view text, std::string_view format,
                                  const Defines& defines) {
  if (const Format* known = find_format(name, format)) return known->read(text, defines);
  std::string suffixes;
  for (const Format& known : kFormats) suffixes += fmt::format("{}{}", suffixes.empty() ? "" : ", ", known.suffix);
  throw InputError({}, format.empty()
                           ? fmt::format("the file's suffix is none of {}; give its format with --format", suffixes)
                           : "the format is none of " + suffixes);
}

}  // namespace taut
