#include "run/smtlib_cores.h"

#include <fmt/format.h>

#include <numeric>

#include "base/shrinking.h"
#include "explain/conflict.h"
#include "smt/cores.h"
#include "smt/decision.h"

namespace taut::run {
namespace {

// A script that asks for a core has more use for a small one than a check has, which is mostly run for its verdict.
constexpr unsigned kStretchOnRequest = 5;

class ScriptShrinker {
 public:
  ScriptShrinker(const read::smtlib::AssertionStack& stack, std::span<const smt::Truth> given,
                 std::span<const smt::Truth> suspects, Control& control)
      : stack_(stack), given_(given), suspects_(suspects), control_(control), members_(suspects.size()) {
    std::iota(members_.begin(), members_.end(), 0);
  }

  // Searches from scratch have the presolve and exact large numbers, but only easy ones can be repeated often.
  search::Core run(CoreEffort effort) && {
    const Work budget = explain::budget_for_conflict(members_.size(), effort.conflicts, effort.budget);
    const std::uint64_t allowance = effort.stretch * explain::allowance_for_core(effort.conflicts, effort.budget);
    const bool is_irreducible = members_.empty() || (explain::is_hard_to_repeat(members_.size(), effort.conflicts)
                                                         ? trim(allowance) || drop_spare(budget)
                                                         : drop_spare(budget) || trim(allowance));
    return {std::move(members_), is_irreducible};
  }

 private:
  [[nodiscard]] std::vector<smt::Truth> truths_of(const std::vector<std::uint32_t>& members) const {
    std::vector<smt::Truth> truths;
    for (const std::uint32_t member : members) truths.push_back(suspects_[member]);
    return truths;
  }

  bool trim(std::uint64_t allowance) {
    if (allowance == 0) return false;
    const std::optional<search::Core> core =
        smt::find_core(stack_.vocabulary().terms, given_, truths_of(members_), stack_.domain(), allowance, control_);
    return core && search::keep_core(members_, *core);
  }

  bool drop_spare(Work budget) {
    Meter meter(budget);
    const auto conflicts = [&](const std::vector<std::uint32_t>& rest) -> std::optional<bool> {
      if (meter.is_spent()) return std::nullopt;
      std::vector<smt::Truth> truths = truths_of(rest);
      truths.insert(truths.end(), given_.begin(), given_.end());
      try {
        const auto possible = smt::decide_within(stack_.vocabulary().terms, truths, stack_.domain(), meter, control_);
        return possible ? std::optional(!*possible) : std::nullopt;
      } catch (const Undecided&) {
        return std::nullopt;
      }
    };
    // `shrink` takes it that the given terms alone have a model.
    const std::optional<bool> needs_none = given_.empty() ? false : conflicts({});
    if (needs_none == true) members_.clear();
    return needs_none && shrink(members_, conflicts);
  }

  const read::smtlib::AssertionStack& stack_;
  std::span<const smt::Truth> given_;
  std::span<const smt::Truth> suspects_;
  Control& control_;
  std::vector<std::uint32_t> members_;
};

}  // namespace

search::Core core_among(const read::smtlib::AssertionStack& stack, std::span<const smt::Truth> given,
                        std::span<const smt::Truth> suspects, CoreEffort effort, Control& control) {
  return ScriptShrinker(stack, given, suspects, control).run(effort);
}

Unsatisfied::Unsatisfied(const read::smtlib::AssertionStack& stack,
                         std::shared_ptr<const read::smtlib::Expression> command, std::vector<smt::Truth> asked,
                         std::uint64_t conflicts)
    : stack_(stack),
      command_(std::move(command)),
      asked_(std::move(asked)),
      effort_{conflicts, explain::kUsualConflictBudget, kStretchOnRequest} {}

const std::vector<std::uint32_t>& Unsatisfied::failed_assumptions(Control& control) {
  const std::span<const smt::Truth> all = asked_;
  const std::size_t asserted = stack_.assertions().size();
  if (!failed_) failed_ = core_among(stack_, all.first(asserted), all.subspan(asserted), effort_, control).members;
  return *failed_;
}

std::string Unsatisfied::assumptions(Control& control) {
  std::vector<std::string> texts;
  for (const std::uint32_t member : failed_assumptions(control))
    texts.push_back(read::smtlib::spell(*command_->root().parts[1]->parts[member]));
  return fmt::format("({})", fmt::join(texts, " "));
}

std::string Unsatisfied::names(Control& control) {
  const std::size_t asserted = stack_.assertions().size();
  const std::vector<read::smtlib::Label>& labels = stack_.labels();
  std::vector<smt::Truth> given;
  std::vector<smt::Truth> named;
  for (std::size_t index = 0; index < asserted; ++index)
    (named.size() < labels.size() && labels[named.size()].assertion == index ? named : given).push_back(asked_[index]);
  for (const std::uint32_t member : failed_assumptions(control)) given.push_back(asked_[asserted + member]);
  const search::Core core = core_among(stack_, given, named, effort_, control);
  std::vector<std::string> names;
  for (const std::uint32_t member : core.members) names.push_back(read::smtlib::spell_symbol(labels[member].name));
  return fmt::format("({})", fmt::join(names, " "));
}

}  // namespace taut::run
