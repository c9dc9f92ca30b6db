#include "automata/verifying.h"

#include "automata/checker/faulty_step.h"
#include "automata/groups.h"

namespace taut::automata {
namespace {

bool within_limits(const std::function<bool()>& confirm) {
  try {
    return confirm();
  } catch (const Undecided& undecided) {
    if (undecided.reason.doubt == Doubt::rejected) throw;
    return false;
  } catch (const std::bad_alloc&) {
    return false;
  }
}

bool confirm_groups(const Tables& whole, const std::vector<std::vector<std::uint32_t>>& groups,
                    const std::vector<std::string>& labels, Control& control) {
  std::vector<checker::FixedPoint> parts;
  for (const std::vector<std::uint32_t>& group : groups)
    parts.push_back(find_fixed_point(Tables(whole.system, whole.limits, whole.budget, group), control));
  return checker::confirm_fixed_points(whole.system, parts, labels, control);
}

}  // namespace

bool verify_zones(const System& system, const Reached& reached, const std::vector<std::string>& labels,
                  Control& control) {
  return within_limits(
      [&] { return checker::confirm_fixed_points(system, std::array{reached.zones()}, labels, control); });
}

bool verify_unfolding(const Tables& whole, const std::vector<std::string>& labels, Control& control) {
  return within_limits([&] {
    const Grouping grouping = group_processes(whole.system, whole.limits);
    return (grouping.groups.size() > 1 && confirm_groups(whole, grouping.groups, labels, control)) ||
           confirm_groups(whole, {whole.members}, labels, control);
  });
}

bool verify_fault(const System& system, const Path& path, const evidence::StepFault& fault, Control& control) {
  return within_limits([&] {
    if (!checker::leads_to_fault(system, path.initial, path.transitions, fault, control))
      throw Undecided(Reason{Doubt::rejected, {}, "the step in error cannot follow the run"});
    return true;
  });
}

}  // namespace taut::automata
