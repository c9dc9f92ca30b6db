#include "requirements/assumptions.h"

#include "requirements/terms.h"

namespace taut::requirements {
namespace {

struct Discard {
  const Survey* survey;
  Chain chain;
  IntervalSet values;
};

std::optional<Discard> discard_by(WrittenId id, const Survey& survey, const IntervalSet& allowed,
                                  const std::function<std::vector<const Survey*>()>& least) {
  const std::optional<Chain> greatest = survey.unassumed(id, msg::Extreme::greatest);
  if (!greatest || allowed.empty()) return std::nullopt;
  if (greatest->bound.finite()) {
    const std::optional<Chain> shortest = survey.unassumed(id, msg::Extreme::least);
    const Cut low = shortest ? shortest->bound.mirror() : allowed.hull().low;
    IntervalSet outside = IntervalSet(Interval{low, greatest->bound}) - allowed;
    if (outside.empty()) return std::nullopt;
    return Discard{&survey, low < allowed.hull().low && greatest->bound <= allowed.hull().high ? *shortest : *greatest,
                   std::move(outside)};
  }
  for (const Survey* other : allowed.hull().high.finite() ? least() : std::vector<const Survey*>()) {
    const std::optional<Chain> stated = other->graph().root_id() == survey.graph().root_id()
                                            ? other->unassumed(id, msg::Extreme::greatest)
                                            : std::nullopt;
    if (stated && stated->bound > allowed.hull().high)
      return Discard{other, *stated, Interval{allowed.hull().high, stated->bound}};
  }
  return std::nullopt;
}

evidence::Terms terms_of(const Discard& discard, const Control& control) {
  const Chain& chain = discard.chain;
  const bool is_greatest = chain.extreme == msg::Extreme::greatest;
  const Cut end = is_greatest ? chain.bound : chain.bound.mirror();
  if (end != (is_greatest ? discard.values.hull().high : discard.values.hull().low)) return {};
  const Interval endless = is_greatest ? discard.values.pieces().back() : discard.values.pieces().front();
  const std::optional<Course> course = discard.survey->courses().follow(
      chain, end.finite() ? explain::at_end(discard.values, end).hull() : endless, control);
  return course ? terms_of(*course) : evidence::Terms();
}

}  // namespace

std::vector<evidence::Discarding> discarding_assumptions(std::span<const Survey* const> real,
                                                         const std::function<std::vector<const Survey*>()>& least,
                                                         const Control& control) {
  // Each costs a pass over its whole run.
  constexpr std::size_t kMostWithTerms = 40;
  std::map<WrittenId, evidence::Discarding> found;
  for (const Survey* survey : real) {
    const msg::Specification& specification = survey->graph().specification();
    for (const WrittenId id : survey->assumptions()) {
      const Written& item = specification.declarations().written[id];
      const bool is_timer = item.kind == Written::Kind::timer;
      // A drawn timeout takes the late answers, and the upper end of a limit is judged.
      if (found.contains(id) || item.kind == Written::Kind::absolute ||
          (is_timer && item.role != Written::Role::assumed))
        continue;
      const IntervalSet& set = specification.bounds().sets[id];
      IntervalSet allowed = is_timer ? msc::until_expiry(set) : set;
      if (item.role == Written::Role::limit && !set.empty()) allowed.add({set.hull().high, Cut::infinity()});
      const std::optional<Discard> discard = discard_by(id, *survey, allowed, least);
      if (!discard) continue;
      found[id] = {id, discard->values,
                   found.size() < kMostWithTerms ? terms_of(*discard, control) : evidence::Terms()};
    }
  }
  std::vector<evidence::Discarding> all;
  for (auto& [id, evidence] : found) all.push_back(std::move(evidence));
  return all;
}

}  // namespace taut::requirements
