#include "run/options.h"

#include <fmt/format.h>

#include <charconv>

namespace taut::run {
namespace {

using Unit = std::pair<std::string_view, std::uint64_t>;

// A number with one of these units, as a whole multiple of the smallest.
std::uint64_t read_amount(std::string_view text, std::initializer_list<Unit> units) {
  constexpr Int128 kThousandth = power_of_ten(kTimeDigits - 3);
  const std::string_view digits = text.substr(0, text.find_first_not_of("0123456789."));
  const std::string_view name = text.substr(std::min(text.find_first_not_of(' ', digits.size()), text.size()));
  const auto* unit = std::ranges::find_if(units, [&](Unit known) { return text::same_letters(name, known.first); });
  const std::optional<Time> number = std::ranges::count(digits, '.') <= 1 ? parse_time(digits) : std::nullopt;
  if (!number || *number == 0 || unit == units.end())
    throw InputError({}, fmt::format("`{}` is no positive amount with a known unit", text));
  return static_cast<std::uint64_t>(
      std::clamp<Int128>(*number / kThousandth * unit->second / 1000, 1, Int128{1} << 42));
}

void set_time_limit(Request& request, std::string_view text) {
  request.resources.time_limit = std::chrono::milliseconds(
      read_amount(text, {{"", 1000}, {"ms", 1}, {"s", 1000}, {"m", 60'000}, {"min", 60'000}, {"h", 3'600'000}}));
}

void set_memory_limit(Request& request, std::string_view text) {
  constexpr std::uint64_t kK = 1024;
  constexpr std::uint64_t kM = kK * kK;
  constexpr std::uint64_t kG = kK * kM;
  request.resources.memory_limit = read_amount(text, {{"", kM},
                                                      {"b", 1},
                                                      {"k", kK},
                                                      {"kb", kK},
                                                      {"kib", kK},
                                                      {"m", kM},
                                                      {"mb", kM},
                                                      {"mib", kM},
                                                      {"g", kG},
                                                      {"gb", kG},
                                                      {"gib", kG},
                                                      {"t", kK * kG},
                                                      {"tb", kK * kG},
                                                      {"tib", kK * kG}});
}

// In the order of Method.
constexpr std::array<std::string_view, 7> kMethods{"learning",  "backtracking", "path-consistency", "paths", "zones",
                                                   "unfolding", "whole"};

void set_method(Request& request, std::string_view name) {
  const auto* found = std::ranges::find(kMethods, name);
  if (found == kMethods.end()) throw InputError({}, fmt::format("`{}` is none of {}", name, fmt::join(kMethods, ", ")));
  request.settings.method = static_cast<tcsp::Method>(found - kMethods.begin());
}

void add_define(Request& request, std::string_view text) {
  const std::size_t sign = text.find('=');
  if (sign == 0 || sign == std::string_view::npos) throw InputError({}, fmt::format("`{}` is not NAME=VALUE", text));
  request.defines[std::string(text.substr(0, sign))] = text.substr(sign + 1);
  const text::Constants are_numbers(request.defines);
}

using Kind = Option::Kind;
constexpr auto kOptions = std::to_array<Option>({
    {"--property", Kind::checking, "NAME",
     "May be repeated. Default: the usual ones for the kind of file. Charts have\n"
     "proper, consistent, requirements (the usual ones), weakly-consistent,\n"
     "race-free, acyclic, fifo, deadlock-free, livelock-free, local-choice,\n"
     "bounded and realizable",
     [](Request& request, std::string_view name) { request.properties.emplace_back(name); }},
    {"--never", Kind::checking, "LABELS", "Automata: no reachable state has all these labels, as in cs1,cs2",
     [](Request& request, std::string_view labels) {
       request.properties.push_back(fmt::format("never {}", fmt::join(names_listed(labels), ",")));
     }},
    {"--ltl", Kind::checking, "FORMULA", "Logical clocks: every endless schedule meets this, as in 'G F tick(a)'",
     [](Request& request, std::string_view formula) { request.properties.push_back(fmt::format("ltl {}", formula)); }},
    {"--capacity", Kind::bounding, "K", "Machines: a send blocks at a queue this long. Default: unbounded",
     [](Request& request, std::string_view count) {
       request.settings.capacity = read_count(count, 1, explain::kLargestCapacity);
     }},
    {"--all-pairs", Kind::tightening, "", "Also the difference of every two points or events",
     [](Request& request, std::string_view /*value*/) { request.settings.all_pairs = true; }},
    {"--define", Kind::reading, "NAME=VALUE", "Give a constant another value; may be repeated", add_define},
    {"--format", Kind::reading, "SUFFIX", "Read the files as if they had this suffix",
     [](Request& request, std::string_view suffix) { request.format = suffix; }},
    {"--method", Kind::solving, "NAME",
     "For charts and networks a baseline: backtracking, path-consistency, paths.\nFor automata: zones or unfolding. "
     "For CSP: whole",
     set_method},
    {"--depth", Kind::bounding, "N",
     "Follow a graph's loops for this many rounds, or logical clocks for this many steps",
     [](Request& request, std::string_view rounds) { request.settings.depth = read_count(rounds, 0, 4'000'000'000); }},
    {"--irreducible", Kind::solving, "", "Make each conflict irreducible, however long that takes",
     [](Request& request, std::string_view /*value*/) {
       request.settings.conflict_budget = explain::kNoConflictBudget;
     }},
    {"--time-limit", Kind::limit, "TIME", "For each problem: seconds, or as in 500ms, 10min, 2h", set_time_limit},
    {"--memory-limit", Kind::limit, "SIZE", "For each problem: megabytes, or as in 512M, 8G", set_memory_limit},
});

}  // namespace

std::span<const Option> request_options() { return kOptions; }

std::string describe_question(const Request& request) {
  const explain::Settings& settings = request.settings;
  std::string text = request.action == Action::tighten ? " --tighten" : "";
  for (const std::string& name : request.properties) {
    const std::size_t space = name.find(' ');
    text += space == std::string::npos ? " --property " + name
                                       : fmt::format(" --{} \"{}\"", name.substr(0, space), name.substr(space + 1));
  }
  if (settings.capacity) text += fmt::format(" --capacity {}", *settings.capacity);
  if (settings.all_pairs) text += " --all-pairs";
  for (const auto& [name, value] : request.defines) text += fmt::format(" --define {}={}", name, value);
  if (!request.format.empty()) text += " --format " + request.format;
  if (settings.method != tcsp::Method::learning) text += fmt::format(" --method {}", name_of(settings.method));
  if (settings.depth) text += fmt::format(" --depth {}", *settings.depth);
  if (settings.conflict_budget == explain::kNoConflictBudget) text += " --irreducible";
  return text;
}

std::string_view name_of(tcsp::Method method) { return kMethods[static_cast<std::size_t>(method)]; }

std::vector<std::string> names_listed(std::string_view list) {
  std::vector<std::string> names;
  for (std::size_t start = 0, end = 0; start <= list.size(); start = end + 1) {
    end = std::min(list.find(',', start), list.size());
    if (names.emplace_back(text::trimmed(list.substr(start, end - start))).empty())
      throw InputError({}, "a list of names has an empty entry");
  }
  return names;
}

std::uint64_t read_count(std::string_view text, std::uint64_t least, std::uint64_t most) {
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size() || count < least || count > most)
    throw InputError({}, fmt::format("`{}` is no whole number from {} to {}", text, least, most));
  return count;
}

}  // namespace taut::run
