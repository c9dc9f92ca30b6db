#include "explain/network_requirements.h"
#include "read/tcsp.h"
#include "run/models.h"
#include "run/smtlib.h"
#include "write/smtlib.h"

namespace taut::run {
namespace {

class NetworkModel final : public Model {
 public:
  explicit NetworkModel(read::NetworkFile file) : file_(std::move(file)) {}

  [[nodiscard]] std::vector<std::string> properties() const override { return {"consistent", "requirements"}; }
  [[nodiscard]] std::vector<std::string> usual_properties() const override {
    return file_.problem.required.empty() ? std::vector<std::string>{"consistent"} : properties();
  }
  [[nodiscard]] std::vector<Remark> warnings() const override { return file_.warnings; }
  [[nodiscard]] std::optional<tcsp::Naming> sets() const override { return file_.naming(); }

  evidence::Answer check(std::string_view property, const explain::Settings& settings,
                         Control& control) const override {
    return property == "requirements" ? explain::check_requirements(file_.problem, file_.naming(), settings, control)
                                      : explain::check_problem(file_.problem, file_.naming(), settings, control);
  }
  evidence::Tightening tighten(const explain::Settings& settings, Control& control) const override {
    return explain::tighten_problem(file_.problem, file_.naming(), settings, control);
  }
  std::unique_ptr<explain::Observer> observer(const explain::Settings& /*settings*/, Control& control) const override {
    return explain::observe_specimen({file_.problem, file_.points}, control);
  }
  [[nodiscard]] std::string exported() const override {
    return "(set-logic QF_RDL)\n" + write::to_smtlib(file_.problem, file_.naming()) + "(check-sat)\n";
  }
  [[nodiscard]] std::string picture(const write::Report& report, const draw::PictureOptions& options) const override {
    return draw::draw_network(file_.problem, file_.naming(), report, options);
  }

 private:
  read::NetworkFile file_;
};

// Its commands are carried out while it is checked.
class ScriptModel final : public Model {
 public:
  ScriptModel(std::string_view text, const text::Defines& defines) : text_(text) {
    text::Constants(defines).add_warnings(warnings_);
  }

  [[nodiscard]] std::vector<std::string> properties() const override { return {"consistent"}; }
  [[nodiscard]] std::vector<Remark> warnings() const override { return warnings_; }

  evidence::Answer check(std::string_view /*property*/, const explain::Settings& settings,
                         Control& control) const override {
    return check_smtlib(text_, settings, control);
  }

 private:
  std::string_view text_;
  std::vector<Remark> warnings_;
};

}  // namespace

std::unique_ptr<Model> network_model(std::string_view text, const text::Defines& defines) {
  return std::make_unique<NetworkModel>(read::read_tcsp(text, defines));
}

std::unique_ptr<Model> script_model(std::string_view text, const text::Defines& defines) {
  return std::make_unique<ScriptModel>(text, defines);
}

}  // namespace taut::run
