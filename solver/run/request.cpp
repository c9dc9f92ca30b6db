#include "run/request.h"

namespace taut::run {

// A file may take several searches, and each should end by its work, which is the same on every machine, and not by the
// clock. So a search gets about a third of the time.
Resources stretched(Resources resources, unsigned stretch) {
  constexpr std::chrono::seconds kForUsualBudget(5);
  if (resources.memory_limit) *resources.memory_limit *= stretch;
  if (resources.time_limit) resources.time_limit = std::min(kLongestTimeLimit, *resources.time_limit * stretch);
  const Work budgets = resources.time_limit.value_or(std::chrono::seconds(0)) / kForUsualBudget;
  resources.budget = kUsualBudget * std::max<Work>(stretch, budgets);
  return resources;
}

void Model::refuse(const Job& job) {
  throw InputError({}, "this kind of file " + std::string(job.request.action->refusal));
}

}  // namespace taut::run
