#include "formats/fsm.h"
#include "formats/smtlib.h"
#include "machines/projection.h"
#include "msg/causal_values.h"
#include "msg/observing.h"
#include "msg/questions.h"
#include "msg/untimed.h"
#include "requirements/charts.h"
#include "run/actions.h"
#include "run/models.h"

namespace taut {
namespace {

constexpr auto kUntimed = std::to_array<std::pair<std::string_view, UntimedCheck>>({
    {"acyclic", check_acyclic},
    {"fifo", check_fifo},
    {"deadlock-free", check_deadlock_free},
    {"livelock-free", check_livelock_free},
    {"local-choice", check_local_choice},
    {"bounded", check_bounded},
});

class DiagramModel final : public Model {
 public:
  explicit DiagramModel(Document document) : specification_(std::move(document)) {}

  [[nodiscard]] std::vector<std::string> properties() const override {
    std::vector<std::string> names{"proper", "consistent", "weakly-consistent", "requirements", "race-free"};
    for (const auto& [name, check] : kUntimed) names.emplace_back(name);
    names.emplace_back("realizable");
    return names;
  }
  [[nodiscard]] std::vector<std::string> usual_properties() const override {
    std::vector<std::string> names{"proper", "consistent"};
    if (has_something_to_judge(specification_, Control({.threads = 1}))) names.emplace_back("requirements");
    return names;
  }
  [[nodiscard]] std::vector<Remark> warnings() const override { return specification_.document().warnings; }
  [[nodiscard]] std::map<std::string, std::string> counts() const override {
    const std::optional<std::uint64_t> arrows = specification_.document().arrows;
    if (!arrows) return {};
    return {{"messages", std::to_string(*arrows)}};
  }
  [[nodiscard]] std::optional<Naming> sets() const override {
    return Naming{specification_.declarations().written, specification_.bounds(), {}};
  }

  Answer check(std::string_view property, const Settings& settings, Control& control) const override {
    if (property == "proper") return check_proper(specification_, control);
    if (property == "consistent") return check_consistent(specification_, settings, control);
    if (property == "weakly-consistent") return check_weakly_consistent(specification_, settings, control);
    if (property == "requirements") return check_requirements(specification_, settings, control);
    if (property == "race-free") return check_race_free(specification_, settings, control);
    for (const auto& [name, check] : kUntimed) {
      if (property == name) return check_untimed(specification_, std::array{check}, control);
    }
    return check_untimed(specification_, std::array{check_bounded, check_local_choice}, control);
  }
  Tightening tighten(const Settings& settings, Control& control) const override {
    return tighten_diagrams(specification_, settings, control);
  }
  std::optional<std::vector<IntervalSet>> causal_values(const Settings& settings, Control& control) const override {
    return find_causal_values(specification_, settings, control);
  }
  std::unique_ptr<Observer> observer(const Settings& settings, Control& control) const override {
    return observe_diagrams(specification_, settings, control);
  }
  Answer act(const Job& job, Report& report) const override {
    if (job.request.action != Action::project) return Model::act(job, report);
    const Document& document = specification_.document();
    if (document.roots.size() != 1) throw InputError({}, "only a file with one root can be projected");
    Answer answer = check("realizable", job.request.settings, job.control);
    if (answer.verdict != Verdict::holds) {
      report.properties.push_back({"realizable", answer});
      return {answer.verdict, answer.reason};
    }
    report.exported = to_fsm(machines::project(
        FlatGraph(specification_.interleaved(), document.roots.front(), FlatGraph::Reading::untimed, job.control),
        job.control));
    if (report.exported.empty()) throw InputError({}, "the file has no event");
    return answer;
  }
  [[nodiscard]] std::string picture(const Report& report, const PictureOptions& options) const override {
    return draw_diagrams(specification_, report, options);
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

}  // namespace

std::unique_ptr<Model> diagram_model(Document document) { return std::make_unique<DiagramModel>(std::move(document)); }

}  // namespace taut
