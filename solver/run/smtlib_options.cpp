#include "run/smtlib_options.h"

#include <fmt/format.h>

namespace taut::run {
namespace {

constexpr auto kSmtlibSwitches =
    std::to_array<std::string_view>({":print-success", ":produce-assertions", ":produce-assignments", ":produce-models",
                                     ":produce-unsat-assumptions", ":produce-unsat-cores", ":global-declarations"});

// The other options of the standard keep their defaults. The last two are those of other solvers.
constexpr auto kFixedSmtlibOptions = std::to_array<std::pair<std::string_view, std::string_view>>({
    {":diagnostic-output-channel", "\"stderr\""},
    {":produce-proofs", "false"},
    {":random-seed", "0"},
    {":regular-output-channel", "\"stdout\""},
    {":reproducible-resource-limit", "0"},
    {":verbosity", "0"},
    {":incremental", "true"},
    {":opt.priority", "lex"},
});

std::string_view option_named_by(const read::smtlib::Expression::Item& key) {
  if (!key.symbol().starts_with(':')) throw InputError(key.position, "expected an option, which begins with `:`");
  return key.text == ":interactive-mode" ? ":produce-assertions" : key.text;
}

std::optional<std::string_view> fixed_value_of(std::string_view option) {
  for (const auto& [name, value] : kFixedSmtlibOptions) {
    if (name == option) return value;
  }
  return std::nullopt;
}

}  // namespace

bool SmtlibOptions::set(const read::smtlib::Expression::Item& key, const read::smtlib::Expression::Item& value) {
  const std::string_view option = option_named_by(key);
  if (std::ranges::count(kSmtlibSwitches, option) == 0)
    return option == ":incremental" || fixed_value_of(option) == read::smtlib::spell(value);
  const bool is_true = read::smtlib::switch_in(value);
  if (option == ":produce-assertions") stack_.keep_texts(is_true, key.position);
  if (option == ":global-declarations") stack_.make_declarations_global(is_true, key.position);
  std::erase(switched_on_, option);
  if (is_true) switched_on_.emplace_back(option);
  return true;
}

std::string SmtlibOptions::get(const read::smtlib::Expression::Item& key) const {
  const std::string_view option = option_named_by(key);
  if (std::ranges::count(kSmtlibSwitches, option) > 0) return is_on(option) ? "true" : "false";
  return std::string(fixed_value_of(option).value_or("unsupported"));
}

bool SmtlibOptions::is_on(std::string_view key) const { return std::ranges::count(switched_on_, key) > 0; }

void SmtlibOptions::require(std::string_view key, const read::smtlib::Expression::Item& command) const {
  if (is_on(key)) return;
  throw InputError(command.position, fmt::format("`{}` needs (set-option {} true) at the start of the script",
                                                 read::smtlib::name_of(command), key));
}

}  // namespace taut::run
