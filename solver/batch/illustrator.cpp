#include "batch/illustrator.h"

#include <fmt/format.h>

namespace taut::batch {
namespace {

constexpr std::chrono::milliseconds kLongestSolving(500);
constexpr std::chrono::seconds kLongestDrawing(2);
constexpr std::chrono::seconds kLongestIllustrating(20);
constexpr std::chrono::seconds kLongestQuoting(10);
constexpr std::size_t kMostPictures = 100;
constexpr std::size_t kLargestPicture = 4'000'000;
constexpr std::size_t kMostPictureBytes = 40'000'000;

Illustration left_out(std::string excuse) { return {{}, std::move(excuse)}; }

// A problem's key holds its path as the batch spelled it, and so do its picture and the paths of what it includes. So
// the path stays as it is, and the process goes to where it leads from.
class Excursion {
 public:
  explicit Excursion(const std::filesystem::path& folder) : origin_(std::filesystem::current_path(error_)) {
    if (!error_) std::filesystem::current_path(folder, error_);
  }
  ~Excursion() {
    if (!error_) std::filesystem::current_path(origin_, error_);
  }
  Excursion(const Excursion&) = delete;
  Excursion& operator=(const Excursion&) = delete;

  [[nodiscard]] bool has_arrived() const { return !error_; }

 private:
  std::error_code error_;
  std::filesystem::path origin_;
};

// Carries out the problem's request again, or `action` in its place, and makes something of the report.
Illustration run_afresh(const Results& results, const Result& result, std::optional<run::Action> action,
                        Illustration (*use)(write::Report)) {
  Treatment treatment;
  try {
    read_manifest("problem " + results.report_of(result).options, {},
                  [&](const Remark& /*path*/, const Treatment& read) { treatment = read; });
  } catch (const InputError& error) {
    return left_out(error.what());
  }
  const Suite::Member member{result.problem.file, {}, treatment};
  bool is_found = false;
  for (const std::filesystem::path& home : results.homes_of(result)) {
    const Excursion excursion(home);
    const std::optional<std::string> content = excursion.has_arrived() ? member.read() : std::nullopt;
    is_found = is_found || content;
    if (!content || member.key(content) != result.problem.key) continue;
    // The batch has accepted these names, although perhaps only other files mention them.
    for (const auto& [name, value] : treatment.request.defines) treatment.request.mentioned_elsewhere.push_back(name);
    treatment.request.action = action.value_or(treatment.request.action);
    treatment.request.resources = {.threads = 1, .time_limit = kLongestDrawing};
    return use(run::run_text(member.file, *content, treatment.request));
  }
  return left_out(is_found ? "its file or the version of Taut has changed since the batch ran"
                           : "its file cannot be read, neither from where the batch ran nor from where the report did");
}

Illustration picture_in(write::Report drawn) {
  if (drawn.refusal) return left_out(drawn.refusal->remark.text);
  if (drawn.exported.empty()) return left_out(drawn.answer.reason);
  if (drawn.exported.size() > kLargestPicture) return left_out("it is too large for this page; use `taut draw`");
  return {std::move(drawn.exported)};
}

Illustration excerpt_in(write::Report report) {
  if (!report.refusal) return left_out("reading its file again took too long");
  if (report.refusal->excerpt.empty()) return left_out("its file is not text");
  return {std::move(report.refusal->excerpt)};
}

}  // namespace

Illustration Illustrator::draw(const Result& result) {
  if (!result.record) return left_out("it is not solved yet");
  if (result.verdict() == Verdict::refused) return left_out("its file was refused");
  if (result.verdict() == Verdict::unknown) return left_out("it was not decided");
  if (!result.joined.empty()) return left_out("it was joined from parts");
  if (std::chrono::microseconds(result.microseconds()) >= kLongestSolving)
    return left_out("it is slow to solve; use `taut draw`");
  if (pictures_ == kMostPictures)
    return left_out(fmt::format("the page has its {} pictures; use `taut draw`", kMostPictures));
  if (bytes_ >= kMostPictureBytes) return left_out("the page's room for pictures was used up; use `taut draw`");
  if (drawing_ >= kLongestIllustrating) return left_out("the page's time for pictures was used up; use `taut draw`");
  const auto started = std::chrono::steady_clock::now();
  Illustration picture = run_afresh(results_, result, run::Action("draw"), picture_in);
  drawing_ += std::chrono::steady_clock::now() - started;
  pictures_ += picture.content.empty() ? 0 : 1;
  bytes_ += picture.content.size();
  return picture;
}

Illustration Illustrator::quote(const Result& result) {
  if (!result.joined.empty()) return left_out("it was joined from parts");
  if (quoting_ >= kLongestQuoting) return left_out("the page's time for source lines was used up");
  const auto started = std::chrono::steady_clock::now();
  Illustration excerpt = run_afresh(results_, result, std::nullopt, excerpt_in);
  quoting_ += std::chrono::steady_clock::now() - started;
  return excerpt;
}

}  // namespace taut::batch
