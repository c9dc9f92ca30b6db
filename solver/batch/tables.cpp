// A suite's results for programs: JSON, CSV and JUnit XML.
#include <fmt/format.h>

#include <pugixml.hpp>
#include <sstream>

#include "batch/presenting.h"
#include "write/json_writer.h"

namespace taut::batch {
namespace {

// A spreadsheet would run a cell that begins like a formula.
std::string csv_cell(std::string_view text) {
  const std::string clean = write::printable(write::as_utf8(text));
  const std::size_t first = clean.find_first_not_of(' ');
  std::string cell = first != std::string::npos && std::string_view("=+-@").find(clean[first]) != std::string_view::npos
                         ? "\"'"
                         : "\"";
  for (const char c : clean) cell.append(c == '"' ? 2 : 1, c);
  return cell += '"';
}

// XML has no spelling for control characters, U+FFFE and U+FFFF, and pugixml would write them all the same.
std::string xml_line(std::string_view text) {
  std::string safe;
  for (const char c : write::printable(write::as_utf8(text))) {
    safe += c;
    if (safe.ends_with("\xEF\xBF\xBE") || safe.ends_with("\xEF\xBF\xBF")) safe.back() = '\xBD';  // now U+FFFD
  }
  return safe;
}

std::string xml_lines(const std::string& text) {
  std::string safe;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) safe += xml_line(line) + '\n';
  return safe;
}

void add_warnings(pugi::xml_node test, const write::Report& report) {
  std::string text;
  for (const std::string& warning : warnings_of(report)) text += fmt::format("warning: {}\n", xml_line(warning));
  test.append_child("system-err").text() = text.c_str();
}

void add_property(pugi::xml_node test, const char* name, std::string_view value) {
  pugi::xml_node property = test.append_child("properties").append_child("property");
  property.append_attribute("name") = name;
  property.append_attribute("value") = std::string(value).c_str();
}

void add_fault(pugi::xml_node test, const char* kind, std::string_view type, std::string_view message,
               const std::string& details) {
  pugi::xml_node fault = test.append_child(kind);
  fault.append_attribute("type") = std::string(type).c_str();
  fault.append_attribute("message") = xml_line(message).c_str();
  fault.text() = xml_lines(details).c_str();
}

}  // namespace

void write_json(const Results& results, const text::Append& write) {
  for (const Result& result : results.problems) {
    write::JsonWriter more;
    more.object("", [&] {
      more.text("name", result.name());
      if (result.problem.expected) more.text("expected", to_string(*result.problem.expected));
      // A verified result has its own key already.
      if (result.verification() == "no") more.flag("verified", false);
      if (result.is_rejected) more.flag("rejected", true);
      if (results.comparison) write_changes(more, result.changes);
    });
    std::string line = results.json_of(result);
    line.back() = ',';
    write(line + std::move(more).line().substr(1));
  }
}

void write_csv(const Results& results, const text::Append& write) {
  const bool has_verification = results.verifies() || !results.rejections.empty();
  const auto end_with = [&](std::string_view cell) { return has_verification ? fmt::format(",{}\r\n", cell) : "\r\n"; };
  write("name,file,verdict,expected,seconds,detail,changes,warnings" + end_with("verified"));
  for (const std::string& gap : results.gaps) write(fmt::format(",,incomplete,,,{},,{}", csv_cell(gap), end_with("")));
  for (const Result& result : results.problems) {
    const write::Report report = results.report_of(result);
    std::vector<std::string_view> changes;
    for (const Change& change : result.changes) changes.emplace_back(change.text);
    write(fmt::format("{},{},{},{},{},{},{},{}{}", csv_cell(result.name()), csv_cell(result.problem.file),
                      to_string(result.verdict()), result.problem.expected ? to_string(*result.problem.expected) : "",
                      result.seconds(), csv_cell(gist_of(result, report)),
                      csv_cell(fmt::to_string(fmt::join(changes, "; "))),
                      csv_cell(fmt::to_string(fmt::join(warnings_of(report), "; "))), end_with(result.verification())));
  }
}

void write_junit(const Results& results, const text::Append& write) {
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuites").append_child("testsuite");
  const auto add_test = [&](std::string_view name, const std::string& seconds) {
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = "taut";
    test.append_attribute("name") = xml_line(name).c_str();
    test.append_attribute("time") = seconds.c_str();
    return test;
  };
  for (const std::string& gap : results.gaps) add_fault(add_test(gap, "0"), "error", "incomplete", gap, "");
  std::size_t failures = 0;
  std::size_t errors = results.gaps.size();
  Int128 microseconds = 0;
  for (const Result& result : results.problems) {
    const pugi::xml_node test = add_test(result.name(), result.seconds());
    microseconds += result.microseconds();
    if (!result.verification().empty()) add_property(test, "verified", result.verification());
    if (result.outcome() == Verdict::holds && !result.has_warnings) continue;
    const write::Report report = results.report_of(result);
    if (result.outcome() != Verdict::holds) {
      const bool fails = result.outcome() == Verdict::fails && !result.is_rejected;
      add_fault(test, fails ? "failure" : "error", result.is_rejected ? "rejected" : to_string(result.verdict()),
                gist_of(result, report), details_of(report));
      ++(fails ? failures : errors);
    }
    if (result.has_warnings) add_warnings(test, report);
  }
  suite.append_attribute("name") = "taut";
  suite.append_attribute("tests") = results.problems.size() + results.gaps.size();
  suite.append_attribute("failures") = failures;
  suite.append_attribute("errors") = errors;
  suite.append_attribute("time") = decimal_text(microseconds, -6).c_str();
  std::ostringstream text;
  document.save(text, " ");
  write(text.str());
}

}  // namespace taut::batch
