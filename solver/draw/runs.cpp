#include "draw/runs.h"

#include "base/assert.h"
#include "draw/charts.h"

namespace taut::draw {
namespace {

std::vector<Time> absolute_times_in(const msg::Document& run) {
  const auto& chart = std::get<msc::Chart>(run.diagrams.front().body);
  TAUT_ASSERT(chart.constraints.size() == chart.events.size());
  std::vector<Time> times(chart.events.size());
  for (const msc::Chart::Constraint& constraint : chart.constraints)
    times[constraint.event] = run.declarations.written[constraint.written].given.hull().low.value();
  return times;
}

}  // namespace

std::string draw_run_or_graph(const Findings& findings, std::optional<msg::Document> run, const PictureOptions& options,
                              const std::function<DotGraph()>& graph) {
  if (options.as_dot) return graph().source();
  if (options.as_graph || !run) return stacked_svg({findings.caption(), graph().panel(options)});
  const std::vector<Time> times = options.to_scale ? absolute_times_in(*run) : std::vector<Time>();
  return stacked_svg({findings.caption(), draw_chart(std::move(*run), times)});
}

}  // namespace taut::draw
