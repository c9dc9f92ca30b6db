#include "draw/findings.h"

#include <fmt/format.h>

namespace taut::draw {

Findings::Findings(const write::Report& report, const PictureOptions& options)
    : report_(report), chosen_(options.finding - 1) {
  for (std::size_t property = 0; property < report.properties.size(); ++property) {
    const write::Answer& answer = report.properties[property].answer;
    for (std::size_t index = 0; index < answer.evidence.size(); ++index) {
      const write::Finding& finding = answer.evidence[index];
      const bool is_fault = answer.verdict == Verdict::fails && finding.role == write::Finding::Role::fault;
      const bool has_picture =
          finding.role != write::Finding::Role::remark && !(finding.places.empty() && finding.steps.empty());
      if (options.to_scale ? !finding.schedule.empty() : is_fault || (!has_failure() && has_picture))
        all_.push_back({&finding, property, index});
      if (options.to_scale && is_fault && finding.schedule.empty() && unscheduled_ == nullptr) unscheduled_ = &finding;
      for (const Remark& place : is_fault ? std::span(finding.places) : std::span<const Remark>())
        faults_.insert(place.position);
    }
  }
  std::ranges::stable_sort(all_, {}, [](Shown own) {
    return std::pair(own.finding->role == write::Finding::Role::witness, own.finding->is_brief);
  });
  if (options.to_scale && all_.empty()) throw InputError({}, "there is no schedule to draw");
  if (options.finding > std::max<std::size_t>(1, all_.size()))
    throw InputError({}, fmt::format("there is no finding {}; the picture lists {}", options.finding, all_.size()));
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
  if (unscheduled_ != nullptr) write(0, "Not shown, since it has no schedule: " + unscheduled_->message, Ink::fault);
  for (std::size_t index = 0; index < all_.size(); ++index) {
    if (index >= kMostListed && index != chosen_) continue;
    const write::Finding* evidence = all_[index].finding;
    const bool is_fault = !evidence->places.empty() && faults_.contains(evidence->places.front().position);
    write(0, fmt::format("{}. {}", index + 1, evidence->message), is_fault ? Ink::fault : Ink::plain);
    for (const Remark& place : std::span(evidence->places).first(std::min(evidence->places.size(), kMostListed)))
      write(1, place.position.line == 0 ? place.text : fmt::format("line {}: {}", place.position.line, place.text),
            Ink::plain);
    if (evidence->places.size() > kMostListed)
      write(1, fmt::format("and {} more", evidence->places.size() - kMostListed), Ink::plain);
    write(1, evidence->sum, Ink::plain);
    if (index == chosen_ && !evidence->path.empty()) write(1, "path: " + evidence->path, Ink::plain);
  }
  if (all_.size() > kMostListed) write(0, fmt::format("{} findings in all", all_.size()), Ink::plain);
  return std::move(canvas).panel();
}

}  // namespace taut::draw
