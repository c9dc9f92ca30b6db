#include "write/timed.h"

#include <fmt/format.h>

#include "write/reasons.h"
#include "write/sums.h"

namespace taut::write {
namespace {

Finding plain_remark(std::string message) {
  return {.kind = "remark", .message = std::move(message), .role = Finding::Role::result};
}

std::string subject_of(WrittenId id, const Names& names) {
  return fmt::format("line {}: {}", names.line_of(id), names.written[id].name);
}

std::string gap_text(Interval gap, const Scale& scale) {
  if (gap.low.finite() && gap.high.finite()) return "cannot be in " + scale.readable(gap);
  if (gap.low.finite()) return (gap.low.is_above() ? "is at most " : "is less than ") + scale.readable(gap.low.value());
  return (gap.high.is_above() ? "is more than " : "is at least ") + scale.readable(gap.high.value());
}

Finding conflict_found(const evidence::Conflict& conflict, const Names& names) {
  Finding found{
      .kind = "conflict", .message = "these constraints cannot all hold", .irreducible = conflict.is_irreducible};
  for (const WrittenId member : conflict.members) found.places.push_back(names.set(member));
  if (conflict.is_sum_cut_off) found.message += ", and a limit ended the search for their sum";
  if (conflict.sum) {
    found.sum = shortfall_text(*conflict.sum, names);
    found.figures["miss"] = names.scale.text(conflict.sum->miss());
  } else if (conflict.shortfall) {
    const auto [largest, miss] = *conflict.shortfall;
    found.sum = fmt::format("over all rounds, the others add up to a time that misses {} (line {}) by {}",
                            names.scale.readable(names.bounds.sets[largest]), names.line_of(largest),
                            names.scale.readable(miss));
    found.figures["miss"] = names.scale.text(miss);
  }
  return found;
}

}  // namespace

Finding describe(const evidence::Timed& evidence, Names& names) {
  // An alternative without a function of its own must not come back here.
  return std::visit(
      [&]<class Own>(const Own& own) { return static_cast<Finding (*)(const Own&, Names&)>(describe)(own, names); },
      evidence);
}

Finding describe(const evidence::Contradiction& contradiction, Names& names) {
  Finding found{"cycle", "each of these events comes before the next, and the last before the first"};
  if (const auto* conflict = std::get_if<evidence::Conflict>(&contradiction.cause)) {
    found = conflict_found(*conflict, names);
    if (!contradiction.path.empty()) found.message += " on this path";
  } else {
    for (const evidence::EventKey event : std::get<evidence::OrderCycle>(contradiction.cause).events)
      found.places.push_back(names.event(event));
  }
  if (contradiction.is_sharp) found.message += ", although they can with one round fewer";
  if (contradiction.is_shortest_run) found.message.insert(0, "no run has a timing; of the shortest, ");
  found.path = names.path(contradiction.path);
  return found;
}

Finding describe(const evidence::Witness& witness, Names& names) {
  Finding found{
      .kind = "schedule", .message = "one timing that meets every constraint", .role = Finding::Role::witness};
  if (!witness.path.empty())
    found.message = witness.timing ? "one timing of this run" : "this run has a timing, which is too long to list";
  names.show(witness, found);
  return found;
}

Finding describe(const evidence::Forced& forced, Names& names) {
  Finding found{"forced", fmt::format("{} {}, ", subject_of(forced.written, names), gap_text(forced.gap, names.scale)),
                names.path(forced.path)};
  if (!forced.conflict) {
    found.message += "as this path could then not go on for ever";
    return found;
  }
  found.message += forced.conflict->members.empty() ? "by the order of the events" : "because of these";
  for (const WrittenId member : forced.conflict->members) found.places.push_back(names.set(member));
  found.irreducible = forced.conflict->is_irreducible;
  if (forced.sum) found.sum = bound_text(*forced.sum, forced.gap.low.finite(), names);
  return found;
}

Finding describe(const evidence::Reached& reached, Names& names) {
  const std::string bound = names.scale.text(reached.end);
  const std::string value = names.text(reached.value);
  if (!reached.witness.timing) {
    return {"reached", fmt::format("line {}: the run that comes to {} is too long to list",
                                   names.line_of(reached.written), names.scale.readable(bound))};
  }
  Finding found{.kind = "reached",
                .message = value == bound ? "this timing reaches " + names.scale.readable(bound)
                                          : fmt::format("this timing approaches {}, with {}",
                                                        names.scale.readable(bound), names.scale.readable(value)),
                .figures = {{"bound", bound}, {"shown", value}}};
  names.show(reached.witness, found);
  return found;
}

Finding describe(const evidence::Aside& aside, Names& names) {
  using enum evidence::Aside::Kind;
  if (aside.kind == nothing_tightened) return plain_remark("every constraint takes all of its values");
  if (aside.kind == more_tightened)
    return plain_remark(fmt::format("{} more are tightened; --line picks any", aside.count));
  return plain_remark(subject_of(aside.written, names) +
                      (aside.kind == on_no_run ? " is on no run that has a timing" : " takes all of its values"));
}

Finding describe(const evidence::LeftOut& left_out, Names& /*names*/) {
  return plain_remark((left_out.kind == evidence::LeftOut::Kind::values ? "the values of the sets are not explained: "
                                                                        : "the assumptions are not listed, since ") +
                      words_of(left_out.reason));
}

Finding describe(const evidence::WrittenBack& written_back, Names& names) {
  constexpr std::array kMessages{"the output leaves these wider, as their tight sets could hide a race or a worst case",
                                 "the new text could not be checked, so the output has the sets as given",
                                 "the new text could not be checked, so no output is written"};
  Finding found = plain_remark(kMessages.at(static_cast<std::size_t>(written_back.kind)));
  for (const auto& [id, set] : written_back.wider)
    found.places.push_back(
        {names.written[id].position, fmt::format("{} in {}", names.written[id].name, names.scale.readable(set))});
  return found;
}

}  // namespace taut::write
