#include "batch/illustrator.h"

namespace taut::batch {
namespace {

constexpr std::chrono::milliseconds kLongestSolving(500);
constexpr std::chrono::seconds kLongestDrawing(2);
constexpr std::chrono::seconds kLongestIllustrating(20);
constexpr std::size_t kMostPictures = 100;
constexpr std::size_t kLargestPicture = 400'000;

Illustration left_out(std::string excuse) { return {{}, std::move(excuse)}; }

Illustration draw_afresh(const PlannedProblem& problem, const std::string& options) {
  Treatment treatment;
  try {
    read_manifest("problem " + options, {}, [&](const Remark& /*path*/, const Treatment& read) { treatment = read; });
  } catch (const InputError& error) {
    return left_out(error.what());
  }
  const Suite::Member member{problem.file, {}, treatment};
  const std::optional<std::string> content = member.read();
  if (!content) return left_out("its file cannot be read from here");
  if (member.key(content) != problem.key) return left_out("its file or the version of Taut has changed");
  // The batch has accepted these names, although perhaps only other files mention them.
  for (const auto& [name, value] : treatment.request.defines) treatment.request.mentioned_elsewhere.push_back(name);
  treatment.request.action = "draw";
  treatment.request.resources = {.threads = 1, .time_limit = kLongestDrawing};
  write::Report drawn = run::run_text(member.file, *content, treatment.request);
  if (drawn.refusal) return left_out(drawn.refusal->remark.text);
  if (drawn.exported.empty()) return left_out(drawn.answer.reason);
  if (drawn.exported.size() > kLargestPicture) return left_out("it is too large for this page");
  return {std::move(drawn.exported)};
}

}  // namespace

Illustration Illustrator::draw(const Result& result, const write::Report& report) {
  if (result.verdict() != Verdict::holds && result.verdict() != Verdict::fails) return left_out("it was not decided");
  if (!result.joined.empty()) return left_out("it was joined from parts");
  if (std::chrono::microseconds(result.microseconds()) >= kLongestSolving) return left_out("it is slow to solve");
  if (spent_ >= kLongestIllustrating) return left_out("the page's time for pictures was used up");
  if (tried_ == kMostPictures) return left_out("only the first 100 problems get one");
  ++tried_;
  const auto started = std::chrono::steady_clock::now();
  Illustration illustration = draw_afresh(result.problem, report.options);
  spent_ += std::chrono::steady_clock::now() - started;
  return illustration;
}

}  // namespace taut::batch
