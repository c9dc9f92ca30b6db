#include "write/scripts.h"

#include <fmt/format.h>

#include "write/extremes.h"

namespace taut::write {
namespace {

Finding script_finding(const evidence::Valuation& model) {
  Finding found{.kind = "schedule", .message = "one model of the assertions", .role = Finding::Role::witness};
  for (const auto& [name, position, value] : model.constants) {
    if (const bool* holds = std::get_if<bool>(&value)) {
      found.places.push_back({position, fmt::format("{} is {}", name, *holds)});
    } else {
      found.schedule.push_back({name, position, fraction_text(std::get<Rational>(value))});
    }
  }
  return found;
}

Finding script_finding(const evidence::Core& core) {
  Finding found{.kind = "conflict", .message = "these assertions cannot all hold", .irreducible = core.is_irreducible};
  for (const Position position : core.assertions) found.places.push_back({position, "assertion"});
  return found;
}

}  // namespace

Finding describe(const evidence::OfScript& evidence) {
  return std::visit([](const auto& own) { return script_finding(own); }, evidence);
}

}  // namespace taut::write
