#include "options.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "run/options.h"
#include "text/outputs.h"

namespace taut::command {
namespace {

constexpr const char* kIntroduction =
    "Taut checks the timing of protocol specifications, exactly. It reads Message Sequence Charts and their graphs\n"
    "in Z.120 text (.mpr, .msc), diagrams of mscgen (.msc), PlantUML (.puml) and Mermaid (.mmd), networks of time\n"
    "differences (.tcsp), SMT-LIB difference logic (.smt2), timed automata (.tck), communicating machines (.fsm),\n"
    "logical clocks (.lc) and CSP (.csp).\n";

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
  taut explain call.mpr                       the sums behind a conflict, or behind each tightened bound
  taut draw call.mpr -o call.svg              a picture, with the findings marked
  taut sweep sip.mmd --vary T1=100ms..2s:50ms for which values do the requirements hold?
  taut batch specs --out night                a whole folder; run again, it resumes
  taut report night --html night.html         the results, failures first

Exit status: 0 holds, 1 fails, 2 refused, 3 unknown. `taut COMMAND --help` lists a command's options.)";

using Kind = run::Option::Kind;
using TakeOption = std::function<void(const run::Option&, const std::string& value)>;

void add_options(CLI::App& command, std::initializer_list<Kind> kinds, const TakeOption& take) {
  for (const run::Option& option : run::request_options()) {
    if (std::ranges::count(kinds, option.kind) == 0) continue;
    const std::string name(option.name);
    const auto take_each = [take, &option, name](const std::vector<std::string>& values) {
      try {
        for (const std::string& value : values) take(option, value);
      } catch (const InputError& error) {
        throw CLI::ValidationError(name, error.what());
      }
    };
    if (option.value_name.empty()) {
      command.add_flag_callback(name, [take_each] { take_each({""}); }, std::string(option.help));
    } else {
      command.add_option_function<std::vector<std::string>>(name, take_each, std::string(option.help))
          ->allow_extra_args(false)
          ->option_text(std::string(option.value_name));
    }
  }
}

TakeOption into(run::Request& request) {
  return [&request](const run::Option& option, const std::string& value) { option.apply(request, value); };
}

void add_threads(CLI::App& command, unsigned& threads) {
  command.add_option("--threads", threads, "Default: the cores that this process may use")
      ->check(CLI::Range(1, 1024).description(""))
      ->type_name("N");
}

void check_outputs(const Analysis& analysis) {
  text::Outputs outputs;
  for (const auto& path : {analysis.request.output, analysis.request.chart, analysis.request.dump}) {
    if (!path) continue;
    if (analysis.files.size() > 1) throw CLI::ValidationError("writing a file takes one input file");
    outputs.add(*path);
  }
  for (const std::string& file : analysis.files) outputs.protect(file);
}

void check_outputs(const Generation& generation) {
  // In a new folder there is nothing to lose.
  if (std::error_code ignored; !generation.out || !std::filesystem::exists(*generation.out, ignored)) return;
  text::Outputs outputs;
  for (std::size_t index = 0; index < generation.count; ++index)
    outputs.add(*generation.out / generation.member(index).name);
}

// `chosen` becomes the analysis once the command has been parsed.
std::pair<CLI::App&, Analysis&> add_analysis(CLI::App& app, run::Action action, const char* name, const char* about,
                                             std::initializer_list<Kind> kinds, Command& chosen) {
  const auto analysis = std::make_shared<Analysis>();
  run::Request& request = analysis->request;
  request.action = action;
  CLI::App& command = *app.add_subcommand(name, about);
  CLI::Option* files = command.add_option("files", analysis->files)->required()->type_name("FILE");
  if (analysis->prints_product()) {
    files->expected(1);
  } else {
    command.add_flag("--json", analysis->json, "One line of JSON for each file");
    command.add_flag("--full", analysis->text.whole, "Do not cut long schedules short");
    command.add_flag("--statistics", analysis->text.statistics, "Say what the solver did");
  }
  add_options(command, kinds, into(request));
  if (action != run::Action::export_smtlib) add_threads(command, request.resources.threads);
  command.callback([analysis, &chosen] {
    check_outputs(*analysis);
    chosen = *analysis;
  });
  return {command, *analysis};
}

void add_check(CLI::App& app, Command& chosen) {
  const auto [command, analysis] =
      add_analysis(app, run::Action::check, "check", "Decide properties, with evidence",
                   {Kind::checking, Kind::reading, Kind::solving, Kind::bounding, Kind::limit}, chosen);
  command
      .add_option("--chart", analysis.request.chart,
                  "Automata and machines: write the first run or trace here, as Z.120")
      ->type_name("FILE");
}

void add_tighten(CLI::App& app, Command& chosen) {
  const auto [command, analysis] = add_analysis(
      app, run::Action::tighten, "tighten", "Find the values that each constraint and measurement can take",
      {Kind::tightening, Kind::reading, Kind::solving, Kind::bounding, Kind::limit}, chosen);
  command.add_option("-o,--output", analysis.request.output, "Write the input here, with its intervals tightened")
      ->type_name("FILE");
}

void add_explain(CLI::App& app, Command& chosen) {
  const auto [command, analysis] = add_analysis(app, run::Action::explain, "explain",
                                                "Say why constraints conflict, or what forces each tightened bound",
                                                {Kind::reading, Kind::solving, Kind::bounding, Kind::limit}, chosen);
  command.add_option("--line", analysis.request.lines, "Only the sets on this line; may be repeated")
      ->allow_extra_args(false)
      ->type_name("N");
}

void add_sweep(CLI::App& app, Command& chosen) {
  const auto [command, analysis] =
      add_analysis(app, run::Action::sweep, "sweep", "Find the values of a constant for which the properties hold",
                   {Kind::checking, Kind::reading, Kind::solving, Kind::bounding, Kind::limit}, chosen);
  command.add_option("--vary", analysis.request.varied, "As in T1=100ms..2s:50ms, or T300=100ms,200ms,400ms")
      ->required()
      ->check([](const std::string& text) { return text.find('=', 1) == std::string::npos ? "takes NAME=VALUES" : ""; })
      ->type_name("NAME=VALUES");
}

void add_draw(CLI::App& app, Command& chosen) {
  const auto [command, analysis] =
      add_analysis(app, run::Action::draw, "draw", "Draw a file as SVG, with what `check` finds in it",
                   {Kind::checking, Kind::reading, Kind::solving, Kind::bounding, Kind::limit}, chosen);
  draw::PictureOptions& picture = analysis.request.picture;
  command.add_option("-o,--output", analysis.request.output, "Default: standard output")->type_name("FILE");
  command.add_flag("--schedule", picture.to_scale, "One schedule, with time to scale");
  command.add_option("--finding", picture.finding, "Draw the path or schedule of this finding. Default: 1")
      ->check(CLI::PositiveNumber.description(""))
      ->type_name("N");
  command.add_flag("--dot", picture.as_dot, "Write the graph's source for Graphviz");
  command.add_flag("--graph", picture.as_graph, "The automata, or the states of machines, in place of a trace");
}

void add_steps(CLI::App& command, Analysis& analysis, const char* about) {
  command.add_option("--steps", analysis.request.settings.steps, about)
      ->check(CLI::Range(0, 1'000'000).description(""))
      ->type_name("N");
}

void add_explore(CLI::App& app, Command& chosen) {
  const auto [command, analysis] =
      add_analysis(app, run::Action::explore, "explore", "Count the states of automata, machines or logical clocks",
                   {Kind::reading, Kind::bounding, Kind::limit}, chosen);
  add_steps(command, analysis, "Logical clocks: count the schedules of this length, and their deadlocks");
}

void add_schedule(CLI::App& app, Command& chosen) {
  const auto [command, analysis] =
      add_analysis(app, run::Action::schedule, "schedule", "Make a schedule of logical clocks",
                   {Kind::reading, Kind::limit}, chosen);
  add_steps(command, analysis, "Its length. Default: 20");
  command
      .add_option("--policy", analysis.request.policies,
                  "random (default), maximal, minimal, lazy:a,b or active:a,b.\nEach further one chooses among the "
                  "steps that are left")
      ->allow_extra_args(false)
      ->type_name("POLICY");
  command.add_option("--seed", analysis.request.seed, "Default: 1")->type_name("N");
  command.add_option("-o,--output", analysis.request.output, "Draw it here, as SVG")->type_name("FILE");
  command.add_option("--vcd", analysis.request.dump, "Write it here, as a value change dump")->type_name("FILE");
}

void add_unfold(CLI::App& app, Command& chosen) {
  const auto [command, analysis] = add_analysis(app, run::Action::unfold, "unfold",
                                                "Build the finite complete prefix of a network of timed automata",
                                                {Kind::checking, Kind::reading, Kind::limit}, chosen);
  analysis.request.settings.method = tcsp::Method::unfolding;
  command.add_option("--events", analysis.request.events, "Does some run have these events, as in e2@1.5,e3?")
      ->type_name("LIST");
  command.add_option("-o,--output", analysis.request.output, "Draw the prefix here, as SVG")->type_name("FILE");
  command.add_flag("--dot", analysis.request.picture.as_dot, "Draw it as source for Graphviz");
}

void add_project(CLI::App& app, Command& chosen) {
  add_analysis(app, run::Action::project, "project", "Write a realizable graph as one machine for each instance",
               {Kind::reading, Kind::limit}, chosen);
}

void add_export(CLI::App& app, Command& chosen) {
  add_analysis(app, run::Action::export_smtlib, "export",
               "Write a network or a chart as SMT-LIB, for any solver to check", {Kind::reading}, chosen);
}

void add_smt(CLI::App& app, Command& chosen) {
  const auto given = std::make_shared<std::pair<std::string, run::Request>>();
  CLI::App& command = *app.add_subcommand("smt", "Be an SMT-LIB solver for QF_IDL and QF_RDL");
  command.add_option("file", given->first, "Default: standard input")->type_name("FILE");
  add_options(command, {Kind::limit}, into(given->second));
  add_threads(command, given->second.resources.threads);
  command.callback([given, &chosen] { chosen = SmtSolving{given->first, given->second.resources}; });
}

batch::Shard read_shard(std::string_view text) try {
  const std::size_t slash = text.find('/');
  const auto count = static_cast<std::uint32_t>(
      run::read_count(slash == std::string_view::npos ? "" : text.substr(slash + 1), 1, batch::kMostShards));
  return {static_cast<std::uint32_t>(run::read_count(text.substr(0, slash), 0, count - 1)), count};
} catch (const InputError&) {
  throw CLI::ValidationError("--shard", "takes I/N, where I counts from 0 and is below N, and N is at most 100000");
}

void add_batch(CLI::App& app, Command& chosen) {
  const auto batching = std::make_shared<Batching>();
  batch::Batch* const batch = &batching->batch;
  batch::GivenOptions& options = batch->options;
  CLI::App& command = *app.add_subcommand("batch", "Solve a whole suite; run again, it resumes");
  command.add_option("paths", batch->paths, "Folders, files or manifests (.suite)")->required()->type_name("PATH");
  command.add_option("--out", batch->out, "The folder for the results")->required()->type_name("DIR");
  command
      .add_option_function<std::string>(
          "--shard", [&shard = batch->shard](const std::string& text) { shard = read_shard(text); },
          "Only this part of the suite; I counts from 0")
      ->type_name("I/N");
  command.add_flag_callback("--tighten", [&] { options.push_back({"--tighten"}); }, "Tighten instead of checking");
  command
      .add_option_function<std::string>(
          "--expect", [&](const std::string& verdict) { options.push_back({"--expect", verdict}); },
          "The verdict that counts as success")
      ->type_name("VERDICT");
  command.add_option("--stretch", batch->stretch, "Multiply every limit, and so retry the undecided problems")
      ->check(CLI::Range(1, 1000).description(""))
      ->type_name("N");
  command.add_flag("--json", batching->json, "End with the counts as JSON; `report --json` has each result");
  command.add_flag("--retry", batch->retries, "Solve the undecided problems again, although their limits are the same");
  add_options(command, {Kind::checking, Kind::tightening, Kind::reading, Kind::solving, Kind::bounding, Kind::limit},
              [&](const run::Option& option, const std::string& value) {
                options.push_back({std::string(option.name), value});
              });
  add_threads(command, batch->threads);
  command.footer(R"(Unless said otherwise, each problem gets 10min and 4G. A manifest has one path on each line:
  defaults --time-limit 30s
  flows/
  flows/lost-ack.mpr --expect fails
  invite.mpr --tighten --define T1=250,500,1000 --define T2=2000..8000:2000)");
  command.callback([batching, &chosen] { chosen = *batching; });
}

void add_report(CLI::App& app, Command& chosen) {
  const auto reporting = std::make_shared<Reporting>();
  CLI::App& command = *app.add_subcommand("report", "Merge and present the results of batches");
  command.add_option("folders", reporting->folders, "What `batch` had as --out")->required()->type_name("DIR");
  command.add_option("--against", reporting->against, "Show what changed since this run")
      ->allow_extra_args(false)
      ->type_name("DIR");
  command.add_flag("--json", reporting->json, "One line of JSON for each problem, instead of the summary");
  command.add_flag("--full", reporting->whole, "Do not cut the summary's lists short");
  command.add_option("--text", reporting->text, "Write the summary")->type_name("FILE");
  command.add_option("--csv", reporting->csv, "Write a table; - is standard output")->type_name("FILE");
  command.add_option("--junit", reporting->junit, "Write JUnit XML")->type_name("FILE");
  command.add_option("--html", reporting->html, "Write one page, with the evidence")->type_name("FILE");
  command.callback([reporting, &chosen] { chosen = *reporting; });
}

void add_generate(CLI::App& app, Command& chosen) {
  struct Given {
    Generation generation;
    std::string name;
    std::optional<std::size_t> size;
    std::optional<std::size_t> count;
  };
  const auto given = std::make_shared<Given>();
  generators::Recipe& recipe = given->generation.recipe;
  CLI::App& command = *app.add_subcommand("generate", "Write seeded random problems, the same on every platform");
  std::vector<std::string> names{"suite"};
  std::string list = "Families, and what --size counts:\n";
  for (const generators::Family& family : generators::families()) {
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
    const auto family = std::ranges::find(generators::families(), given->name, &generators::Family::name);
    generation.family = family == generators::families().end() ? nullptr : &*family;
    generation.count = given->count.value_or(generation.family == nullptr ? 1000 : 1);
    if (generation.family == nullptr && !generation.out) throw CLI::RequiredError("For a suite, --out");
    if (generation.family != nullptr) {
      generation.recipe.size = given->size.value_or(family->usual_size);
      if (generation.recipe.size > family->largest_size)
        throw CLI::ValidationError("--size", fmt::format("this family goes up to {}", family->largest_size));
    }
    check_outputs(generation);
    chosen = generation;
  });
}

}  // namespace

generators::SuiteMember Generation::member(std::size_t index) const {
  if (family == nullptr) return generators::suite_member(recipe.seed, index);
  generators::Recipe own = recipe;
  own.seed += index;
  return {fmt::format("{}-{}.{}", family->name, own.seed, family->suffix), family, own};
}

Command parse_command_line(int count, char** arguments) {
  CLI::App app(kIntroduction, "taut");
  app.set_version_flag("--version", "taut " TAUT_VERSION);
  app.require_subcommand(0, 1);

  Command chosen = static_cast<int>(Verdict::refused);
  for (const auto add : {add_check, add_tighten, add_explain, add_sweep, add_draw, add_explore, add_unfold, add_project,
                         add_schedule, add_batch, add_report, add_smt, add_export, add_generate})
    add(app, chosen);
  app.footer(kExamples);

  try {
    app.parse(count, arguments);
    if (app.get_subcommands().empty()) std::cerr << app.help();
    return chosen;
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) return 0;
  }
  return static_cast<int>(Verdict::refused);
}

}  // namespace taut::command
