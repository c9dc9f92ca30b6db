#include "draw/findings.h"

#include <fmt/format.h>

namespace taut::draw {
namespace {

// "[2]" for "[2,2]".
std::string briefly(std::string set) {
  for (std::size_t comma = set.find(','); comma != std::string::npos; comma = set.find(',', comma + 1)) {
    const std::size_t low = set.find_last_of("[(", comma) + 1;
    const std::size_t length = set.find_first_of("])", comma) - comma - 1;
    if (set.substr(low, comma - low) == set.substr(comma + 1, length)) set.erase(comma, length + 1);
  }
  return set;
}

}  // namespace

Findings::Findings(const write::Report& report, const PictureOptions& options) : report_(report) {
  const bool fails = report.answer.verdict == Verdict::fails;
  for (const auto& [name, answer] : report.properties) {
    for (const evidence::Evidence& evidence : answer.evidence) {
      const bool is_fault = answer.verdict == Verdict::fails && evidence.kind != "met" &&
                            evidence.kind != "assumption" && evidence.kind != "ruled-out" &&
                            evidence.kind != "undecided-race" && evidence.kind != "method" && evidence.kind != "remark";
      if (options.to_scale ? !evidence.schedule.empty()
                           : is_fault || (!fails && !(evidence.places.empty() && evidence.steps.empty())))
        all_.push_back(&evidence);
      if (!is_fault) continue;
      for (const Remark& place : evidence.places) faults_.insert(place.position);
      if (evidence.kind == "race")
        races_.emplace_back(evidence.places.front().position, evidence.places.back().position);
    }
  }
  std::ranges::stable_sort(
      all_, {}, [](const evidence::Evidence* own) { return std::pair(own->kind == "schedule", own->is_brief); });
  if (options.to_scale && all_.empty()) throw InputError({}, "there is no schedule to draw");
  if (options.finding > std::max<std::size_t>(1, all_.size()))
    throw InputError({}, fmt::format("there are only {} findings", all_.size()));
  if (!all_.empty()) chosen_ = all_[options.finding - 1];
  for (const auto& constraint : report.constraints.value_or(std::vector<write::Report::Constraint>())) {
    if (constraint.tight != constraint.given) tight_[constraint.position] = constraint.tight;
  }
}

Label Findings::label_of(const Written& written) const {
  Label label{written.is_measurement() ? "?" : time_text(briefly(to_string(written.given))), Ink::timing};
  if (written.is_requirement()) label.text.insert(0, "require ");
  if (written.kind == Written::Kind::absolute) label.text.insert(0, "@");
  if (const auto tight = tight_.find(written.position); tight != tight_.end() && written.is_listed())
    label = {label.text + " → " + time_text(briefly(tight->second)), Ink::changed};
  if (faults_.contains(written.position)) label.ink = Ink::fault;
  return {shortened(label.text, 72), label.ink};
}

Panel Findings::caption() const {
  constexpr std::size_t kMostListed = 8;
  constexpr std::size_t kColumns = 104;
  Canvas canvas;
  int y = 0;
  const auto write = [&](int indent, std::string_view text, Ink ink) {
    for (int rows = 0; !text.empty() && rows < 4; ++rows) {
      const std::size_t end =
          text.size() <= kColumns ? text.size() : std::min(text.find(' ', kColumns - 12), text.size());
      canvas.text({indent * 22, y += Canvas::kLineHeight}, shortened(text.substr(0, end), kColumns + 20), ink);
      text.remove_prefix(std::min(end + 1, text.size()));
    }
  };
  std::string verdicts;
  for (const auto& [name, answer] : report_.properties)
    verdicts += fmt::format("{}{} {}", verdicts.empty() ? "" : ", ", name, to_string(answer.verdict));
  write(0, report_.file + (verdicts.empty() ? "" : ": ") + verdicts, Ink::plain);
  write(1, report_.answer.reason, Ink::plain);
  for (std::size_t number = 1; const evidence::Evidence* evidence : all_) {
    if (number++ > kMostListed && evidence != chosen_) continue;
    const bool is_fault = !evidence->places.empty() && faults_.contains(evidence->places.front().position);
    write(0, fmt::format("{}. {}", number - 1, evidence->message), is_fault ? Ink::fault : Ink::plain);
    for (const Remark& place : std::span(evidence->places).first(std::min(evidence->places.size(), kMostListed)))
      write(1, place.position.line == 0 ? place.text : fmt::format("line {}: {}", place.position.line, place.text),
            Ink::plain);
    if (evidence->places.size() > kMostListed)
      write(1, fmt::format("and {} more", evidence->places.size() - kMostListed), Ink::plain);
    write(1, evidence->sum, Ink::plain);
    if (evidence == chosen_ && !evidence->path.empty()) write(1, "path: " + evidence->path, Ink::plain);
  }
  if (all_.size() > kMostListed) write(0, fmt::format("{} findings in all", all_.size()), Ink::plain);
  return std::move(canvas).panel();
}

}  // namespace taut::draw
