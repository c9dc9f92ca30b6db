// A suite's results as one page: page.html, with the data put in as JSON. The page makes text of it and nothing else.
#include "batch/illustrator.h"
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

}  // namespace

// The first line of the data is about the suite, and each other is a problem.
void write_html(const Results& results, const text::Append& write) {
  write(kPage.substr(0, kPage.find(kDataMark)));
  write::JsonWriter suite;
  suite.object("", [&] {
    const auto as_text = [&](const std::string& line) { suite.text("text", line); };
    suite.text("tally", results.tally().text());
    suite.objects("gaps", results.gaps, as_text);
    suite.objects("comparison", results.comparison, as_text);
  });
  write_data(std::move(suite), write);
  for (Illustrator illustrator; const Result* result : results.worst_first()) {
    const write::Report report = results.report_of(*result);
    write::JsonWriter json;
    json.object("", [&] {
      json.text("name", result->name());
      json.text("verdict", result->record ? to_string(result->verdict()) : "unsolved");
      json.text("outcome", to_string(result->outcome()));
      json.number("microseconds", result->microseconds());
      json.text("gist", gist_of(*result, report));
      json.text("details", details_of(report));
      json.texts("warnings", warnings_of(report));
      const Illustration picture = illustrator.draw(*result, report);
      picture.svg.empty() ? json.text("no_picture", picture.excuse) : json.text("picture", picture.svg);
      json.objects("changes", result->changes, [&](const Change& change) { json.text("text", change.text); });
    });
    write_data(std::move(json), write);
  }
  write(kPage.substr(kPage.find(kDataMark) + kDataMark.size()));
}

}  // namespace taut::batch
