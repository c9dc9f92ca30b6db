#include "batch/report_reader.h"

#include <nlohmann/json.hpp>

namespace taut::batch {
namespace {

using Json = nlohmann::ordered_json;

template <class Read>
auto read_list(const Json& json, const char* key, Read read) {
  std::vector<decltype(read(json))> items;
  if (json.contains(key)) std::transform(json[key].begin(), json[key].end(), std::back_inserter(items), read);
  return items;
}

Position read_position(const Json& json) { return {json.value("line", 0U), json.value("column", 0U)}; }
Remark read_remark(const Json& json) { return {read_position(json), json.at("text"), json.value("source", "")}; }

write::Finding read_evidence(const Json& json) {
  const auto read_moment = [](const Json& moment) {
    return write::Moment{moment.at("name"), read_position(moment), moment.at("time")};
  };
  write::Finding evidence{json.at("kind"), json.at("message"), json.value("path", ""),
                          read_list(json, "places", read_remark), read_list(json, "schedule", read_moment)};
  if (json.contains("irreducible")) evidence.irreducible = json["irreducible"].get<bool>();
  evidence.sum = json.value("sum", "");
  evidence.trace = json.value("trace", std::vector<std::string>());
  evidence.steps = json.value("steps", std::vector<std::vector<std::string>>());
  // The figures stand among the other members, under names of their own.
  constexpr std::array<std::string_view, 4> kNoFigures{"kind", "message", "path", "sum"};
  for (const auto& member : json.items()) {
    if (member.value().is_string() && std::ranges::count(kNoFigures, member.key()) == 0)
      evidence.figures[member.key()] = member.value();
  }
  return evidence;
}

write::Answer read_answer(const Json& json) {
  return {verdict_named(json.at("verdict").get<std::string>()).value(),
          json.value("reason", ""),
          json.value("cause", ""),
          json.value("limit", ""),
          read_list(json, "evidence", read_evidence),
          json.value("summary", ""),
          {},
          json.value("verified", false)};
}

}  // namespace

write::Report report_from_json(std::string_view line) {
  const Json json = Json::parse(line);
  write::Report report{
      .file = json.at("file"), .answer = read_answer(json), .warnings = read_list(json, "warnings", read_remark)};
  report.in_seconds = json.contains("unit");
  report.has_assertions = json.contains("assertions");
  report.options = json.value("options", "");
  if (json.contains("error")) report.refusal = {read_remark(json["error"]), {}};
  for (const auto& property : json.at("properties").items())
    report.properties.push_back({property.key(), read_answer(property.value())});
  if (json.contains("constraints")) {
    report.constraints = read_list(json, "constraints", [](const Json& item) {
      return write::Report::Constraint{read_position(item), item.at("name"), item.at("given"), item.at("tight")};
    });
  }
  report.pairs = read_list(json, "pairs", [](const Json& item) {
    return write::Report::PairOfPoints{item.at("from"), item.at("to"), item.at("tight")};
  });
  report.counts = json.value("counts", report.counts);
  const auto counted = json.value("statistics", std::map<std::string, std::string>());
  for (const auto& [name, field] : Statistics::fields()) {
    if (const auto found = counted.find(std::string(name)); found != counted.end())
      report.statistics.*field = std::stoull(found->second);
  }
  return report;
}

}  // namespace taut::batch
