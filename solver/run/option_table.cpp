#include <fmt/format.h>

#include "read/uppaal.h"
#include "run/formats.h"
#include "run/given.h"
#include "run/observing.h"
#include "run/options.h"
#include "run/values.h"

namespace taut::run {
namespace {

using Range = Option::Range;
using Value = Option::Value;
using enum Option::Effect;

Texts defines_in(const Request& request) {
  Texts texts;
  for (const auto& [name, value] : request.defines) texts.push_back(fmt::format("{}={}", name, value));
  return texts;
}

Texts lines_in(const Request& request) {
  Texts texts;
  for (const std::uint32_t line : request.lines) texts.push_back(std::to_string(line));
  return texts;
}

Texts on_any_menu(Texts Menu::* list) {
  Texts all;
  for (const ModelKind& kind : kKinds) {
    for (const Menu menu = kind.menu(); const std::string& name : menu.*list) {
      if (name.find(' ') == std::string::npos && std::ranges::count(all, name) == 0) all.push_back(name);
    }
  }
  return all;
}

Texts verdict_names() {
  Texts names;
  for (const Verdict verdict : kVerdicts) names.emplace_back(to_string(verdict));
  return names;
}

void add_never(Request& request, Value labels) {
  request.properties.push_back(fmt::format("never {}", fmt::join(names_listed(labels.text), ",")));
}

void add_queries(Request& request, Value file) {
  const std::vector<std::string> queries = read::queries_listed_in(file.text);
  if (queries.empty()) throw InputError({}, fmt::format("{} has no query", file.text));
  for (const std::string& query : queries) request.properties.push_back("query " + query);
}

void add_define(Request& request, Value value) {
  const std::size_t sign = value.text.find('=');
  if (sign == 0 || sign == std::string_view::npos)
    throw InputError({}, fmt::format("`{}` is not NAME=VALUE", value.text));
  request.defines[std::string(value.text.substr(0, sign))] = value.text.substr(sign + 1);
  const text::Constants are_numbers(request.defines);
}

void set_varied(Request& request, Value value) {
  if (value.text.find('=', 1) == std::string_view::npos) throw InputError({}, "takes NAME=VALUES");
  request.varied.emplace_back(value.text);
}

// `learning` names the usual method, so a manifest can undo its defaults with it.
void set_method(Request& request, Value name) {
  if (const Texts known = on_any_menu(&Menu::methods); std::ranges::count(known, name.text) == 0)
    throw InputError({}, fmt::format("`{}` is none of {}", name.text, fmt::join(known, ", ")));
  request.method = name.text == "learning" ? "" : name.text;
}

void set_steps(Request& request, Value steps) { request.clocks.steps = steps.number; }
void set_output(Request& request, Value path) { request.output = path.text; }

constexpr auto kOptions = std::to_array<Option>({
    // The question. Stored journals depend on the order of these.
    {.name = "--tighten",
     .help = "Tighten instead of checking",
     .commands = "batch split diff",
     .kinds = "charts networks parts",
     .effect = answer,
     .apply = [](Request& request, Value) { request.action = "tighten"; },
     .values_in = [](const Request& request) { return if_set(request.action == "tighten"); }},
    {.name = "--explore",
     .help = "Count states instead of checking",
     .commands = "batch",
     .kinds = "automata machines clocks processes charts",
     .effect = answer,
     .apply = [](Request& request, Value) { request.action = "explore"; },
     .values_in = [](const Request& request) { return if_set(request.action == "explore"); }},
    {.name = "--property",
     .value = "NAME",
     .usual = "the usual ones for the kind of file",
     .help = "A property to check; may be repeated",
     .commands = "check sweep draw unfold batch split diff",
     .kinds = "charts networks scripts automata machines clocks parts",
     .effect = property,
     .choices = [] { return on_any_menu(&Menu::properties); },
     .apply = [](Request& request, Value value) { request.properties.emplace_back(value.text); },
     .values_in = [](const Request& request) { return request.properties; }},
    {.name = "--never",
     .value = "LABELS",
     .help = "No reachable state has all these labels, as in cs1,cs2",
     .commands = "check sweep draw unfold batch diff",
     .kinds = "automata",
     .effect = property,
     .apply = add_never},
    {.name = "--query",
     .value = "FORMULA",
     .help = "A query in UPPAAL's language, as in 'A[] not deadlock'; may be repeated",
     .commands = "check sweep draw unfold batch diff",
     .kinds = "automata",
     .effect = property,
     .apply = [](Request& request, Value value) { request.properties.push_back(fmt::format("query {}", value.text)); }},
    {.name = "--queries",
     .value = "FILE",
     .help = "Each query of this .q file",
     .commands = "check sweep draw",
     .kinds = "automata",
     .effect = property,
     .apply = add_queries},
    {.name = "--ltl",
     .value = "FORMULA",
     .help = "Every endless schedule or run meets this, as in 'G F tick(a)' or 'G F P.idle'",
     .commands = "check sweep draw unfold batch diff",
     .kinds = "automata clocks",
     .effect = property,
     .apply = [](Request& request, Value value) { request.properties.push_back(fmt::format("ltl {}", value.text)); }},
    {.name = "--capacity",
     .value = "K",
     .range = Range{1, limit("capacity").most},
     .usual = "unbounded",
     .help = "A send blocks at a queue this long",
     .commands = "check sweep draw explore batch diff",
     .kinds = "machines",
     .effect = answer,
     .apply = [](Request& request, Value value) { request.machines.capacity = value.number; },
     .values_in = [](const Request& request) { return if_set(request.machines.capacity); }},
    {.name = "--discard-unspecified",
     .help = "A machine throws away a message that it has no edge for",
     .commands = "check sweep draw explore batch diff",
     .kinds = "machines",
     .effect = answer,
     .apply = [](Request& request, Value) { request.machines.discards = true; },
     .values_in = [](const Request& request) { return if_set(request.machines.discards); }},
    {.name = "--all-pairs",
     .help = "Also the difference of every two points or events",
     .commands = "tighten batch split",
     .kinds = "charts networks parts",
     .effect = answer,
     .apply = [](Request& request, Value) { request.timing.all_pairs = true; },
     .values_in = [](const Request& request) { return if_set(request.timing.all_pairs); }},
    {.name = "--define",
     .value = "NAME=VALUE",
     .help = "Give a constant another value; may be repeated",
     .commands = "check tighten explain minimize maximize solve sweep match simulate draw explore unfold project "
                 "schedule export batch split diff",
     .effect = answer,
     .apply = add_define,
     .values_in = defines_in},
    {.name = "--format",
     .value = "SUFFIX",
     .help = "Read the files as if they had this suffix",
     .commands = "check tighten explain minimize maximize solve sweep match simulate draw explore unfold project "
                 "schedule export batch split diff",
     .effect = answer,
     .choices = all_suffixes,
     .apply = [](Request& request, Value value) { request.format = value.text; },
     .values_in = [](const Request& request) { return if_set(request.format); }},
    {.name = "--method",
     .value = "NAME",
     .help = "Another algorithm, such as a baseline",
     .commands = "check tighten explain sweep draw explore batch diff",
     .kinds = "charts networks scripts automata processes",
     .effect = answer,
     .choices = [] { return on_any_menu(&Menu::methods); },
     .apply = set_method,
     .values_in = [](const Request& request) { return if_set(request.method); }},
    {.name = "--process",
     .value = "NAME",
     .usual = "that of the last assertion",
     .help = "The process of CSP whose states are meant, such as P or 'Q(2)'",
     .commands = "draw explore batch",
     .kinds = "processes",
     .effect = answer,
     .apply = [](Request& request, Value value) { request.process = value.text; },
     .values_in = [](const Request& request) { return if_set(request.process); }},
    {.name = "--depth",
     .value = "N",
     .range = Range{0, 4'000'000'000},
     .usual = "until the work is used up",
     .help = "Follow a graph's loops for this many rounds, or logical clocks for this many steps",
     .commands = "check tighten explain sweep draw explore batch diff",
     .kinds = "charts clocks",
     .effect = answer,
     .apply = [](Request& request, Value value) { request.timing.depth = request.clocks.depth = value.number; },
     .values_in = [](const Request& request) { return if_set(request.timing.depth); }},
    {.name = "--irreducible",
     .help = "Make each conflict irreducible, however long that takes",
     .commands = "check tighten explain sweep draw batch",
     .kinds = "charts networks scripts",
     .effect = answer,
     .apply = [](Request& request, Value) { request.timing.conflict_budget = kEndlessBudget; },
     .values_in = [](const Request& request) { return if_set(request.timing.conflict_budget == kEndlessBudget); }},
    {.name = "--line",
     .value = "N",
     .range = Range{1, UINT32_MAX},
     .help = "Only the sets on this line; may be repeated",
     .commands = "explain",
     .kinds = "charts networks",
     .effect = answer,
     .apply = [](Request& request, Value value) { request.lines.push_back(value.number); },
     .values_in = lines_in},
    {.name = "--of",
     .value = "DIFFERENCE",
     .usual = "the file's only `measure`, or its only objective",
     .help = "As in 'end - start'",
     .commands = "minimize maximize",
     .kinds = "networks scripts",
     .effect = answer,
     .apply = [](Request& request, Value value) { request.difference = value.text; },
     .values_in = [](const Request& request) { return if_set(request.difference); }},
    {.name = "--vary",
     .value = "NAME=VALUES",
     .help = "As in T1=100ms..2s:50ms, or T300=100ms,200ms,400ms; may be repeated",
     .commands = "sweep",
     .effect = answer,
     .is_required = true,
     .apply = set_varied,
     .values_in = [](const Request& request) { return request.varied; }},
    {.name = "--for",
     .value = "NAME[=SET]",
     .usual = "all values from 0 up",
     .help = "A constant to solve for, as in T1, or T1=[100ms,2s]; up to three",
     .commands = "solve",
     .kinds = "charts networks",
     .effect = answer,
     .is_required = true,
     .apply = [](Request& request, Value value) { request.sought.emplace_back(value.text); },
     .values_in = [](const Request& request) { return request.sought; }},
    {.name = "--events",
     .value = "LIST",
     .help = "Ask whether some run has these events, as in e2@1.5,e3",
     .commands = "unfold",
     .kinds = "automata",
     .effect = answer,
     .apply = [](Request& request, Value value) { request.events = value.text; },
     .values_in = [](const Request& request) { return if_set(request.events); }},
    {.name = "--steps",
     .value = "N",
     .range = Range{0, 1'000'000},
     .help = "Count the schedules of this length, and their deadlocks",
     .commands = "explore batch",
     .kinds = "clocks",
     .effect = answer,
     .apply = set_steps,
     .values_in = [](const Request& request) { return if_set(request.clocks.steps); }},
    {.name = "--steps",
     .value = "N",
     .range = Range{0, 1'000'000},
     .usual = "20",
     .help = "The schedule's length",
     .commands = "schedule",
     .kinds = "clocks",
     .effect = answer,
     .apply = set_steps},
    {.name = "--policy",
     .value = "POLICY",
     .usual = "random",
     .help = "random, maximal, minimal, lazy:a,b or active:a,b. Each further one chooses among the steps that are left",
     .commands = "schedule",
     .kinds = "clocks",
     .effect = answer,
     .choices = [] { return Texts{"random", "maximal", "minimal", "lazy:", "active:"}; },
     .apply = [](Request& request, Value value) { request.policies.emplace_back(value.text); },
     .values_in = [](const Request& request) { return request.policies; }},
    {.name = "--seed",
     .value = "N",
     .range = Range{0, UINT64_MAX},
     .usual = "1",
     .help = "For the random choices",
     .commands = "schedule",
     .kinds = "clocks",
     .effect = answer,
     .apply = [](Request& request, Value value) { request.clocks.seed = value.number; },
     .values_in =
         [](const Request& request) {
           return request.clocks.seed == 1 ? Texts() : if_set(std::to_string(request.clocks.seed));
         }},
    {.name = "--verify",
     .help = "Have each verdict confirmed by a checker that shares no code with the solver",
     .commands = "check tighten batch",
     .effect = answer,
     .apply = [](Request& request, Value) { request.resources.verifies = true; },
     .values_in = [](const Request& request) { return if_set(request.resources.verifies); }},

    // Effort.
    {.name = "--time-limit",
     .value = "TIME",
     .usual = "none, and 10min in a batch",
     .help = "For each problem: seconds, or as in 500ms, 10min, 2h. A longer one lets searches go further",
     .commands = "check tighten explain minimize maximize solve sweep match simulate draw explore unfold project "
                 "schedule smt batch split diff",
     .effect = problem,
     .apply = [](Request& request, Value value) { request.resources.time_limit = read_duration(value.text); }},
    {.name = "--memory-limit",
     .value = "SIZE",
     .usual = "none, and 4G in a batch",
     .help = "For each problem: megabytes, or as in 512M, 8G",
     .commands = "check tighten explain minimize maximize solve sweep match simulate draw explore unfold project "
                 "schedule smt batch split diff",
     .effect = problem,
     .apply = [](Request& request, Value value) { request.resources.memory_limit = read_bytes(value.text); }},
    {.name = "--stretch",
     .value = "N",
     .range = Range{1, 1000},
     .usual = "1",
     .help = "Multiply the limits on work, time and memory. A batch then retries its undecided problems",
     .commands = "check tighten explain minimize maximize solve sweep match simulate draw explore unfold project "
                 "schedule batch diff"},
    {.name = "--threads",
     .value = "N",
     .range = Range{1, 1024},
     .usual = "the cores that this process may use",
     .help = "Use this many threads",
     .commands = "check tighten explain minimize maximize solve sweep match simulate draw explore unfold project "
                 "schedule smt batch split diff",
     .apply = [](Request& request, Value value) { request.resources.threads = value.number; }},

    // Output.
    {.name = "--json",
     .help = "One line of JSON for each problem",
     .commands =
         "check tighten explain minimize maximize solve sweep match simulate explore unfold schedule report diff"},
    {.name = "--json", .help = "End with the counts as JSON; `report --json` has each result", .commands = "batch"},
    {.name = "--json", .help = "Say as JSON how many parts there are", .commands = "split"},
    {.name = "--full",
     .help = "Do not cut long lists short",
     .commands =
         "check tighten explain minimize maximize solve sweep match simulate explore unfold schedule report diff"},
    {.name = "--quiet", .help = "Print only what fails or is unknown, each on one line", .commands = "check"},
    {.name = "--sarif", .value = "FILE", .help = "Also write the findings here, in SARIF 2.1.0", .commands = "check"},
    {.name = "--pass-over",
     .help = "Pass over named files without a diagram to check, as in a folder",
     .commands = "check"},
    {.name = "--statistics",
     .help = "Say what the solver did",
     .commands = "check tighten explain minimize maximize solve sweep match simulate explore unfold schedule"},
    {.name = "--output",
     .value = "FILE",
     .help = "Write the input here, with its intervals tightened",
     .commands = "tighten",
     .kinds = "charts networks",
     .apply = set_output},
    {.name = "--output",
     .value = "FILE",
     .usual = "standard output",
     .help = "Write the picture here",
     .commands = "draw",
     .apply = set_output},
    {.name = "--output",
     .value = "FILE",
     .help = "Draw the result here, as SVG",
     .commands = "unfold schedule",
     .apply = set_output},
    {.name = "--output",
     .value = "FILE",
     .help = "Keep the best timing so far here, as JSON",
     .commands = "minimize maximize",
     .apply = set_output},
    {.name = "--output",
     .value = "FILE",
     .help = "Draw the safe values here, as SVG",
     .commands = "solve",
     .apply = set_output},
    {.name = "--proof",
     .value = "FILE",
     .help = "Write a proof of the answer here, which `taut-verify` checks",
     .commands = "check tighten",
     .kinds = "charts networks scripts",
     .apply = [](Request& request, Value value) { request.proof = value.text; }},
    {.name = "--chart",
     .value = "FILE",
     .help = "Write the first run or trace here, as Z.120",
     .commands = "check",
     .kinds = "automata machines processes",
     .apply = [](Request& request, Value value) { request.chart = value.text; }},
    {.name = "--vcd",
     .value = "FILE",
     .help = "Write the schedule here, as a value change dump",
     .commands = "schedule",
     .kinds = "clocks",
     .apply = [](Request& request, Value value) { request.dump = value.text; }},
    {.name = "--schedule",
     .help = "One schedule, with time to scale",
     .commands = "draw",
     .kinds = "charts networks automata processes",
     .apply = [](Request& request, Value) { request.picture.to_scale = true; }},
    {.name = "--finding",
     .value = "N",
     .range = Range{1, UINT32_MAX},
     .usual = "1",
     .help = "Draw the path or schedule of this finding",
     .commands = "draw",
     .apply = [](Request& request, Value value) { request.picture.finding = value.number; }},
    {.name = "--dot",
     .help = "Write the graph's source for Graphviz",
     .commands = "draw unfold",
     .kinds = "charts networks automata machines processes",
     .apply = [](Request& request, Value) { request.picture.as_dot = true; }},
    {.name = "--graph",
     .help = "The automata, or the states of machines or of a process, in place of a trace",
     .commands = "draw",
     .kinds = "automata machines processes",
     .apply = [](Request& request, Value) { request.picture.as_graph = true; }},

    // Suites.
    {.name = "--out", .value = "DIR", .help = "The folder for the results", .commands = "batch", .is_required = true},
    {.name = "--out", .value = "DIR", .help = "The folder for the parts", .commands = "split", .is_required = true},
    {.name = "--parts",
     .value = "N",
     .range = Range{1, 10'000},
     .help = "Make this many, or fewer if the problem has too few choices",
     .commands = "split",
     .is_required = true},
    {.name = "--shard",
     .value = "I/N",
     .usual = "0/1",
     .help = "Only this part of the suite; I counts from 0",
     .commands = "batch"},
    {.name = "--expect",
     .value = "VERDICT",
     .usual = "holds",
     .help = "The verdict that counts as success",
     .commands = "batch",
     .effect = problem,
     .choices = verdict_names},
    {.name = "--retry",
     .help = "Solve the undecided problems again, although their limits are the same",
     .commands = "batch"},
    {.name = "--against",
     .value = "DIR",
     .help = "Show what changed since this run; may be repeated",
     .commands = "report"},
    {.name = "--text", .value = "FILE", .help = "Write the summary", .commands = "report"},
    {.name = "--csv", .value = "FILE", .help = "Write a table; - is standard output", .commands = "report"},
    {.name = "--junit", .value = "FILE", .help = "Write JUnit XML", .commands = "report"},
    {.name = "--proof",
     .value = "FILE",
     .help = "Write the one proof of a split problem whose parts ran with --verify",
     .commands = "report"},
    {.name = "--html", .value = "FILE", .help = "Write one page, with the evidence", .commands = "report"},

    // Random problems.
    {.name = "--seed",
     .value = "N",
     .range = Range{0, UINT64_MAX},
     .usual = "1",
     .help = "Of the first problem",
     .commands = "generate"},
    {.name = "--size",
     .value = "N",
     .range = Range{3, 10'000'000},
     .help = "What it counts depends on the family",
     .commands = "generate"},
    {.name = "--constraints",
     .value = "N",
     .range = Range{1, 10'000'000},
     .usual = "as many as make it hard",
     .help = "Of a network",
     .commands = "generate"},
    {.name = "--pieces",
     .value = "N",
     .range = Range{1, 100},
     .usual = "3",
     .help = "The most intervals in a set",
     .commands = "generate"},
    {.name = "--instances",
     .value = "N",
     .range = Range{2, 1000},
     .usual = "4",
     .help = "Of a chart or graph",
     .commands = "generate"},
    {.name = "--noise",
     .value = "N",
     .range = Range{0, 100},
     .usual = "0",
     .help = "The percentage of sets that may miss the planted timing",
     .commands = "generate"},
    {.name = "--open-ends", .help = "Leave out some ends of intervals", .commands = "generate"},
    {.name = "--out",
     .value = "DIR",
     .usual = "standard output",
     .help = "Write files into this folder",
     .commands = "generate"},
    {.name = "--count",
     .value = "N",
     .range = Range{0, limit("suite-problems").most},
     .usual = "1, or 1000 for a suite",
     .help = "So many files, with --out",
     .commands = "generate"},
});

}  // namespace

std::span<const Option> options() {
  static const std::vector<Option> kAll = [] {
    std::vector<Option> all;
    for (const std::span<const Option> some : {std::span<const Option>(kOptions), match_options(), simulate_options()})
      all.insert(all.end(), some.begin(), some.end());
    return all;
  }();
  return kAll;
}

}  // namespace taut::run
