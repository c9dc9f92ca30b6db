// The installed API, in terms of the library's own types.
#include <fmt/format.h>

#include "run/run.h"
#include "taut/taut.h"
#include "text/files.h"
#include "text/sets.h"

namespace taut::inline v1 {
namespace {

Place place_of(const Remark& remark) { return {remark.position.line, remark.position.column, remark.text}; }

void add_evidence(const std::string& property, const write::Answer& answer, Result& result) {
  for (const write::Finding& evidence : answer.evidence) {
    Result::Evidence shown{property, evidence.kind, evidence.message, evidence.path,  {},
                           {},       evidence.sum,  evidence.figures, evidence.trace, evidence.steps};
    std::ranges::transform(evidence.places, std::back_inserter(shown.places), place_of);
    for (const write::Moment& moment : evidence.schedule) shown.schedule.emplace_back(moment.name, moment.time);
    result.evidence.push_back(std::move(shown));
  }
}

Result result_of(const write::Report& report) {
  Result result;
  result.verdict = report.answer.verdict;
  result.reason = place_of(report.refusal ? report.refusal->remark : Remark{{}, report.answer.reason});
  std::ranges::transform(report.warnings, std::back_inserter(result.warnings), place_of);
  add_evidence("", report.answer, result);
  for (const auto& [name, answer] : report.properties) {
    result.properties[name] = answer.verdict;
    add_evidence(name, answer, result);
  }
  for (const auto& [position, name, given, tight] :
       report.constraints.value_or(std::vector<write::Report::Constraint>()))
    result.constraints.push_back({place_of({position, name}), given, tight});
  result.text = write::to_diagnostics(report) + write::to_text(report, {});
  result.in_seconds = report.in_seconds;
  result.summary = report.answer.summary;
  result.json = write::to_json(report);
  return result;
}

Result answer(const std::filesystem::path& name, std::string_view text, const std::string& read_error,
              run::Request request, const Options& options) {
  constexpr unsigned kMostThreads = 1024;
  const auto refused = [&](const std::string& cause) {
    return result_of({.file = name.string(), .answer = {Verdict::refused}, .refusal = {{{{}, cause}, {}}}});
  };
  if (!read_error.empty()) return refused(read_error);
  if (options.capacity == 0U || options.capacity > limit("capacity").most) return refused(limit("capacity").message());
  std::atomic<bool> cancelled = false;
  const std::stop_callback on_cancel(options.cancel, [&] { cancelled = true; });
  request.defines = options.constants;
  request.machines.capacity = options.capacity;
  request.resources = {.threads = std::min(options.threads, kMostThreads),
                       .memory_limit = options.memory_limit,
                       .interrupt = &cancelled};
  if (options.time_limit) request.resources.time_limit = std::min(*options.time_limit, kLongestTimeLimit);
  request.resources = run::stretched(request.resources);
  return result_of(run::run_text(name, text, request));
}

// Whether `read` takes all of the text.
template <class Read>
bool is_only(std::string_view text, Read read) {
  try {
    text::Scanner scanner(text, text::kLines);
    read(scanner);
    return scanner.at_end() && text.find('#') == std::string_view::npos;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Problem Problem::load(const std::filesystem::path& path) {
  Problem problem;
  problem.name_ = path;
  try {
    problem.text_ = text::read_file(path);
  } catch (const InputError& error) {
    problem.read_error_ = error.what();
  }
  return problem;
}

Problem Problem::parse(std::string text, std::string_view format) {
  Problem problem;
  problem.name_.replace_extension(format);
  problem.text_ = std::move(text);
  return problem;
}

Problem& Problem::add_line(std::string_view later, std::string_view earlier, const std::string& line) {
  if (!text::same_letters(name_.extension().string(), ".tcsp"))
    throw std::invalid_argument("only a network can be added to");
  for (const std::string_view name : {later, earlier}) {
    if (!is_only(name, [](text::Scanner& scanner) { scanner.word(""); }))
      throw std::invalid_argument(fmt::format("`{}` is no name of a point", name));
  }
  text_.append(text_.empty() || text_.ends_with('\n') ? "" : "\n").append(line) += '\n';
  return *this;
}

Problem& Problem::constrain(std::string_view later, std::string_view earlier, std::string_view set) {
  text::Constants none;
  if (!is_only(set, [&](text::Scanner& scanner) { text::read_set(scanner, none); }))
    throw std::invalid_argument(fmt::format("`{}` is no set of times", set));
  return add_line(later, earlier, fmt::format("{} - {} in {}", later, earlier, set));
}

Problem& Problem::measure(std::string_view later, std::string_view earlier) {
  return add_line(later, earlier, fmt::format("measure {} - {}", later, earlier));
}

Result Problem::check(const Options& options, std::vector<std::string> properties) const {
  return answer(name_, text_, read_error_, {.properties = std::move(properties)}, options);
}

Result Problem::tighten(const Options& options) const {
  return answer(name_, text_, read_error_, {.action = "tighten"}, options);
}

std::string_view version() { return TAUT_VERSION; }

}  // namespace taut::inline v1
