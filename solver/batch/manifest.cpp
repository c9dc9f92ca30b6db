#include "batch/manifest.h"

#include <fmt/format.h>

#include "run/options.h"

namespace taut::batch {
namespace {

const run::Option* find_option(std::string_view name) {
  const auto found = std::ranges::find(run::request_options(), name, &run::Option::name);
  return found == run::request_options().end() ? nullptr : &*found;
}

Verdict read_verdict(std::string_view word) {
  if (const std::optional<Verdict> verdict = verdict_named(text::lower_case(word))) return *verdict;
  throw InputError({}, fmt::format("`{}` is none of holds, fails, refused and unknown", word));
}

GivenOptions read_options(text::Scanner& scanner) {
  GivenOptions options;
  while (!scanner.at_end() && !scanner.accept('\n')) {
    const Position position = scanner.position();
    const std::string_view word = scanner.phrase();
    GivenOption given{text::lower_case(word.substr(0, word.find('='))), {}, position};
    const run::Option* option = find_option(given.name);
    if (option == nullptr && given.name != "--tighten" && given.name != "--expect") {
      throw InputError(position,
                       fmt::format("`{}` is no option of a problem{}", word.substr(0, 40),
                                   word.starts_with('-') ? "" : "; a path with spaces goes in double quotes"));
    }
    const bool takes_value = option != nullptr ? !option->value_name.empty() : given.name == "--expect";
    if (given.name.size() < word.size()) {
      if (!takes_value) throw InputError(position, fmt::format("{} takes no value", given.name));
      given.value = word.substr(given.name.size() + 1);
    } else if (takes_value) {
      if (scanner.at_end() || scanner.peek() == '\n') scanner.fail_expecting("the value of " + given.name);
      given.value = scanner.phrase();
    }
    options.push_back(std::move(given));
  }
  return options;
}

struct Sweep {
  GivenOption* option;
  std::string prefix;
  std::vector<std::string> values{};
};

std::vector<Sweep> sweeps_in(GivenOptions& options) {
  std::vector<Sweep> sweeps;
  for (GivenOption& option : options) {
    const std::size_t sign = option.value.find('=');
    if (option.name != "--define" || sign == std::string::npos) continue;
    Sweep& sweep = sweeps.emplace_back(Sweep{&option, option.value.substr(0, sign + 1)});
    try {
      sweep.values = text::values_listed(std::string_view(option.value).substr(sign + 1));
    } catch (const InputError& error) {
      throw InputError(option.position, error.what());
    }
    std::size_t combinations = 1;
    for (const Sweep& each : sweeps) combinations *= each.values.size();
    if (combinations > text::kLargestSweep || sweeps.size() > 100)
      throw InputError(option.position, "this line sweeps more than 1000000 combinations, or 100 constants");
  }
  return sweeps;
}

}  // namespace

void Treatment::apply(const GivenOptions& options) {
  const bool names_property = std::ranges::any_of(options, [](const GivenOption& given) {
    const run::Option* option = find_option(given.name);
    return option != nullptr && option->kind == run::Option::Kind::checking;
  });
  if (names_property) request.properties.clear();
  for (const auto& [name, value, position] : options) {
    try {
      if (name == "--tighten") {
        request.action = run::Action::tighten;
      } else if (name == "--expect") {
        expected = read_verdict(value);
      } else {
        find_option(name)->apply(request, value);
        if (name == "--define") defined.push_back({position, value.substr(0, value.find('='))});
      }
    } catch (const InputError& error) {
      throw InputError(position, fmt::format("{}: {}", name, error.what()));
    }
  }
  // Naming a property asks for a check, whatever was said before.
  if (!names_property) return;
  const auto tightens = std::ranges::find(options, "--tighten", &GivenOption::name);
  if (tightens != options.end()) throw InputError(tightens->position, "--tighten and --property exclude each other");
  request.action = run::Action::check;
}

void read_manifest(std::string_view text, const GivenOptions& common,
                   const std::function<void(const Remark& path, const Treatment&)>& visit) {
  text::Scanner scanner(text, text::Scanner::Style::lines);
  Treatment defaults;
  while (!scanner.at_end()) {
    if (scanner.accept('\n')) continue;
    const Position position = scanner.position();
    const bool is_quoted = scanner.peek() == '"';
    const Remark path{position, std::string(scanner.phrase())};
    if (!is_quoted && path.text.starts_with("--"))
      throw InputError(position, "a line begins with a path, or with `defaults`");
    GivenOptions options = read_options(scanner);
    if (!is_quoted && text::same_letters(path.text, "defaults")) {
      defaults.apply(options);
      continue;
    }
    const std::vector<Sweep> sweeps = sweeps_in(options);
    for (std::size_t combination = 0;; ++combination) {
      std::size_t rest = combination;
      for (const Sweep& sweep : sweeps) {
        sweep.option->value = sweep.prefix + sweep.values[rest % sweep.values.size()];
        rest /= sweep.values.size();
      }
      if (rest > 0) break;
      Treatment own;
      own.apply(options);
      Treatment whole = defaults;
      whole.apply(common);
      whole.apply(options);
      whole.label = run::describe_question(own.request);
      visit(path, whole);
    }
  }
}

}  // namespace taut::batch
