#include "machines/checks.h"
#include "read/fsm.h"
#include "run/actions.h"
#include "run/models.h"

namespace taut::run {
namespace {

class MachinesModel final : public Model {
 public:
  explicit MachinesModel(machines::System system) : system_(std::move(system)) {}

  [[nodiscard]] std::vector<std::string> properties() const override {
    return {machines::kProperties.begin(), machines::kProperties.end()};
  }
  // An ambiguity is no error, and without marks every cycle is a livelock.
  [[nodiscard]] std::vector<std::string> usual_properties() const override {
    std::vector<std::string> names = properties();
    std::erase(names, "unambiguous");
    if (std::ranges::none_of(system_.edges, &machines::Edge::is_progress)) std::erase(names, "livelock-free");
    return names;
  }
  [[nodiscard]] std::vector<tcsp::Method> methods() const override { return {}; }
  [[nodiscard]] std::vector<Remark> warnings() const override { return system_.warnings; }

  evidence::Answer check(std::string_view property, const explain::Settings& settings,
                         Control& control) const override {
    return checker(settings, control).check(property);
  }

  evidence::Answer act(const Job& job, write::Report& report) const override {
    if (job.request.action != Action::explore) return Model::act(job, report);
    return checker(job.request.settings, job.control).explore(report.counts);
  }

  [[nodiscard]] std::string picture(const write::Report& report, const draw::PictureOptions& options) const override {
    return draw::draw_trace_or_graph(report, options, [&] { return reachability_graph(options); });
  }

 private:
  machines::Checker& checker(const explain::Settings& settings, Control& control) const {
    if (!checker_) checker_.emplace(system_, settings.capacity, control);
    return *checker_;
  }

  // States with a deadlock or an unspecified reception, or that are stuck, are marked.
  [[nodiscard]] draw::DotGraph reachability_graph(const draw::PictureOptions& options) const {
    const std::size_t most = options.as_dot ? 100'000 : 500;
    machines::Reachability& found = checker_.value().reachability();
    found.search([&] { return found.states().size() > most; });
    if (found.states().size() > most) throw InputError({}, "a picture takes at most 500 states, and --dot 100000");
    const machines::Space& space = found.space();
    std::vector<explore::StateWord> next(space.width());
    draw::DotGraph dot;
    for (const explore::StateId id : found.states().all()) {
      const explore::StateWord* state = found.states()[id];
      const unsigned flaws = space.expand(state, next.data(), [](machines::Space::Step /*step*/) {});
      dot.node(id, space.state_text(state),
               (flaws & ~(1U << machines::kOverflow)) != 0 ? draw::Ink::fault : draw::Ink::plain,
               std::ranges::equal(space.initial(), std::span(state, space.width())) ? "peripheries=2" : "");
      for (const auto [step, to] : found.arcs_from(id)) dot.arc(id, to, space.step_text(step, state));
    }
    return dot;
  }

  machines::System system_;
  mutable std::optional<machines::Checker> checker_;
};

}  // namespace

std::unique_ptr<Model> machines_model(std::string_view text, const text::Defines& defines) {
  machines::System system = read::read_fsm(text);
  text::Constants(defines).add_warnings(system.warnings);
  return std::make_unique<MachinesModel>(std::move(system));
}

}  // namespace taut::run
