#include "run/model.h"

#include "formats/scanner.h"
#include "formats/smtlib.h"
#include "formats/tcsp.h"
#include "formats/z120.h"
#include "msg/questions.h"

namespace taut {
namespace {

class NetworkModel final : public Model {
 public:
  NetworkModel(std::string_view text, const Defines& defines) : file_(read_tcsp(text, defines)) {}

  [[nodiscard]] std::vector<Remark> warnings() const override { return file_.warnings; }
  [[nodiscard]] const std::vector<Written>& written() const override { return file_.written; }
  [[nodiscard]] const Bounds& bounds() const override { return file_.bounds; }

  Answer check(std::string_view /*property*/, const Settings& settings, Control& control) const override {
    return check_problem(file_.problem, file_.naming(), settings, control);
  }
  Tightening tighten(const Settings& settings, Control& control) const override {
    return tighten_problem(file_.problem, file_.naming(), settings, control);
  }
  [[nodiscard]] std::string exported() const override {
    return "(set-logic QF_RDL)\n" + to_smtlib(file_.problem, file_.naming()) + "(check-sat)\n";
  }

 private:
  NetworkFile file_;
};

class DiagramModel final : public Model {
 public:
  DiagramModel(std::string_view text, const Defines& defines) : specification_(read_z120(text, defines)) {}

  [[nodiscard]] std::vector<std::string> properties() const override {
    return {"proper", "consistent", "weakly-consistent", "race-free"};
  }
  [[nodiscard]] std::vector<std::string> usual_properties() const override { return {"proper", "consistent"}; }
  [[nodiscard]] std::vector<Remark> warnings() const override { return specification_.document().warnings; }
  [[nodiscard]] const std::vector<Written>& written() const override { return specification_.declarations().written; }
  [[nodiscard]] const Bounds& bounds() const override { return specification_.bounds(); }

  Answer check(std::string_view property, const Settings& settings, Control& control) const override {
    if (property == "proper") return check_proper(specification_, control);
    if (property == "consistent") return check_consistent(specification_, settings, control);
    if (property == "weakly-consistent") return check_weakly_consistent(specification_, settings, control);
    return check_race_free(specification_, settings, control);
  }
  Tightening tighten(const Settings& settings, Control& control) const override {
    return tighten_diagrams(specification_, settings, control);
  }
  [[nodiscard]] std::string exported() const override {
    const std::vector<DiagramId>& roots = specification_.document().roots;
    const Rules rules = specification_.rules();
    std::string text = "(set-logic QF_RDL)\n";
    for (const DiagramId root : roots) {
      const OrderedChart* chart = specification_.chart(root);
      if (chart == nullptr) {
        throw InputError(
            specification_.document().diagrams[root].position,
            "only networks and basic charts can be exported, and this has alternatives, loops or references");
      }
      Timing timing(rules);
      timing.add(*chart, chart->visual());
      const std::string own = to_smtlib(timing.problem, timing.naming()) + "(check-sat)\n";
      text += roots.size() == 1 ? own : "(push 1)\n" + own + "(pop 1)\n";
    }
    return text;
  }

 private:
  Specification specification_;
};

// Its commands are carried out while it is checked.
class ScriptModel final : public Model {
 public:
  ScriptModel(std::string_view text, const Defines& defines) : text_(text) {
    Constants(defines).add_warnings(warnings_);
  }

  [[nodiscard]] std::vector<Remark> warnings() const override { return warnings_; }
  [[nodiscard]] const std::vector<Written>& written() const override { return written_; }
  [[nodiscard]] const Bounds& bounds() const override { return bounds_; }

  Answer check(std::string_view /*property*/, const Settings& settings, Control& control) const override {
    return check_smtlib(text_, settings, control);
  }
  Tightening tighten(const Settings& /*settings*/, Control& /*control*/) const override {
    throw InputError({}, "SMT-LIB has no intervals to tighten; use `check` or `smt`");
  }
  [[nodiscard]] std::string exported() const override { throw InputError({}, "the file is SMT-LIB already"); }

 private:
  std::string_view text_;
  std::vector<Remark> warnings_;
  std::vector<Written> written_;
  Bounds bounds_{written_};
};

struct Format {
  std::string_view suffix;
  std::unique_ptr<Model> (*read)(std::string_view text, const Defines& defines);
};

template <class Kind>
std::unique_ptr<Model> read_as(std::string_view text, const Defines& defines) {
  return std::make_unique<Kind>(text, defines);
}

const Format* find_format(const std::filesystem::path& name, std::string_view chosen) {
  static constexpr std::array<Format, 5> kFormats{{{"tcsp", read_as<NetworkModel>},
                                                   {"mpr", read_as<DiagramModel>},
                                                   {"msc", read_as<DiagramModel>},
                                                   {"z120", read_as<DiagramModel>},
                                                   {"smt2", read_as<ScriptModel>}}};
  std::string suffix = chosen.empty() ? name.extension().string() : std::string(chosen);
  if (suffix.starts_with('.')) suffix.erase(0, 1);
  const auto* found =
      std::ranges::find_if(kFormats, [&](const Format& format) { return same_letters(suffix, format.suffix); });
  return found == kFormats.end() ? nullptr : found;
}

}  // namespace

bool has_known_format(const std::filesystem::path& name) { return find_format(name, {}) != nullptr; }

std::unique_ptr<Model> read_model(const std::filesystem::path& name, std::string_view text, std::string_view format,
                                  const Defines& defines) {
  if (const Format* known = find_format(name, format)) return known->read(text, defines);
  throw InputError(
      {}, format.empty()
              ? "the file's name does not end in .mpr, .msc, .z120, .tcsp or .smt2; give its format with --format"
              : "the format is none of mpr, msc, z120, tcsp and smt2");
}

}  // namespace taut
