#include "options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

namespace taut {
namespace {

constexpr const char* kIntroduction =
    "Taut checks the timing of protocol specifications, exactly. It reads Message Sequence Charts and their graphs\n"
    "in Z.120 text (.mpr, .msc, .z120) and networks of time differences (.tcsp).\n";

constexpr const char* kExamples = R"(
A network is one constraint a line:         A chart, in short:
  reply - ask in [1,2] + (5,inf)              msc call;
  done - reply in [0,4]                       p: instance; out ask to q; time got [1,2]; endinstance;
  measure done - ask                          q: instance; label got; in ask from p; endinstance;
                                              endmsc;
Examples:
  taut check call.mpr                         can the timing be met? A schedule, or the lines that conflict
  taut tighten call.mpr                       exactly which values each constraint can take
  taut tighten --output tight.mpr call.mpr    the same file, with those values
  taut check --property race-free call.mpr    can two events swap?

Exit status: 0 holds, 1 fails, 2 refused, 3 unknown. `taut COMMAND --help` lists a command's options.)";

// A number with one of these units, as a whole multiple of the smallest.
std::uint64_t read_amount(const std::string& option, const std::string& text,
                          const std::map<std::string, std::uint64_t>& units) {
  constexpr Int128 kThousandth = power_of_ten(kTimeDigits - 3);
  const std::string digits = text.substr(0, text.find_first_not_of("0123456789."));
  const auto unit = units.find(CLI::detail::to_lower(CLI::detail::trim_copy(text.substr(digits.size()))));
  const std::optional<Time> number = std::ranges::count(digits, '.') <= 1 ? parse_time(digits) : std::nullopt;
  if (!number || *number == 0 || unit == units.end())
    throw CLI::ValidationError(option, "`" + text + "` is no positive amount with a known unit");
  return static_cast<std::uint64_t>(
      std::clamp<Int128>(*number / kThousandth * unit->second / 1000, 1, Int128{1} << 42));
}

void add_resources(CLI::App& command, Resources& resources) {
  command.add_option("--threads", resources.threads, "Default: the cores that this process may use")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
  command
      .add_option_function<std::string>(
          "--time-limit",
          [&](const std::string& text) {
            resources.time_limit = std::chrono::milliseconds(
                read_amount("--time-limit", text,
                            {{"", 1000}, {"ms", 1}, {"s", 1000}, {"m", 60'000}, {"min", 60'000}, {"h", 3'600'000}}));
          },
          "For each problem: seconds, or as in 500ms, 10min, 2h")
      ->type_name("TIME");
  command
      .add_option_function<std::string>(
          "--memory-limit",
          [&](const std::string& text) {
            std::map<std::string, std::uint64_t> units{{"", 1U << 20}, {"b", 1}};
            for (std::uint64_t size = 1; const std::string prefix : {"k", "m", "g", "t"})
              units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = size <<= 10;
            resources.memory_limit = read_amount("--memory-limit", text, units);
          },
          "Megabytes, or as in 512M, 8G")
      ->type_name("SIZE");
}

void add_analysis(CLI::App& command, Analysis& analysis) {
  Settings& settings = analysis.request.settings;
  command.add_option("files", analysis.files, "Charts, graphs or networks")->required()->type_name("FILE");
  command.add_flag("--json", analysis.json, "One line of JSON for each file");
  command.add_flag("--full", analysis.text.whole, "Do not cut long schedules short");
  command.add_flag("--statistics", analysis.text.statistics, "Say what the solver did");
  command.add_option("--format", analysis.request.format, "Read the files as if they had this suffix")
      ->type_name("SUFFIX");
  add_resources(command, analysis.request.resources);
  const std::map<std::string, Method> methods{{"learning", Method::learning},
                                              {"backtracking", Method::backtracking},
                                              {"path-consistency", Method::path_consistency},
                                              {"paths", Method::paths}};
  command
      .add_option_function<std::string>(
          "--method", [&settings, methods](const std::string& name) { settings.method = methods.at(name); },
          "learning (default), or a baseline: backtracking, path-consistency, paths")
      ->check(CLI::IsMember(methods).description(""))
      ->type_name("NAME");
  command
      .add_option_function<std::uint32_t>(
          "--depth", [&](std::uint32_t rounds) { settings.depth = rounds; },
          "Follow a graph's loops for up to this many rounds")
      ->type_name("N");
  command.add_flag_callback(
      "--irreducible", [&] { settings.conflict_budget = kNoConflictBudget; },
      "Make each conflict irreducible, however long that takes");
}

void add_generate(CLI::App& app, Command& chosen) {
  struct Given {
    Generation generation;
    std::string name;
    std::optional<std::size_t> size;
    std::optional<std::size_t> count;
  };
  const auto given = std::make_shared<Given>();
  Recipe& recipe = given->generation.recipe;
  CLI::App& command = *app.add_subcommand("generate", "Write seeded random problems, the same on every platform");
  std::vector<std::string> names{"suite"};
  std::string list = "Families, and what --size counts:\n";
  for (const Family& family : families()) {
    names.emplace_back(family.name);
    list += fmt::format("  {:<11}{} (default {})\n", family.name, family.about, family.usual_size);
  }
  command.footer(list +
                 "  suite      a mix of kinds and sizes, for `taut batch`; it takes only --seed, --count and --out");
  command.add_option("family", given->name, "One of those below")
      ->required()
      ->check(CLI::IsMember(names).description(""));
  command.add_option("--seed", recipe.seed, "Default: 1");
  command.add_option("--size", given->size)->check(CLI::Range(3, 10'000'000).description(""));
  command.add_option("--constraints", recipe.constraints, "Of a network. Default: as many as make it hard")
      ->check(CLI::Range(1, 10'000'000).description(""));
  command.add_option("--pieces", recipe.pieces, "The most intervals in a set. Default: 3")
      ->check(CLI::Range(1, 100).description(""));
  command.add_option("--instances", recipe.instances, "Default: 4")->check(CLI::Range(2, 1000).description(""));
  command.add_option("--noise", recipe.noise, "The percentage of sets that may miss the planted timing")
      ->check(CLI::Range(0, 100).description(""));
  command.add_flag("--open-ends", recipe.open_ends, "Leave out some ends of intervals");
  CLI::Option* out =
      command.add_option("--out", given->generation.out, "Write files into this folder")->type_name("DIR");
  command.add_option("--count", given->count, "So many files. Default: 1, or 1000 for a suite")->needs(out);
  command.callback([given, &chosen] {
    Generation& generation = given->generation;
    const auto family = std::ranges::find(families(), given->name, &Family::name);
    generation.family = family == families().end() ? nullptr : &*family;
    generation.count = given->count.value_or(generation.family == nullptr ? 1000 : 1);
    if (generation.family == nullptr && !generation.out) throw CLI::RequiredError("For a suite, --out");
    if (generation.family != nullptr) {
      generation.recipe.size = given->size.value_or(family->usual_size);
      if (generation.recipe.size > family->largest_size)
        throw CLI::ValidationError("--size", fmt::format("this family goes up to {}", family->largest_size));
    }
    chosen = generation;
  });
}

}  // namespace

Command parse_command_line(int count, char** arguments) {
  CLI::App app(kIntroduction, "taut");
  app.set_version_flag("--version", "taut " TAUT_VERSION);
  app.require_subcommand(0, 1);

  Analysis analysis;
  Request& request = analysis.request;
  CLI::App& check = *app.add_subcommand("check", "Decide properties, with evidence");
  check
      .add_option("--property", request.properties,
                  "proper, consistent, weakly-consistent or race-free; may be repeated.\nDefault: the first two")
      ->allow_extra_args(false)
      ->type_name("NAME");
  add_analysis(check, analysis);
  CLI::App& tighten = *app.add_subcommand("tighten", "Find the values that each constraint and measurement can take");
  tighten
      .add_option_function<std::string>(
          "-o,--output", [&](const std::string& path) { request.output = path; },
          "Write the input here, with its intervals tightened")
      ->type_name("FILE");
  tighten.add_flag("--all-pairs", request.settings.all_pairs, "Also the difference of every two points or events");
  add_analysis(tighten, analysis);
  CLI::App& exporting = *app.add_subcommand("export", "Write a network or a chart as SMT-LIB, for any solver to check");
  exporting.add_option("file", analysis.files)->required()->expected(1)->type_name("FILE");
  exporting.add_option("--format", request.format, "Read the file as if it had this suffix")->type_name("SUFFIX");
  SmtSolving solving;
  CLI::App& smt = *app.add_subcommand("smt", "Be an SMT-LIB solver for QF_IDL and QF_RDL");
  smt.add_option("file", solving.file, "Default: standard input")->type_name("FILE");
  add_resources(smt, solving.resources);
  Command chosen = static_cast<int>(Verdict::refused);
  add_generate(app, chosen);
  app.footer(kExamples);

  try {
    app.parse(count, arguments);
    if (request.output && analysis.files.size() > 1) throw CLI::ValidationError("--output", "takes one input file");
    if (tighten.parsed()) request.action = Action::tighten;
    if (exporting.parsed()) request.action = Action::export_smtlib;
    if (check.parsed() || tighten.parsed() || exporting.parsed()) return analysis;
    if (smt.parsed()) return solving;
    if (app.get_subcommands().empty()) std::cerr << app.help();
    return chosen;
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return 0;
  }
  return static_cast<int>(Verdict::refused);
}

}  // namespace taut
