#include "machines/projection.h"
#include "msg/timed/causal_values.h"
#include "msg/timed/observing.h"
#include "msg/timed/questions.h"
#include "msg/untimed/proper.h"
#include "msg/untimed/untimed.h"
#include "requirements/charts.h"
#include "run/actions.h"
#include "run/models.h"
#include "write/fsm.h"
#include "write/smtlib.h"

namespace taut::run {
namespace {

constexpr auto kUntimed = std::to_array<std::pair<std::string_view, msg::UntimedCheck>>({
    {"acyclic", msg::check_acyclic},
    {"fifo", msg::check_fifo},
    {"deadlock-free", msg::check_deadlock_free},
    {"livelock-free", msg::check_livelock_free},
    {"local-choice", msg::check_local_choice},
    {"bounded", msg::check_bounded},
});

class DiagramModel final : public Model {
 public:
  explicit DiagramModel(msg::Document document) : specification_(std::move(document)) {}

  [[nodiscard]] std::vector<std::string> properties() const override {
    std::vector<std::string> names{"proper", "consistent", "weakly-consistent", "requirements", "race-free"};
    for (const auto& [name, check] : kUntimed) names.emplace_back(name);
    names.emplace_back("realizable");
    return names;
  }
  [[nodiscard]] std::vector<std::string> usual_properties() const override {
    std::vector<std::string> names{"proper", "consistent"};
    if (requirements::has_something_to_judge(specification_, Control({.threads = 1})))
      names.emplace_back("requirements");
    return names;
  }
  [[nodiscard]] std::vector<Remark> warnings() const override { return specification_.document().warnings; }
  [[nodiscard]] std::map<std::string, std::string> counts() const override {
    const std::optional<std::uint64_t> arrows = specification_.document().arrows;
    if (!arrows) return {};
    return {{"messages", std::to_string(*arrows)}};
  }
  [[nodiscard]] std::optional<tcsp::Naming> sets() const override {
    return tcsp::Naming{specification_.declarations().written, specification_.bounds(), {}};
  }

  evidence::Answer check(std::string_view property, const explain::Settings& settings,
                         Control& control) const override {
    if (property == "proper") return msg::check_proper(specification_, control);
    if (property == "consistent") return msg::check_consistent(specification_, settings, control);
    if (property == "weakly-consistent") return msg::check_weakly_consistent(specification_, settings, control);
    if (property == "requirements") return requirements::check_requirements(specification_, settings, control);
    if (property == "race-free") return msg::check_race_free(specification_, settings, control);
    for (const auto& [name, check] : kUntimed) {
      if (property == name) return msg::check_untimed(specification_, std::array{check}, control);
    }
    return msg::check_untimed(specification_, std::array{msg::check_bounded, msg::check_local_choice}, control);
  }
  evidence::Tightening tighten(const explain::Settings& settings, Control& control) const override {
    return msg::tighten_diagrams(specification_, settings, control);
  }
  std::optional<std::vector<IntervalSet>> causal_values(const explain::Settings& settings,
                                                        Control& control) const override {
    return msg::find_causal_values(specification_, settings, control);
  }
  std::unique_ptr<explain::Observer> observer(const explain::Settings& settings, Control& control) const override {
    return msg::observe_diagrams(specification_, settings, control);
  }
  evidence::Answer act(const Job& job, write::Report& report) const override {
    if (job.request.action != Action::project) return Model::act(job, report);
    const msg::Document& document = specification_.document();
    if (document.roots.size() != 1) throw InputError({}, "only a file with one root can be projected");
    evidence::Answer answer = check("realizable", job.request.settings, job.control);
    if (answer.verdict != Verdict::holds) {
      report.properties.push_back({"realizable", answer});
      return {answer.verdict, answer.reason};
    }
    report.exported =
        write::to_fsm(machines::project(msg::FlatGraph(specification_.interleaved(), document.roots.front(),
                                                       msg::FlatGraph::Reading::untimed, job.control),
                                        job.control));
    if (report.exported.empty()) throw InputError({}, "the file has no event");
    return answer;
  }
  [[nodiscard]] std::string picture(const write::Report& report, const draw::PictureOptions& options) const override {
    return draw::draw_diagrams(specification_, report, options);
  }
  [[nodiscard]] std::string exported() const override {
    const std::vector<msg::DiagramId>& roots = specification_.document().roots;
    const msc::Rules rules = specification_.rules();
    std::string text = "(set-logic QF_RDL)\n";
    for (const msg::DiagramId root : roots) {
      const msc::OrderedChart* chart = specification_.chart(root);
      if (chart == nullptr) {
        throw InputError(
            specification_.document().diagrams[root].position,
            "only networks and basic charts can be exported, and this has alternatives, loops or references");
      }
      msc::Timing timing(rules);
      timing.add(*chart, chart->visual());
      const std::string own = write::to_smtlib(timing.problem, timing.naming()) + "(check-sat)\n";
      text += roots.size() == 1 ? own : "(push 1)\n" + own + "(pop 1)\n";
    }
    return text;
  }

 private:
  msg::Specification specification_;
};

}  // namespace

std::unique_ptr<Model> diagram_model(msg::Document document) {
  return std::make_unique<DiagramModel>(std::move(document));
}

}  // namespace taut::run
