// An SMT-LIB script, whose commands are carried out while it is checked.
#include "run/checking.h"
#include "run/proving.h"
#include "run/smtlib.h"
#include "write/scripts.h"

namespace taut::run {
namespace {

constexpr auto kScriptProperties = std::to_array<Property<Model, evidence::ScriptAnswer>>({
    {"consistent",
     [](Model& /*model*/, const Job& job, std::string_view /*argument*/) {
       const auto ask = [](const Job& own) { return check_smtlib(own.text, own.request.timing, own.control); };
       return ask_with_proof(job, claims::Claim::consistent, ask, std::mem_fn(&evidence::ScriptAnswer::verdict));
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
