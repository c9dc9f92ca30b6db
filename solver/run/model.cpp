#include "run/model.h"

#include <fmt/format.h>

#include "read/diagrams.h"
#include "read/z120.h"
#include "run/models.h"

namespace taut::run {
namespace {

struct Format {
  std::string_view suffix;
  std::unique_ptr<Model> (*read)(std::string_view text, const text::Defines& defines);
};

template <msg::Document (*kRead)(std::string_view, const text::Defines&)>
std::unique_ptr<Model> diagram(std::string_view text, const text::Defines& defines) {
  return diagram_model(kRead(text, defines));
}

msg::Document read_either_msc(std::string_view text, const text::Defines& defines) {
  return read::looks_like_mscgen(text) ? read::read_mscgen(text, defines) : read::read_z120(text, defines);
}

constexpr auto kFormats = std::to_array<Format>({
    {"mpr", diagram<read::read_z120>},
    {"z120", diagram<read::read_z120>},
    {"msc", diagram<read_either_msc>},
    {"mscgen", diagram<read::read_mscgen>},
    {"xu", diagram<read::read_mscgen>},
    {"puml", diagram<read::read_plantuml>},
    {"plantuml", diagram<read::read_plantuml>},
    {"pu", diagram<read::read_plantuml>},
    {"wsd", diagram<read::read_plantuml>},
    {"mmd", diagram<read::read_mermaid>},
    {"mermaid", diagram<read::read_mermaid>},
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
      std::ranges::find_if(kFormats, [&](const Format& format) { return text::same_letters(suffix, format.suffix); });
  return found == kFormats.end() ? nullptr : found;
}

[[noreturn]] void refuse_command(std::string_view what) {
  throw InputError({}, fmt::format("this kind of file {}", what));
}

}  // namespace

evidence::Answer Model::act(const Job& /*job*/, write::Report& /*report*/) const {
  refuse_command("does not take this command");
}

evidence::Tightening Model::tighten(const explain::Settings& /*settings*/, Control& /*control*/) const {
  refuse_command("has no intervals to tighten");
}

std::unique_ptr<explain::Observer> Model::observer(const explain::Settings& /*settings*/, Control& /*control*/) const {
  refuse_command("has no intervals to explain");
}

std::string Model::exported() const { refuse_command("cannot be exported; networks and basic charts can"); }

std::string Model::picture(const write::Report& /*report*/, const draw::PictureOptions& /*options*/) const {
  refuse_command("has no picture");
}

bool has_known_format(const std::filesystem::path& name) { return find_format(name, {}) != nullptr; }

std::unique_ptr<Model> read_model(const std::filesystem::path& name, std::string_view text, std::string_view format,
                                  const text::Defines& defines) {
  if (const Format* known = find_format(name, format)) return known->read(text, defines);
  std::string suffixes;
  for (const Format& known : kFormats) suffixes += fmt::format("{}{}", suffixes.empty() ? "" : ", ", known.suffix);
  throw InputError({}, format.empty()
                           ? fmt::format("the file's suffix is none of {}; give its format with --format", suffixes)
                           : "the format is none of " + suffixes);
}

}  // namespace taut::run
