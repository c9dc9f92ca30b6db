// `taut explain`: what `check` finds, beside the source lines, and why each set is tightened as it is.
#include <fmt/format.h>

#include "run/timed_model.h"
#include "text/cursor.h"

namespace taut::run {
namespace {

constexpr std::size_t kMostExplainedUnasked = 20;

void add_sources(std::string_view text, write::Answer& answer) {
  constexpr std::size_t kLongestSource = 160;
  const std::vector<text::Cursor> lines = text::Cursor::whole(text).lines();
  for (write::Finding& evidence : answer.evidence) {
    evidence.is_brief = false;
    for (Remark& place : evidence.places) {
      if (place.position.line == 0 || place.position.line > lines.size()) continue;
      const std::string_view line = lines[place.position.line - 1].text();
      std::size_t length = std::min(line.size(), kLongestSource);
      while (length < line.size() && (line[length] & 0xC0) == 0x80) ++length;
      place.source = std::string(line.substr(0, length)) + (length < line.size() ? "…" : "");
    }
  }
}

std::vector<WrittenId> chosen_sets(const TimedModel& model, const evidence::Tightening& found,
                                   std::span<const std::uint32_t> lines) {
  const auto stands_on = [](std::uint32_t line) {
    return [line](const Written& item) { return item.is_listed() && item.position.line == line; };
  };
  for (const std::uint32_t line : lines) {
    if (std::ranges::none_of(model.written(), stands_on(line)))
      throw InputError({}, fmt::format("line {} has no constraint and no measurement", line));
  }
  std::vector<WrittenId> chosen;
  for (std::size_t id = 0; id < model.written().size(); ++id) {
    const Written& item = model.written()[id];
    if (item.is_listed() && (lines.empty() ? found.values[id] != model.bounds().sets[id]
                                           : std::ranges::count(lines, item.position.line) > 0))
      chosen.emplace_back(id);
  }
  return chosen;
}

}  // namespace

void TimedModel::explain_values(const Job& job, const evidence::Tightening& found, evidence::TimedAnswer& answer) {
  using enum evidence::Aside::Kind;
  const std::vector<WrittenId> chosen = chosen_sets(*this, found, job.request.lines);
  const std::size_t shown = job.request.lines.empty() ? std::min(chosen.size(), kMostExplainedUnasked) : chosen.size();
  const explain::FindRun find = find_runs(job);
  for (const WrittenId id : std::span(chosen).first(shown)) {
    const IntervalSet& given = bounds().sets[id];
    if (found.values[id].empty() || found.values[id] == given) {
      answer.evidence.emplace_back(evidence::Aside{found.values[id].empty() ? on_no_run : takes_all_values, id});
    } else {
      std::ranges::move(explain::explain_tightening(id, given, found.values[id], find, options_of(job), job.control),
                        std::back_inserter(answer.evidence));
    }
  }
  if (chosen.empty()) answer.evidence.emplace_back(evidence::Aside{nothing_tightened});
  if (shown < chosen.size()) answer.evidence.emplace_back(evidence::Aside{more_tightened, {}, chosen.size() - shown});
}

void TimedModel::explain(const Job& job, write::Report& report) {
  Request request = job.request;
  request.timing.conflict_budget = kEndlessBudget;
  const Job thorough = job.with(request);
  check(thorough, report);
  // The conflict stands first, and a timing that merely exists explains nothing.
  const auto consistent = std::ranges::find(report.properties, "consistent", &write::Report::Property::name);
  const bool has_conflict = consistent != report.properties.end() && consistent->answer.verdict == Verdict::fails;
  if (has_conflict) report.answer.evidence = std::move(consistent->answer.evidence);
  std::erase_if(report.properties, [](const write::Report::Property& property) {
    return property.name == "consistent" || (property.name == "proper" && property.answer.verdict == Verdict::holds);
  });
  for (write::Report::Property& property : report.properties) add_sources(job.text, property.answer);

  evidence::TimedAnswer tightened = guarded([&] {
    evidence::Tightening found = find_values(thorough);
    if (found.answer.verdict != Verdict::holds) return std::move(found.answer);
    evidence::TimedAnswer explained;
    // A graph can have runs with a timing, and also a path without one.
    if (!has_conflict || !request.lines.empty()) explain_values(thorough, found, explained);
    return explained;
  });
  if (tightened.reason) tightened.evidence = {evidence::LeftOut{evidence::LeftOut::Kind::values, *tightened.reason}};
  if (tightened.verdict != Verdict::fails || !has_conflict)
    std::ranges::move(describe(tightened).evidence, std::back_inserter(report.answer.evidence));
  add_sources(job.text, report.answer);
}

}  // namespace taut::run
