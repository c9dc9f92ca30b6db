// Networks of differences.
#include "draw/networks.h"
#include "explain/network_requirements.h"
#include "read/tcsp.h"
#include "run/timed_model.h"
#include "write/smtlib.h"

namespace taut::run {
namespace {

class NetworkModel final : public TimedModel {
 public:
  explicit NetworkModel(read::NetworkFile read)
      : file(std::move(read)), names_(file.written, file.bounds, file.points) {}

  [[nodiscard]] std::vector<Remark> warnings() const override { return file.warnings; }
  [[nodiscard]] const std::vector<Written>& written() const override { return file.written; }
  [[nodiscard]] const Bounds& bounds() const override { return file.bounds; }
  write::Names& names() override { return names_; }

  [[nodiscard]] std::vector<std::string> usual_properties() const override;
  [[nodiscard]] bool has_property(std::string_view name) const override;
  evidence::TimedAnswer ask(std::string_view property, const Job& job) override;

  void export_smtlib(const Job& /*job*/, write::Report& report) override {
    report.exported = write::smtlib_script(std::array{write::to_smtlib(file.problem, points(), names_)});
  }

  [[nodiscard]] explain::Source source() const {
    return {file.written, file.bounds, [this] { return points(); }};
  }

  const read::NetworkFile file;

 private:
  [[nodiscard]] explain::ShownPoints points() const {
    explain::ShownPoints shown;
    for (const tcsp::NamedPoint& named : file.points) shown.emplace_back(named.point, evidence::Point{named.point});
    return shown;
  }

  evidence::Tightening find_values(const Job& job) override {
    return explain::tighten_problem(file.problem, source(), options_of(job), job.control);
  }
  explain::FindRun find_runs(const Job& job) override {
    return explain::find_in({file.problem, points()}, job.control);
  }
  std::string picture(const draw::Findings& findings, const draw::Marks& marks,
                      const draw::PictureOptions& options) override {
    const draw::DotGraph dot = draw::network_picture(file.problem, file.points, file.written, marks, options.to_scale);
    return options.as_dot ? dot.source() : draw::stacked_svg({findings.caption(), dot.panel(options)});
  }

  write::Names names_;
};

template <auto kCheck>
evidence::TimedAnswer of_network(NetworkModel& model, const Job& job, std::string_view /*argument*/) {
  return kCheck(model.file.problem, model.source(), TimedModel::options_of(job), job.control);
}

constexpr auto kNetworkProperties = std::to_array<Property<NetworkModel, evidence::TimedAnswer>>({
    {"consistent", of_network<explain::check_problem>, kAlways},
    {"requirements", of_network<explain::check_requirements>,
     [](const NetworkModel& model) { return !model.file.problem.required.empty(); }},
});

std::vector<std::string> NetworkModel::usual_properties() const { return usual_in(kNetworkProperties, *this); }

bool NetworkModel::has_property(std::string_view name) const {
  return std::ranges::count(names_in(kNetworkProperties), name) > 0;
}

evidence::TimedAnswer NetworkModel::ask(std::string_view property, const Job& job) {
  return ask_of(kNetworkProperties, *this, job, property);
}

}  // namespace

Menu network_menu() { return {names_in(kNetworkProperties), TimedModel::methods()}; }

std::unique_ptr<Model> network_model(std::string_view text, const text::Defines& defines) {
  return std::make_unique<NetworkModel>(read::read_tcsp(text, defines));
}

}  // namespace taut::run
