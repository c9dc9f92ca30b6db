#include "requirements/leads.h"

#include <optional>

#include "base/limits.h"

namespace taut::requirements {

Cut checked_sum(Cut a, Cut b) {
  const Cut sum = a + b;
  if (sum.finite() && magnitude(sum.value()) >= kMaxTicks) limit("sum-size").exceed();
  return sum;
}

bool outdoes(const Leads& a, const Leads& b) {
  auto other = b.begin();
  for (const auto [slot, lead] : a) {
    while (other != b.end() && other->slot < slot) ++other;
    if (other == b.end() || other->slot != slot || other->lead > lead) return false;
  }
  return true;
}

void drop_unbounded(Leads& after, const Leads& before, Int128 gain, const std::function<Leads(Leads)>& round) {
  const std::size_t size = before.size();
  const auto index_of = [&](std::uint32_t slot) {
    return std::ranges::lower_bound(before, slot, {}, &Lead::slot) - before.begin();
  };
  // The least gain of one or more rounds from slot to slot, by Floyd and Warshall. No cycle loses.
  std::vector<std::vector<std::optional<Int128>>> gains(size, std::vector<std::optional<Int128>>(size));
  for (std::size_t from = 0; from < size; ++from) {
    for (const auto [slot, lead] : round({{before[from].slot, kZero}})) {
      if (std::ranges::binary_search(before, slot, {}, &Lead::slot)) gains[from][index_of(slot)] = gain + lead.value();
    }
  }
  for (std::size_t via = 0; via < size; ++via) {
    for (auto& row : gains) {
      for (std::size_t to = 0; to < size && row[via]; ++to) {
        if (gains[via][to] && (!row[to] || *row[via] + *gains[via][to] < *row[to]))
          row[to] = *row[via] + *gains[via][to];
      }
    }
  }
  std::erase_if(after, [&](const Lead& lead) {
    for (std::size_t from = 0; from < size; ++from) {
      if (gains[from][from] && *gains[from][from] <= 0 && gains[from][index_of(lead.slot)]) return false;
    }
    return true;
  });
}

}  // namespace taut::requirements
