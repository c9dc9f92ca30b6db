#include "evidence/answer.h"

namespace taut::evidence {

Evidence conflict_among(std::vector<WrittenId> members, const std::vector<Written>& written, bool irreducible) {
  std::ranges::sort(members, std::less<std::uint32_t>());
  members.erase(std::unique(members.begin(), members.end()), members.end());
  Evidence evidence{.kind = "conflict", .message = "these constraints cannot all hold", .irreducible = irreducible};
  for (const WrittenId member : members) {
    const Written& item = written[member];
    const std::string set = item.in_seconds ? with_units(to_string(item.given)) : to_string(item.given);
    std::string text = item.kind == Written::Kind::alternative ? item.name : item.name + " in " + set;
    evidence.places.push_back({item.position, std::move(text)});
  }
  return evidence;
}

}  // namespace taut::evidence
