#include "generating.h"

#include <fmt/format.h>

#include "generators/generators.h"
#include "terminal.h"
#include "text/files.h"
#include "text/outputs.h"

namespace taut::command {
namespace {

// Null for a suite.
const generators::Family* family_named(const std::string& name) {
  std::string names;
  for (const generators::Family& family : generators::families()) {
    if (family.name == name) return &family;
    names += fmt::format("{}, ", family.name);
  }
  if (name != "suite") throw InputError({}, fmt::format("`{}` is none of {}suite", name, names));
  return nullptr;
}

generators::Recipe recipe_of(const Arguments& arguments, const generators::Family* family) {
  generators::Recipe recipe{.constraints = arguments.number("--constraints"),
                            .open_ends = arguments.has("--open-ends")};
  const auto take = [&](std::string_view option, auto& member) {
    if (const std::optional<std::uint64_t> number = arguments.number(option)) member = *number;
  };
  if (family != nullptr) recipe.size = family->usual_size;
  take("--seed", recipe.seed);
  take("--size", recipe.size);
  take("--pieces", recipe.pieces);
  take("--instances", recipe.instances);
  take("--noise", recipe.noise);
  if (family != nullptr && recipe.size > family->largest_size)
    throw InputError({}, fmt::format("--size: this family goes up to {}", family->largest_size));
  return recipe;
}

generators::SuiteMember member_of(const generators::Family* family, generators::Recipe recipe, std::size_t index) {
  if (family == nullptr) return generators::suite_member(recipe.seed, index);
  recipe.seed += index;
  return {fmt::format("{}-{}.{}", family->name, recipe.seed, family->suffix), family, recipe};
}

}  // namespace

int generate_problems(const Arguments& arguments) {
  const generators::Family* family = family_named(arguments.operands.front());
  const generators::Recipe recipe = recipe_of(arguments, family);
  if (!arguments.has("--out")) {
    if (family == nullptr || arguments.has("--count")) throw InputError({}, "several files need --out");
    print(family->write(recipe));
    return 0;
  }
  const std::filesystem::path out = arguments.text("--out");
  const std::size_t count = arguments.number("--count").value_or(family == nullptr ? 1000 : 1);
  // In a new folder there is nothing to lose.
  if (std::error_code ignored; std::filesystem::exists(out, ignored)) {
    text::Outputs outputs;
    for (std::size_t index = 0; index < count; ++index) outputs.add(out / member_of(family, recipe, index).name);
  }
  for (std::size_t index = 0; index < count; ++index) {
    const generators::SuiteMember member = member_of(family, recipe, index);
    text::write_file(out / member.name, member.text());
  }
  return 0;
}

}  // namespace taut::command
