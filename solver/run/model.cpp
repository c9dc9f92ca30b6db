#include "run/model.h"

#include "formats/scanner.h"
#include "formats/tcsp.h"
#include "formats/z120.h"
#include "msg/questions.h"

namespace taut {
namespace {

class NetworkModel final : public Model {
 public:
  explicit NetworkModel(std::string_view text) : file_(read_tcsp(text)) {}

  [[nodiscard]] std::vector<Remark> warnings() const override { return file_.warnings; }
  [[nodiscard]] const std::vector<Written>& written() const override { return file_.written; }
  [[nodiscard]] const Bounds& bounds() const override { return file_.bounds; }

  Answer check(std::string_view /*property*/, const Settings& settings, Control& control) const override {
    return check_problem(file_.problem, file_.naming(), settings, control);
  }
  Tightening tighten(const Settings& settings, Control& control) const override {
    return tighten_problem(file_.problem, file_.naming(), settings, control);
  }

 private:
  NetworkFile file_;
};

class DiagramModel final : public Model {
 public:
  explicit DiagramModel(std::string_view text) : specification_(read_z120(text)) {}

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

 private:
  Specification specification_;
};

}  // namespace

std::unique_ptr<Model> read_model(std::string_view text, std::string_view format) {
  if (same_letters(format, "tcsp")) return std::make_unique<NetworkModel>(text);
  for (const std::string_view known : {"mpr", "msc", "z120"}) {
    if (same_letters(format, known)) return std::make_unique<DiagramModel>(text);
  }
  throw InputError({}, "the file's name does not end in .mpr, .msc, .z120 or .tcsp; give its format with --format");
}

}  // namespace taut
