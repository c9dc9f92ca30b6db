#include "run/extremes.h"

#include <fmt/format.h>

#include "text/characters.h"
#include "text/files.h"
#include "write/extremes.h"

namespace taut::run {

std::pair<std::string, std::string> names_in_difference(std::string_view text,
                                                        const std::function<bool(std::string_view)>& is_known) {
  std::string_view unknown = text::trimmed(text);
  if (is_known(unknown)) return {std::string(unknown), ""};
  // A name of SMT-LIB may itself hold a minus.
  for (std::size_t sign = text.find('-'); sign != std::string_view::npos; sign = text.find('-', sign + 1)) {
    const std::string_view to = text::trimmed(text.substr(0, sign));
    const std::string_view from = text::trimmed(text.substr(sign + 1));
    if (is_known(to) && is_known(from)) return {std::string(to), std::string(from)};
    unknown = is_known(to) ? from : to;
  }
  throw InputError(
      {}, fmt::format("--of takes a difference, as in 'end - start', and `{}` is no point of this file", unknown));
}

void ExtremeReport::improve(const evidence::Extreme& extreme, write::Finding witness) {
  report_.answer = extreme.is_exact() ? write::Answer() : write::Answer::unknown({Doubt::interrupted});
  witness.message = "the best timing found";
  report_.answer.evidence.push_back(std::move(witness));
  write::describe(extreme, name_, report_);
  keep_output();
  if (job_.request.on_improvement && !extreme.is_exact()) job_.request.on_improvement(report_);
}

void ExtremeReport::finish(const evidence::Extreme& extreme, const std::optional<Reason>& doubt) {
  write::Answer answer = doubt && !extreme.is_exact() ? write::Answer::unknown(*doubt) : write::Answer();
  answer.evidence = std::move(report_.answer.evidence);
  report_.answer = std::move(answer);
  write::describe(extreme, name_, report_);
  if (!extreme.improvements.empty()) keep_output();
}

void ExtremeReport::keep_output() const {
  if (job_.request.output) text::replace_file(*job_.request.output, write::to_json(report_));
}

}  // namespace taut::run
