#include "search/clause_store.h"

#include <algorithm>
#include <tuple>

namespace taut::search {

ClauseId ClauseStore::add(std::span<const Literal> literals, std::uint32_t glue, ProofTag tag) {
  const ClauseId clause(words_.size());
  words_.push_back(Literal::from_code(literals.size()));
  words_.push_back(Literal::from_code(glue << kGlueShift));
  words_.insert(words_.end(), literals.begin(), literals.end());
  if (tag_words_ > 0) words_.push_back(Literal::from_code(tag));
  const std::uint32_t is_binary = literals.size() == 2 ? 1 : 0;
  watch(literals[0], {literals[1], clause, is_binary});
  watch(literals[1], {literals[0], clause, is_binary});
  return clause;
}

void ClauseStore::move_to_end(List& list) {
  const std::uint32_t first = watches_.size();
  list.room = std::max(2U, 2 * list.room);
  watches_.resize(first + list.room);
  std::copy_n(watches_.data() + std::exchange(list.first, first), list.size, watches_.data() + first);
}

void ClauseStore::remove(ClauseId clause) {
  set_flags(clause, flags(clause) | kRemoved);
  for (const Literal watched : literals(clause).first(2)) {
    const std::span<Watch> own = watches(watched);
    const auto gone = std::ranges::remove_if(own, [&](Watch watch) { return watch.clause == clause; });
    keep_watches(watched, own.size() - gone.size());
  }
}

std::vector<ClauseId> ClauseStore::containing(Literal literal) {
  std::vector<ClauseId> found;
  for (ClauseId clause(0); clause < words_.size(); clause = after(clause)) {
    if (std::ranges::count(literals(clause), literal) > 0) found.push_back(clause);
  }
  return found;
}

void ClauseStore::condemn_half() {
  constexpr std::uint32_t kKeptAlways = 2;
  constexpr std::uint32_t kKeptWhileUsed = 6;
  std::vector<std::tuple<bool, std::uint32_t, std::uint32_t>> candidates;
  for (ClauseId clause(0); clause < words_.size(); clause = after(clause)) {
    const std::uint32_t glue = flags(clause) >> kGlueShift;
    const bool used = (flags(clause) & kUsed) != 0;
    if ((flags(clause) & kRemoved) != 0 || glue <= kKeptAlways || (used && glue <= kKeptWhileUsed)) continue;
    candidates.emplace_back(!used, glue, clause);
  }
  std::ranges::sort(candidates);
  for (const auto& [unused, glue, clause] : std::span(candidates).subspan(candidates.size() / 2)) {
    set_flags(ClauseId(clause), kRemoved);
  }
}

void ClauseStore::reduce(std::span<const std::int8_t> values) {
  condemn_half();
  ClauseStore old;
  old.words_.swap(words_);
  old.tag_words_ = tag_words_;
  words_.reserve(old.words_.size());
  for (List& list : lists_) list.size = 0;
  std::vector<Literal> open;
  for (ClauseId clause(0); clause < old.words_.size(); clause = old.after(clause)) {
    if ((old.flags(clause) & kRemoved) != 0) continue;
    const auto all = old.literals(clause);
    if (std::ranges::any_of(all, [&](Literal literal) { return values[literal.code()] > 0; })) continue;
    open.clear();
    std::ranges::copy_if(all, std::back_inserter(open), [&](Literal literal) { return values[literal.code()] == 0; });
    add(open, old.flags(clause) >> kGlueShift, old.tag(clause));
  }
}

}  // namespace taut::search
