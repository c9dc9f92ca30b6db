#include <fmt/format.h>

#include "automata/reachability.h"
#include "draw/automata.h"
#include "read/tck.h"
#include "run/actions.h"
#include "run/models.h"
#include "run/options.h"
#include "text/files.h"
#include "write/prefix.h"

namespace taut::run {
namespace {

class AutomataModel final : public Model {
 public:
  explicit AutomataModel(automata::System system) : system_(std::make_shared<automata::System>(std::move(system))) {}

  [[nodiscard]] std::vector<std::string> properties() const override { return {"error-free", "never LABELS"}; }
  [[nodiscard]] std::vector<std::string> usual_properties() const override { return {"error-free"}; }
  [[nodiscard]] std::vector<tcsp::Method> methods() const override {
    return {tcsp::Method::zones, tcsp::Method::unfolding};
  }
  [[nodiscard]] std::vector<Remark> warnings() const override { return system_->warnings; }

  evidence::Answer check(std::string_view property, const explain::Settings& settings,
                         Control& control) const override {
    std::uint64_t ignored = 0;
    if (property == "error-free") return automata::check_error_free(*system_, ignored, control);
    return automata::check_never(*system_, names_listed(property.substr(property.find(' '))), settings.method, control);
  }

  evidence::Answer act(const Job& job, write::Report& report) const override {
    if (job.request.action == Action::unfold) return unfold(job, report);
    if (job.request.action != Action::explore) return Model::act(job, report);
    std::uint64_t states = 0;
    const evidence::Answer answer = automata::check_error_free(*system_, states, job.control);
    if (answer.verdict == Verdict::fails) {
      const Remark& place = answer.evidence.front().places.front();
      throw InputError(place.position, "in a reachable step, " + place.text);
    }
    report.counts["states"] = std::to_string(states);
    return answer;
  }

  [[nodiscard]] std::string picture(const write::Report& report, const draw::PictureOptions& options) const override {
    return draw::draw_trace_or_graph(report, options, [&] { return draw::automata_graph(*system_); });
  }

 private:
  static std::vector<automata::TimedEvent> timed_events(const std::string& list, const automata::Prefix& prefix) {
    std::vector<automata::TimedEvent> events;
    for (const std::string& item : names_listed(list)) {
      const std::size_t sign = std::min(item.find('@'), item.size());
      if (!item.starts_with('e')) throw InputError({}, "--events takes a list such as e2@1.5,e3");
      events.push_back(
          {static_cast<std::uint32_t>(read_count(item.substr(1, sign - 1), 1, prefix.events.size() - 1)), {}});
      if (sign == item.size()) continue;
      const text::Quantity date = text::Constants::value_of(item.substr(sign + 1));
      if (date.has_unit || date.value < 0) throw InputError({}, "a date is a number from 0 on, without a unit");
      events.back().date = date.value;
    }
    return events;
  }

  evidence::Answer unfold(const Job& job, write::Report& report) const {
    constexpr std::size_t kListed = 40;
    if (!job.request.events.empty() && (job.request.output || !job.request.properties.empty()))
      throw InputError({}, "--events is a question of its own, and takes no property and no --output");
    const auto prefix = std::make_shared<automata::Prefix>(*system_, job.control);
    report.counts = {{"events", std::to_string(prefix->events.size() - 1)},
                     {"places", std::to_string(prefix->places.size())},
                     {"cuts", std::to_string(prefix->cuts.size())},
                     {"groups", std::to_string(prefix->groups)}};
    if (!job.request.events.empty())
      return extends_to_run(*system_, *prefix, timed_events(job.request.events, *prefix), job.control);
    prefix->find_representatives(job.control);
    report.listing = [system = system_, prefix](bool whole) {
      return write::prefix_text(*system, *prefix, whole ? SIZE_MAX / 2 : kListed);
    };
    report.more_json = [system = system_, prefix](write::JsonWriter& json) {
      json.object("prefix", [&] { write::write_prefix(json, *system, *prefix); });
    };
    if (job.request.output) {
      const draw::DotGraph dot = draw::prefix_graph(*system_, *prefix);
      const draw::PictureOptions options = draw::within_limits(job.request.picture, job.control);
      text::replace_file(*job.request.output, options.as_dot ? dot.source() : draw::stacked_svg({dot.panel(options)}));
    }
    return job.request.properties.empty() ? evidence::Answer() : do_check(job, report);
  }

  std::shared_ptr<const automata::System> system_;  // a report that lists the prefix keeps it alive
};

}  // namespace

std::unique_ptr<Model> automata_model(std::string_view text, const text::Defines& defines) {
  automata::System system = read::read_tck(text);
  text::Constants(defines).add_warnings(system.warnings);
  return std::make_unique<AutomataModel>(std::move(system));
}

}  // namespace taut::run
