#include <fmt/format.h>

#include "ccsl/analyses.h"
#include "ccsl/scheduling.h"
#include "draw/findings.h"
#include "draw/waveforms.h"
#include "read/lc.h"
#include "run/actions.h"
#include "run/models.h"
#include "run/options.h"
#include "text/files.h"

namespace taut::run {
namespace {

class ClocksModel final : public Model {
 public:
  explicit ClocksModel(ccsl::Specification specification) : specification_(std::move(specification)) {}

  [[nodiscard]] std::vector<std::string> properties() const override {
    return {"deadlock-free", "periodic", "ltl FORMULA"};
  }
  [[nodiscard]] std::vector<std::string> usual_properties() const override { return {"deadlock-free", "periodic"}; }
  [[nodiscard]] std::vector<tcsp::Method> methods() const override { return {}; }
  [[nodiscard]] std::vector<Remark> warnings() const override { return specification_.warnings; }

  evidence::Answer check(std::string_view property, const explain::Settings& settings,
                         Control& control) const override {
    if (property == "deadlock-free") return ccsl::check_deadlock_free(specification_, settings.depth, control);
    if (property == "periodic") return ccsl::check_periodic(specification_, settings.depth, control);
    return ccsl::check_ltl(specification_, read::read_ltl(property.substr(property.find(' ') + 1), specification_),
                           settings.depth, control);
  }

  evidence::Answer act(const Job& job, write::Report& report) const override {
    const explain::Settings& settings = job.request.settings;
    if (job.request.action == Action::schedule) return schedule(job, report);
    if (job.request.action != Action::explore) return Model::act(job, report);
    report.counts = settings.steps ? ccsl::count_schedules(specification_, *settings.steps, job.control)
                                   : ccsl::count_states(specification_, settings.depth, job.control);
    return {};
  }

  [[nodiscard]] std::string picture(const write::Report& report, const draw::PictureOptions& options) const override {
    const draw::Findings findings(report, {.finding = options.finding});
    if (findings.chosen() == nullptr || options.as_dot)
      throw InputError({}, "there is no schedule to draw; `taut schedule` makes one");
    return draw::stacked_svg({findings.caption(), draw::waveform_picture(specification_.clocks, *findings.chosen())});
  }

 private:
  // Such as `maximal`, `lazy:a,b` or `lazy(a,b)`.
  [[nodiscard]] ccsl::Policy policy_named(std::string_view text) const {
    constexpr std::array<std::string_view, 5> kKinds{"random", "maximal", "minimal", "lazy", "active"};
    const std::size_t end = text.find_first_of(":(");
    const auto kind = std::ranges::find(kKinds, text::lower_case(text::trimmed(text.substr(0, end)))) - kKinds.begin();
    ccsl::Policy policy{static_cast<ccsl::Policy::Kind>(kind)};
    if (kind == std::ssize(kKinds) || (policy.kind >= ccsl::Policy::Kind::lazy) != (end != std::string_view::npos))
      throw InputError({}, "a policy is random, maximal, minimal, lazy:CLOCKS or active:CLOCKS");
    if (end == std::string_view::npos) return policy;
    if (text.ends_with(')')) text.remove_suffix(1);
    for (const std::string& name : names_listed(text.substr(end + 1)))
      policy.clocks.push_back(read::clock_named(name, specification_));
    return policy;
  }

  evidence::Answer schedule(const Job& job, write::Report& report) const {
    constexpr std::uint32_t kUsualLength = 20;
    const Request& request = job.request;
    std::vector<ccsl::Policy> policies;
    for (const std::string& text : request.policies) policies.push_back(policy_named(text));
    const std::uint32_t length = request.settings.steps.value_or(kUsualLength);
    const std::vector<ccsl::Step> steps =
        ccsl::make_schedule(specification_, length, policies, request.seed, job.control);
    const evidence::Evidence shown = ccsl::show_steps(specification_, steps, "", "");
    if (request.output)
      text::replace_file(*request.output, draw::stacked_svg({draw::waveform_picture(specification_.clocks, shown)}));
    if (request.dump) text::replace_file(*request.dump, write::waveform_dump(specification_.clocks, shown));
    report.counts["steps"] = std::to_string(steps.size());
    report.listing = [table = write::waveform_table(specification_.clocks, shown)](bool /*whole*/) { return table; };
    report.more_json = [shown](write::JsonWriter& json) { json.lists("steps", shown.steps); };
    if (steps.size() == length) return {};
    return evidence::Answer::with(Verdict::fails, {.kind = "deadlock", .message = "no step can follow this schedule"});
  }

  ccsl::Specification specification_;
};

}  // namespace

std::unique_ptr<Model> clocks_model(std::string_view text, const text::Defines& defines) {
  ccsl::Specification specification = read::read_lc(text);
  text::Constants(defines).add_warnings(specification.warnings);
  return std::make_unique<ClocksModel>(std::move(specification));
}

}  // namespace taut::run
