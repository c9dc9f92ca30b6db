#include "write/sarif.h"

#include <fmt/format.h>

#include <filesystem>
#include <set>

#include "text/characters.h"

namespace taut::write {
namespace {

// Services match an address against the paths of a repository, so it is relative wherever it can be.
std::string address_of(const std::string& file) {
  std::error_code ignored;
  std::filesystem::path path = std::filesystem::path(file).lexically_normal();
  const std::filesystem::path below = path.lexically_relative(std::filesystem::current_path(ignored));
  if (path.is_absolute() && !below.empty() && *below.begin() != "..") path = below;
  std::string address = path.is_absolute() ? "file://" : "";
  for (const char c : path.native()) {
    const bool is_plain = (text::is_ascii(c) && text::is_name_character(c)) || c == '/' || c == '.' || c == '-';
    is_plain ? address += c : address += fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return address;
}

// In SARIF, braces mark arguments, and `[text](target)` is a link.
void write_message(JsonWriter& json, std::string_view key, std::string_view message) {
  std::string plain;
  for (const char c : printable(message)) {
    if (c == '(' && plain.ends_with(']')) plain += ' ';
    plain.append(c == '{' || c == '}' ? 2 : 1, c);
  }
  json.object(key, [&] { json.text("text", plain); });
}

void write_location(JsonWriter& json, const std::string& address, Position position) {
  json.object("physicalLocation", [&] {
    json.object("artifactLocation", [&] { json.text("uri", address); });
    json.object("region", [&] {
      json.number("startLine", std::max(position.line, 1U));
      json.number("startColumn", std::max(position.column, 1U));
    });
  });
}

// A property may have an argument, and an assertion of CSP is named by its text.
std::string rule_of(const Diagnosis& diagnosis) {
  if (diagnosis.kind == Diagnosis::Kind::doubt) return "unknown";
  const std::string first = diagnosis.rule.substr(0, text::name_at(diagnosis.rule, "-"));
  return first == diagnosis.rule || first == "never" || first == "ltl" ? first : "assertion";
}

void write_result(JsonWriter& json, const std::string& address, const Diagnosis& diagnosis) {
  constexpr std::size_t kMostRelated = 100;
  const std::string rule = rule_of(diagnosis);
  json.text("ruleId", rule);
  json.text("level", diagnosis.kind == Diagnosis::Kind::warning ? "warning" : "error");
  write_message(json, "message",
                rule == diagnosis.rule ? diagnosis.message : diagnosis.rule + ": " + diagnosis.message);
  json.objects("locations", std::array{diagnosis.position}, [&](Position own) { write_location(json, address, own); });
  if (diagnosis.places.size() < 2) return;
  std::size_t number = 0;
  json.objects("relatedLocations", std::span(diagnosis.places).first(std::min(diagnosis.places.size(), kMostRelated)),
               [&](const Remark& place) {
                 json.number("id", number++);
                 write_location(json, address, place.position);
                 write_message(json, "message", place.text);
               });
}

void write_tool(JsonWriter& json, const std::set<std::string>& rules) {
  json.text("name", "Taut");
  json.text("version", TAUT_VERSION);
  json.objects("rules", rules, [&](const std::string& rule) {
    static const std::map<std::string_view, std::string_view> kOthers{
        {"warning", "Something may not mean what it seems to"},
        {"refused", "The file cannot be read"},
        {"rejected", "A checker has rejected an answer, which is a fault in Taut"},
        {"unknown", "A property is undecided"}};
    const auto other = kOthers.find(rule);
    json.text("id", rule);
    write_message(json, "shortDescription",
                  other != kOthers.end() ? std::string(other->second) : fmt::format("The property {} fails", rule));
  });
}

}  // namespace

void SarifLog::add(const Report& report) {
  for (Diagnosis& diagnosis : diagnoses_of(report))
    results_.emplace_back(address_of(report.file), std::move(diagnosis));
}

std::string SarifLog::text() const {
  std::set<std::string> rules;
  for (const auto& [address, diagnosis] : results_) rules.insert(rule_of(diagnosis));
  JsonWriter json;
  const auto write_run = [&](const std::set<std::string>& own) {
    json.object("tool", [&] { json.object("driver", [&] { write_tool(json, own); }); });
    json.text("columnKind", "unicodeCodePoints");
    json.objects("results", results_, [&](const auto& result) { write_result(json, result.first, result.second); });
  };
  json.object("", [&] {
    json.text("$schema", "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json");
    json.text("version", "2.1.0");
    json.objects("runs", std::span(&rules, 1), write_run);
  });
  return std::move(json).line();
}

}  // namespace taut::write
