// A suite's results as one page: page.html, with the data put in as JSON. The page makes text of it and nothing else.
#include "batch/illustrator.h"
#include "batch/margins.h"
#include "batch/presenting.h"
#include "write/json_writer.h"

namespace taut::batch {
namespace {

constexpr std::string_view kPage =
#include "page.html.inc"
    ;
constexpr std::string_view kDataMark = "DATA_GOES_HERE";

// With no `<` in it, nothing can end the element that holds the data.
void write_data(write::JsonWriter json, const text::Append& write) {
  std::string safe;
  for (const char c : std::move(json).line()) c == '<' ? safe += "\\u003c" : safe += c;
  write(safe);
}

struct NearMiss {
  const Result* result;
  Standing standing;
};

// The requirements that are met most narrowly. Times and bare numbers cannot be ranked together, so each have a list.
// A problem gives only a few, lest one long chart hide all the others.
std::vector<NearMiss> smallest_margins(const Results& results) {
  constexpr std::size_t kMostListed = 10;
  constexpr std::size_t kMostOfOneProblem = 3;
  const auto keep_smallest = [](std::vector<NearMiss>& list, std::size_t count) {
    std::ranges::stable_sort(list, is_less_margin,
                             [](const NearMiss& own) -> std::string_view { return own.standing.margin; });
    if (list.size() > count) list.erase(list.begin() + static_cast<std::ptrdiff_t>(count), list.end());
  };
  std::array<std::vector<NearMiss>, 2> lists;
  for (const Result& result : results.problems) {
    const std::string json = results.json_of(result);
    if (json.find("\"margin\":") == std::string::npos) continue;
    const write::Report report = report_from_json(json);
    std::vector<NearMiss> own;
    for (Standing& standing : standings_in(report)) {
      if (standing.state == "met" && standing.margin != "inf") own.push_back({&result, std::move(standing)});
    }
    keep_smallest(own, kMostOfOneProblem);
    std::vector<NearMiss>& list = lists.at(report.in_seconds ? 0 : 1);
    std::ranges::move(own, std::back_inserter(list));
    if (list.size() > 10 * kMostListed) keep_smallest(list, kMostListed);
  }
  for (std::vector<NearMiss>& list : lists) keep_smallest(list, kMostListed);
  std::ranges::move(lists[1], std::back_inserter(lists[0]));
  return std::move(lists[0]);
}

// Those that changed and fail come first. Then the changed and the failing take turns, so that many of one sort do not
// crowd out the other. Then come the smallest margins, and the rest.
std::map<const Result*, Illustration> pictures_of(const Results& results, std::span<const NearMiss> margins,
                                                  Illustrator& illustrator) {
  using Rank = std::pair<int, std::size_t>;  // the sort, and the turn
  std::vector<std::pair<Rank, const Result*>> queue;
  std::array<std::size_t, 2> turns{};
  std::vector<const Result*> order = results.worst_first();
  std::ranges::stable_partition(order,
                                [](const Result* own) { return std::ranges::any_of(own->changes, &Change::is_worse); });
  for (const Result* result : order) {
    const bool fails = result->outcome() == Verdict::fails;
    const bool has_changed = std::ranges::any_of(result->changes, [](const Change& own) { return own.kind != "time"; });
    Rank rank{std::ranges::count(margins, result, &NearMiss::result) > 0 ? 2 : 3, 0};
    if (fails || has_changed) rank = fails && has_changed ? Rank{0, 0} : Rank{1, turns.at(fails ? 0 : 1)++};
    queue.emplace_back(rank, result);
  }
  std::ranges::stable_sort(queue, {}, [](const auto& entry) { return entry.first; });
  std::map<const Result*, Illustration> pictures;
  for (const auto& [rank, result] : queue) pictures.emplace(result, illustrator.draw(*result));
  return pictures;
}

void write_comparison(write::JsonWriter& json, const Comparison& comparison) {
  json.text("run", comparison.earlier.folders);
  json.text("started", comparison.earlier.started);
  json.texts("doubts", comparison.doubts);
  json.text("no_change", words_for_no_change(comparison));
  json.text("times", comparison.times);
  json.objects("kinds", kChangeKinds, [&](const ChangeKind& kind) {
    json.text("kind", kind.name);
    json.text("heading", kind.heading);
  });
  json.objects("vanished", comparison.vanished, [&](const ChangedProblem& problem) {
    json.text("name", problem.name);
    write_changes(json, problem.changes);
  });
}

void write_suite(write::JsonWriter& json, const Results& results, const std::vector<NearMiss>& margins) {
  json.text("run", results.run.folders);
  json.text("started", results.run.started);
  json.text("tally", tally_of(results));
  json.texts("gaps", results.gaps);
  if (!results.rejections.empty()) json.texts("rejections", results.rejections);
  if (results.verifies()) json.flag("verifies", true);
  if (results.comparison) json.object("against", [&] { write_comparison(json, *results.comparison); });
  json.objects("margins", margins, [&](const NearMiss& near) {
    json.text("problem", near.result->name());
    json.text("margin", near.standing.margin_text());
    json.text("requirement", near.standing.name + " " + near.standing.demand);
    json.flag("in_seconds", near.standing.in_seconds);
  });
}

void write_least_margin(write::JsonWriter& json, const write::Report& report) {
  std::vector<Standing> standings = standings_in(report);
  std::erase_if(standings, [](const Standing& own) { return own.margin.empty(); });
  if (standings.empty()) return;
  const Standing& least = *std::ranges::min_element(standings, is_less_margin, &Standing::margin);
  json.object("margin", [&] {
    json.text("text", least.margin_text());
    json.text("exact", least.margin);
    json.flag("in_seconds", least.in_seconds);
  });
}

void write_problem(write::JsonWriter& json, const Result& result, write::Report report, const Illustration& picture,
                   Illustrator& illustrator) {
  json.text("name", result.name());
  json.text("verdict", result.record ? to_string(result.verdict()) : "unsolved");
  json.text("outcome", to_string(result.outcome()));
  if (!result.verification().empty()) json.text("verified", result.verification());
  json.number("microseconds", result.microseconds());
  json.text("gist", gist_of(result, report));
  if (report.refusal && report.refusal->remark.position.line != 0) {
    Illustration excerpt = illustrator.quote(result);
    if (excerpt.content.empty()) json.text("no_source", excerpt.excuse);
    report.refusal->excerpt = std::move(excerpt.content);
  }
  json.text("details", details_of(report));
  json.texts("warnings", warnings_of(report));
  write_least_margin(json, report);
  picture.content.empty() ? json.text("no_picture", picture.excuse) : json.text("picture", picture.content);
  write_changes(json, result.changes);
}

}  // namespace

// The first line of the data is about the suite, and each other is a problem.
void write_html(const Results& results, const text::Append& write) {
  const std::vector<NearMiss> margins = smallest_margins(results);
  Illustrator illustrator(results);
  const std::map<const Result*, Illustration> pictures = pictures_of(results, margins, illustrator);
  write(kPage.substr(0, kPage.find(kDataMark)));
  write::JsonWriter suite;
  suite.object("", [&] { write_suite(suite, results, margins); });
  write_data(std::move(suite), write);
  for (const Result* result : results.worst_first()) {
    write::JsonWriter json;
    json.object("",
                [&] { write_problem(json, *result, results.report_of(*result), pictures.at(result), illustrator); });
    write_data(std::move(json), write);
  }
  write(kPage.substr(kPage.find(kDataMark) + kDataMark.size()));
}

}  // namespace taut::batch
