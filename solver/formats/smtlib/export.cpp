#include <fmt/format.h>

#include "formats/report.h"
#include "formats/smtlib.h"

namespace taut {
namespace {

std::string joined(std::string_view connective, const std::vector<std::string>& parts, std::string_view if_none) {
  if (parts.size() < 2) return std::string(parts.empty() ? if_none : parts.front());
  return fmt::format("({} {})", connective, fmt::join(parts, " "));
}

std::string spell_interval(Pair pair, Interval piece, const Scale& scale) {
  std::vector<std::string> ends;
  const auto add = [&](Cut end, const char* if_below, const char* if_above) {
    if (!end.finite()) return;
    const std::string size = scale.text(magnitude(end.value()));
    ends.push_back(fmt::format("({} (- t{} t{}) {})", end.is_above() ? if_above : if_below, std::uint32_t{pair.to},
                               std::uint32_t{pair.from}, end.value() < 0 ? "(- " + size + ")" : size));
  };
  add(piece.low, ">=", ">");
  add(piece.high, "<", "<=");
  return joined("and", ends, "true");
}

}  // namespace

std::string to_smtlib(const Problem& problem, const Naming& naming) {
  const Network& network = problem.network;
  std::vector<std::string> names(network.points());
  for (const NamedPoint& named : naming.points()) names[named.point] = " ; " + printable(named.name);
  std::string text;
  for (std::size_t point = 0; point < names.size(); ++point)
    text += fmt::format("(declare-fun t{} () Real){}\n", point, names[point]);
  for (std::size_t index = 0; index < network.size(); ++index) {
    std::vector<std::string> ways;
    for (const Term& term : network.terms(ConstraintId(index))) {
      for (const Interval piece : network.pieces(term))
        ways.push_back(spell_interval(term.pair, piece, naming.bounds.scale));
    }
    const WrittenId cause = problem.causes[index];
    text += fmt::format("(assert {}){}\n", joined("or", ways, "false"),
                        cause.valid() ? fmt::format(" ; line {}", naming.written[cause].position.line) : "");
  }
  return text;
}

}  // namespace taut
