#include "formats/smtlib.h"
#include "formats/tcsp.h"
#include "requirements/networks.h"
#include "run/models.h"

namespace taut {
namespace {

class NetworkModel final : public Model {
 public:
  explicit NetworkModel(NetworkFile file) : file_(std::move(file)) {}

  [[nodiscard]] std::vector<std::string> properties() const override { return {"consistent", "requirements"}; }
  [[nodiscard]] std::vector<std::string> usual_properties() const override {
    return file_.problem.required.empty() ? std::vector<std::string>{"consistent"} : properties();
  }
  [[nodiscard]] std::vector<Remark> warnings() const override { return file_.warnings; }
  [[nodiscard]] std::optional<Naming> sets() const override { return file_.naming(); }

  Answer check(std::string_view property, const Settings& settings, Control& control) const override {
    return property == "requirements" ? check_requirements(file_.problem, file_.naming(), settings, control)
                                      : check_problem(file_.problem, file_.naming(), settings, control);
  }
  Tightening tighten(const Settings& settings, Control& control) const override {
    return tighten_problem(file_.problem, file_.naming(), settings, control);
  }
  std::unique_ptr<Observer> observer(const Settings& /*settings*/, Control& control) const override {
    return observe_specimen({file_.problem, file_.points}, control);
  }
  [[nodiscard]] std::string exported() const override {
    return "(set-logic QF_RDL)\n" + to_smtlib(file_.problem, file_.naming()) + "(check-sat)\n";
  }
  [[nodiscard]] std::string picture(const Report& report, const PictureOptions& options) const override {
    return draw_network(file_.problem, file_.naming(), report, options);
  }

 private:
  NetworkFile file_;
};

// Its commands are carried out while it is checked.
class ScriptModel final : public Model {
 public:
  ScriptModel(std::string_view text, const Defines& defines) : text_(text) {
    Constants(defines).add_warnings(warnings_);
  }

  [[nodiscard]] std::vector<std::string> properties() const override { return {"consistent"}; }
  [[nodiscard]] std::vector<Remark> warnings() const override { return warnings_; }

  Answer check(std::string_view /*property*/, const Settings& settings, Control& control) const override {
    return check_smtlib(text_, settings, control);
  }

 private:
  std::string_view text_;
  std::vector<Remark> warnings_;
};

}  // namespace

std::unique_ptr<Model> network_model(std::string_view text, const Defines& defines) {
  return std::make_unique<NetworkModel>(read_tcsp(text, defines));
}

std::unique_ptr<Model> script_model(std::string_view text, const Defines& defines) {
  return std::make_unique<ScriptModel>(text, defines);
}

}  // namespace taut
