#include "api/question.h"

#include <fmt/format.h>

#include "run/formats.h"
#include "text/outputs.h"

namespace taut::inline v1 {
namespace {

// Those that a request takes, and the three that Question looks up. The others steer a terminal's output.
bool is_offered(const run::Option& option, run::Action action) {
  constexpr auto kLookedUp = std::to_array<std::string_view>({"--stretch", "--full", "--statistics"});
  return option.commands.has(action) && (option.apply != nullptr || std::ranges::count(kLookedUp, option.name) > 0);
}

void require_offered(run::Action action, const Argument& argument) {
  const run::Option* option = run::find_option(action, argument.name);
  if (option == nullptr || !is_offered(*option, action))
    throw InputError({}, fmt::format("{} has no option {}", action->name, argument.name));
  // Otherwise the value "false" would switch a flag on.
  if (option->value.empty() && !argument.value.empty()) throw InputError({}, argument.name + " takes no value");
}

// A second value that only took the place of the first would make the answer pass for one about both.
bool keeps_all(const run::Option& option, std::size_t count, const run::Request& request) {
  if (count <= 1 || option.effect == run::Option::Effect::property) return true;
  return option.values_in != nullptr && option.values_in(request).size() >= count;
}

}  // namespace

std::vector<CommandHelp> commands() {
  std::vector<CommandHelp> all;
  for (const run::Command& command : run::kCommands) {
    if (command.carry_out == nullptr) continue;
    CommandHelp own{std::string(command.name), std::string(command.help),
                    command.output == run::Command::Output::product};
    for (const run::Option& option : run::options()) {
      if (is_offered(option, command))
        own.options.push_back({std::string(option.name), std::string(option.value), option.description()});
    }
    all.push_back(std::move(own));
  }
  return all;
}

namespace api {

run::Action action_named(std::string_view name) {
  std::vector<std::string_view> known;
  for (const run::Command& command : run::kCommands) {
    if (command.carry_out == nullptr) continue;
    if (command.name == name) return command;
    known.push_back(command.name);
  }
  throw InputError({}, fmt::format("the command `{}` is none of {}", name, fmt::join(known, ", ")));
}

Question::Question(run::Action action, const Options& options, std::vector<std::string> properties)
    : request_{.action = action, .properties = std::move(properties)},
      on_cancel_(options.cancel, [this] { is_cancelled_ = true; }) {
  take_members(options);
  take_arguments(options.arguments);
  const run::GivenOption* stretch = given("--stretch");
  request_.resources = run::stretched(
      request_.resources, stretch == nullptr ? 1 : run::find_option(action, "--stretch")->read(stretch->value).number);
}

void Question::take_members(const Options& options) {
  constexpr unsigned kMostThreads = 1024;
  if (options.capacity == 0U || options.capacity > limit("capacity").most)
    throw InputError({}, limit("capacity").message());
  if (options.verify) require_offered(request_.action, {"--verify"});
  request_.defines = options.constants;
  request_.machines.capacity = options.capacity;
  request_.resources = {.threads = std::min(options.threads, kMostThreads),
                        .memory_limit = options.memory_limit,
                        .interrupt = &is_cancelled_,
                        .verifies = options.verify};
  if (options.time_limit) request_.resources.time_limit = std::min(*options.time_limit, kLongestTimeLimit);
}

void Question::take_arguments(const std::vector<Argument>& arguments) {
  const run::Action action = request_.action;
  for (const Argument& argument : arguments) {
    require_offered(action, argument);
    given_.push_back({argument.name, argument.value});
  }
  run::apply_options(action, given_, request_);
  for (const run::Option& option : run::options()) {
    if (!is_offered(option, action)) continue;
    const std::size_t count = std::ranges::count(given_, option.name, &run::GivenOption::name);
    if (option.is_required && count == 0)
      throw InputError({}, fmt::format("{} needs {} {}", action->name, option.name, option.value));
    if (!keeps_all(option, count, request_)) throw InputError({}, fmt::format("{} is given twice", option.name));
  }
}

void Question::require_fit_for(const std::filesystem::path& file) const {
  if (const run::Format* format = run::find_format(file, request_.format)) {
    run::Kinds kinds;
    kinds.add(format->kind);
    if (const auto idle = run::idle_option(request_.action, given_, kinds)) throw InputError({}, idle->text);
  }
  text::Outputs outputs;
  for (const auto& path : {request_.output, request_.chart, request_.dump}) {
    if (path) outputs.add(*path);
  }
  outputs.protect(file);
}

write::TextOptions Question::text_options() const {
  return {.whole = given("--full") != nullptr, .statistics = given("--statistics") != nullptr};
}

const run::GivenOption* Question::given(std::string_view name) const {
  const auto found = std::ranges::find(given_, name, &run::GivenOption::name);
  return found == given_.end() ? nullptr : &*found;
}

}  // namespace api
}  // namespace taut::inline v1
