// An SMT-LIB script, whose commands are carried out while it is checked.
#include "run/checking.h"
#include "run/smtlib.h"
#include "write/scripts.h"

namespace taut::run {
namespace {

constexpr auto kScriptProperties = std::to_array<Property<Model, evidence::ScriptAnswer>>({
    {"consistent",
     [](Model& /*model*/, const Job& job, std::string_view /*argument*/) {
       return check_smtlib(job.text, job.request.timing, job.control);
     },
     kAlways},
});

class ScriptModel final : public Model {
 public:
  explicit ScriptModel(const text::Defines& defines) { text::Constants(defines).add_warnings(warnings_); }

  [[nodiscard]] std::vector<Remark> warnings() const override { return warnings_; }
  void check(const Job& job, write::Report& report) override {
    check_properties(kScriptProperties, *this, job, report,
                     [](const evidence::OfScript& own) { return write::describe(own); });
  }
  void optimise(const Job& job, write::Report& report) override { optimise_smtlib(job, report); }

 private:
  std::vector<Remark> warnings_;
};

}  // namespace

Menu script_menu() { return {names_in(kScriptProperties)}; }

std::unique_ptr<Model> script_model(text::Input /*input*/, const text::Defines& defines) {
  return std::make_unique<ScriptModel>(defines);
}

}  // namespace taut::run
