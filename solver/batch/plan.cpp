#include "batch/plan.h"

#include <boost/algorithm/hex.hpp>
#include <nlohmann/json.hpp>

#include "run/formats.h"
#include "text/files.h"
#include "write/file_error.h"
#include "write/part.h"

namespace taut::batch {
namespace {

constexpr std::string_view kReplacement = "\uFFFD";

// JSON cannot hold a byte that is not UTF-8, so a name that has one is also given in hexadecimal.
void write_name(write::JsonWriter& json, const std::string& key, std::string_view name) {
  json.text(key, name);
  if (write::with_bytes_spelled(name) != name || name.find(kReplacement) != std::string_view::npos)
    json.text(key + "_bytes", boost::algorithm::hex(std::string(name)));
}

PlannedProblem read_problem(const nlohmann::json& line) {
  bool has_lost_bytes = false;
  const auto name = [&](const std::string& key) {
    if (line.contains(key + "_bytes")) return boost::algorithm::unhex(line.at(key + "_bytes").get<std::string>());
    auto text = line.at(key).get<std::string>();
    has_lost_bytes = has_lost_bytes || text.find(kReplacement) != std::string::npos;
    return text;
  };
  PlannedProblem problem{name("file"), name("label"), name("below_root"), Key::parse(line.at("key").get<std::string>()),
                         verdict_named(line.value("expect", ""))};
  problem.has_lost_bytes = has_lost_bytes;
  problem.verifies = line.value("verify", false);
  if (line.contains("part")) problem.origin = std::make_shared<read::Origin>(read::read_origin(line["part"].dump()));
  return problem;
}

// Nothing for a part that is damaged either. That is a problem of its own, and will be refused.
std::optional<read::Origin> origin_of(const Suite::Member& member, const std::optional<std::string>& content) try {
  const run::Format* format = run::find_format(member.file, member.treatment.request.format);
  if (!content || format == nullptr || format->kind != "parts") return std::nullopt;
  return read::read_part(*content).origin;
} catch (const InputError&) {
  return std::nullopt;
}

}  // namespace

WrittenPlan write_plan(const std::filesystem::path& path, const Suite& suite, Shard shard) try {
  WrittenPlan plan;
  plan.keys.reserve(suite.size());
  text::replace_file(path, [&](const text::Append& write) {
    write::JsonWriter heading;
    heading.object("", [&] {
      heading.number("plan", 1);
      heading.number("shard", shard.index);
      heading.number("shards", shard.count);
      heading.text("suite", suite.identity().text());
      heading.number("problems", suite.size());
      heading.number("started", std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count());
      if (!suite.whole().empty()) heading.text("whole", suite.whole());
      std::error_code ignored;
      write_name(heading, "folder", std::filesystem::current_path(ignored).string());
    });
    write(std::move(heading).line());
    for (std::size_t index = 0; index < suite.size(); ++index) {
      const Suite::Member member = suite[index];
      const std::optional<std::string> content = member.read();
      write::JsonWriter json;
      json.object("", [&] {
        write_name(json, "file", member.file);
        write_name(json, "label", member.treatment.label);
        write_name(json, "below_root", member.below_root);
        json.text("key", plan.keys.emplace_back(member.key(content)).text());
        if (member.treatment.expected) json.text("expect", to_string(*member.treatment.expected));
        if (member.treatment.request.resources.verifies) json.flag("verify", true);
        if (const std::optional<read::Origin> origin = origin_of(member, content))
          json.object("part", [&] { write::write_origin(json, plan.parts[index] = *origin); });
      });
      write(std::move(json).line());
    }
  });
  return plan;
} catch (const InputError& error) {
  throw write::FileError(path, error);
}

PlanHeading read_plan(std::istream& input, const std::function<void(PlannedProblem)>& visit) {
  std::uint32_t number = 0;
  const auto next = [&] {
    std::string line;
    std::getline(input, line);
    ++number;
    return nlohmann::json::parse(line);
  };
  try {
    const nlohmann::json first = next();
    if (std::any_of(first.begin(), first.end(), std::mem_fn(&nlohmann::json::is_number_float)))
      throw std::out_of_range("number");
    if (first.at("plan") != 1) throw InputError({1, 1}, "a later version of Taut wrote this plan");
    PlanHeading heading{{first.at("shard"), first.at("shards")},
                        Key::parse(first.at("suite").get<std::string>()),
                        first.at("started"),
                        first.value("whole", ""),
                        first.contains("folder_bytes") ? boost::algorithm::unhex(first.value("folder_bytes", ""))
                                                       : first.value("folder", "")};
    if (heading.shard.index >= heading.shard.count || heading.shard.count > limit("shards").most)
      throw std::out_of_range("shard");
    for (auto left = first.at("problems").get<std::uint64_t>(); visit && left > 0; --left) visit(read_problem(next()));
    return heading;
  } catch (const InputError&) {
    throw;
  } catch (const std::exception&) {
    throw InputError({number, 1},
                     "this line of the plan is damaged or missing; running the batch again writes a new plan");
  }
}

}  // namespace taut::batch
