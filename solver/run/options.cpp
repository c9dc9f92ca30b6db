#include "run/options.h"

#include <fmt/format.h>

#include "run/values.h"

namespace taut::run {
namespace {

std::string titles_of(Kinds kinds) {
  std::vector<std::string_view> titles;
  for (const ModelKind& kind : kKinds) {
    if (kinds.has(kind)) titles.push_back(kind.title);
  }
  return fmt::to_string(fmt::join(titles, ", "));
}

}  // namespace

Option::Value Option::read(std::string_view text) const {
  return {text, range ? read_count(text, range->least, range->most) : 0};
}

std::string Option::description() const {
  std::string text = fmt::format("{}.", help);
  if (kinds != Kinds("*")) text += fmt::format(" Only for {}.", titles_of(kinds));
  if (range && range->most < UINT32_MAX / 2) text += fmt::format(" From {} to {}.", range->least, range->most);
  if (!usual.empty()) text += fmt::format(" Default: {}.", usual);
  return is_required ? text + " Required." : text;
}

const Option* find_option(Action command, std::string_view name) {
  const auto found =
      std::ranges::find_if(options(), [&](const Option& own) { return own.name == name && own.commands.has(command); });
  return found == options().end() ? nullptr : &*found;
}

void apply_options(Action command, const GivenOptions& given, Request& request) {
  for (const auto& [name, text, position] : given) {
    try {
      const Option& option = *find_option(command, name);
      const Option::Value value = option.read(text);
      if (option.apply != nullptr) option.apply(request, value);
    } catch (const InputError& error) {
      throw InputError(position, fmt::format("{}: {}", name, error.what()));
    }
  }
}

std::optional<Remark> idle_option(Action command, const GivenOptions& given, Kinds kinds) {
  for (const GivenOption& own : given) {
    const Kinds needed = find_option(command, own.name)->kinds;
    // Files of no known format are refused for that.
    if (kinds != Kinds() && !needed.meets(kinds))
      return Remark{own.position,
                    fmt::format("{} applies to none of the files, only to {}", own.name, titles_of(needed))};
  }
  return std::nullopt;
}

std::string describe_question(const Request& request) {
  std::string text;
  for (const Option& option : options()) {
    if (option.values_in == nullptr) continue;
    for (const std::string& value : option.values_in(request)) {
      // A property with an argument has an option of its own.
      const std::size_t space = option.effect == Option::Effect::property ? value.find(' ') : std::string::npos;
      text += space == std::string::npos ? fmt::format(" {}{}{}", option.name, option.value.empty() ? "" : " ", value)
                                         : fmt::format(" --{} \"{}\"", value.substr(0, space), value.substr(space + 1));
    }
  }
  return text;
}

}  // namespace taut::run
