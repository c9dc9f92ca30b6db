#include <fmt/format.h>

#include "automata/reachability.h"
#include "formats/files.h"
#include "formats/prefix.h"
#include "formats/tck.h"
#include "run/actions.h"
#include "run/models.h"
#include "run/options.h"

namespace taut {
namespace {

class AutomataModel final : public Model {
 public:
  explicit AutomataModel(automata::System system) : system_(std::make_shared<automata::System>(std::move(system))) {}

  [[nodiscard]] std::vector<std::string> properties() const override { return {"error-free", "never LABELS"}; }
  [[nodiscard]] std::vector<std::string> usual_properties() const override { return {"error-free"}; }
  [[nodiscard]] std::vector<Method> methods() const override { return {Method::zones, Method::unfolding}; }
  [[nodiscard]] std::vector<Remark> warnings() const override { return system_->warnings; }

  Answer check(std::string_view property, const Settings& settings, Control& control) const override {
    std::uint64_t ignored = 0;
    if (property == "error-free") return automata::check_error_free(*system_, ignored, control);
    return automata::check_never(*system_, names_listed(property.substr(property.find(' '))), settings.method, control);
  }

  Answer act(const Job& job, Report& report) const override {
    if (job.request.action == Action::unfold) return unfold(job, report);
    if (job.request.action != Action::explore) return Model::act(job, report);
    std::uint64_t states = 0;
    const Answer answer = automata::check_error_free(*system_, states, job.control);
    if (answer.verdict == Verdict::fails) {
      const Remark& place = answer.evidence.front().places.front();
      throw InputError(place.position, "in a reachable step, " + place.text);
    }
    report.counts["states"] = std::to_string(states);
    return answer;
  }

  [[nodiscard]] std::string picture(const Report& report, const PictureOptions& options) const override {
    return draw_trace_or_graph(report, options, [&] { return automata_graph(*system_); });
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
      const Quantity date = Constants::value_of(item.substr(sign + 1));
      if (date.has_unit || date.value < 0) throw InputError({}, "a date is a number from 0 on, without a unit");
      events.back().date = date.value;
    }
    return events;
  }

  Answer unfold(const Job& job, Report& report) const {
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
      return prefix_text(*system, *prefix, whole ? SIZE_MAX / 2 : kListed);
    };
    report.more_json = [system = system_, prefix](JsonWriter& json) {
      json.object("prefix", [&] { write_prefix(json, *system, *prefix); });
    };
    if (job.request.output) {
      const DotGraph dot = prefix_graph(*system_, *prefix);
      const PictureOptions options = within_limits(job.request.picture, job.control);
      replace_file(*job.request.output, options.as_dot ? dot.source() : stacked_svg({dot.panel(options)}));
    }
    return job.request.properties.empty() ? Answer() : do_check(job, report);
  }

  std::shared_ptr<const automata::System> system_;  // a report that lists the prefix keeps it alive
};

}  // namespace

std::unique_ptr<Model> automata_model(std::string_view text, const Defines& defines) {
  automata::System system = read_tck(text);
  Constants(defines).add_warnings(system.warnings);
  return std::make_unique<AutomataModel>(std::move(system));
}

}  // namespace taut
