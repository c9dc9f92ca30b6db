// `taut explain`: what `check` finds, beside the source lines, and why each set is tightened as it is.
#include <fmt/format.h>

#include "explain/forcing.h"
#include "run/actions.h"

namespace taut::run {
namespace {

constexpr std::size_t kMostExplainedUnasked = 20;

void add_sources(std::string_view text, evidence::Answer& answer) {
  constexpr std::size_t kLongestSource = 160;
  const std::vector<text::SourceLine> lines = text::split_lines(text);
  for (evidence::Evidence& evidence : answer.evidence) {
    evidence.is_brief = false;
    for (Remark& place : evidence.places) {
      if (place.position.line == 0 || place.position.line > lines.size()) continue;
      const std::string_view line = lines[place.position.line - 1].text;
      std::size_t length = std::min(line.size(), kLongestSource);
      while (length < line.size() && (line[length] & 0xC0) == 0x80) ++length;
      place.source = std::string(line.substr(0, length)) + (length < line.size() ? "…" : "");
    }
  }
}

std::vector<WrittenId> chosen_sets(const tcsp::Naming& sets, const evidence::Tightening& found,
                                   std::span<const std::uint32_t> lines) {
  const auto stands_on = [](std::uint32_t line) {
    return [line](const Written& item) { return item.is_listed() && item.position.line == line; };
  };
  for (const std::uint32_t line : lines) {
    if (std::ranges::none_of(sets.written, stands_on(line)))
      throw InputError({}, fmt::format("line {} has no constraint and no measurement", line));
  }
  std::vector<WrittenId> chosen;
  for (std::size_t id = 0; id < sets.written.size(); ++id) {
    const Written& item = sets.written[id];
    if (item.is_listed() &&
        (lines.empty() ? found.values[id] != sets.bounds.sets[id] : std::ranges::count(lines, item.position.line) > 0))
      chosen.emplace_back(id);
  }
  return chosen;
}

void explain_values(const Job& job, const evidence::Tightening& found, const explain::Settings& settings,
                    evidence::Answer& answer) {
  const tcsp::Naming sets = job.model.sets().value();
  const std::vector<WrittenId> chosen = chosen_sets(sets, found, job.request.lines);
  const std::size_t shown = job.request.lines.empty() ? std::min(chosen.size(), kMostExplainedUnasked) : chosen.size();
  const std::unique_ptr<explain::Observer> observer = job.model.observer(settings, job.control);
  const auto remark = [&](std::string message) {
    answer.evidence.push_back({.kind = "remark", .message = std::move(message)});
  };
  for (const WrittenId id : std::span(chosen).first(shown)) {
    const std::string subject = fmt::format("line {}: {}", sets.written[id].position.line, sets.written[id].name);
    if (found.values[id].empty()) {
      remark(subject + " is on no run that has a timing");
    } else if (found.values[id] == sets.bounds.sets[id]) {
      remark(subject + " takes all of its values");
    } else {
      std::ranges::move(explain::explain_tightening(id, found.values[id], *observer, sets, settings, job.control),
                        std::back_inserter(answer.evidence));
    }
  }
  if (chosen.empty()) remark("every constraint takes all of its values");
  if (shown < chosen.size()) remark(fmt::format("{} more are tightened; --line picks any", chosen.size() - shown));
}

}  // namespace

evidence::Answer do_explain(const Job& job, write::Report& report) {
  if (!job.model.sets()) throw InputError({}, "this kind of file has no intervals to explain");
  Request request = job.request;
  explain::Settings& settings = request.settings;
  settings.conflict_budget = explain::kNoConflictBudget;
  evidence::Answer answer = do_check({job.name, job.text, request, job.model, job.control}, report);
  // The conflict stands first, and a timing that merely exists explains nothing.
  const auto consistent = std::ranges::find(report.properties, "consistent", &write::Report::Property::name);
  const bool has_conflict = consistent != report.properties.end() && consistent->answer.verdict == Verdict::fails;
  if (has_conflict) answer.evidence = std::move(consistent->answer.evidence);
  std::erase_if(report.properties, [](const write::Report::Property& property) {
    return property.name == "consistent" || (property.name == "proper" && property.answer.verdict == Verdict::holds);
  });
  for (write::Report::Property& property : report.properties) add_sources(job.text, property.answer);

  evidence::Answer values = guarded([&] {
    evidence::Tightening found = job.model.tighten(settings, job.control);
    if (found.answer.verdict != Verdict::holds) return std::move(found.answer);
    evidence::Answer explained;
    // A graph can have runs with a timing, and also a path without one.
    if (!has_conflict || !request.lines.empty()) explain_values(job, found, settings, explained);
    return explained;
  });
  if (values.verdict == Verdict::unknown)
    values.evidence = {{.kind = "remark", .message = "the values of the sets are not explained: " + values.reason}};
  if (values.verdict != Verdict::fails || !has_conflict)
    std::ranges::move(values.evidence, std::back_inserter(answer.evidence));
  add_sources(job.text, answer);
  return answer;
}

}  // namespace taut::run
