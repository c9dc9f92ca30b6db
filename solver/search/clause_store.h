// The clauses of one search, end to end in one array, each watched by two of its literals.
#pragma once

#include <span>
#include <vector>

#include "search/formula.h"

namespace taut::search {

using ClauseId = Id<struct ClauseTag>;

// Where a proof has a clause: one of its lemmas if this is negative, and otherwise the formula's clause of this number,
// counted from 1. A clause with the tag 0 is in no proof.
using ProofTag = std::int32_t;

class ClauseStore {
 public:
  // If `blocker` is true, the clause need not be looked at. For a binary clause it is the whole rest.
  struct Watch {
    Literal blocker;
    std::uint32_t clause : 31;
    std::uint32_t is_binary : 1;
  };

  // The glue of a clause that is never forgotten.
  static constexpr std::uint32_t kOriginal = 0;

  void grow(std::size_t variables) { lists_.resize(2 * variables); }
  // Room for so many more clauses and their literals.
  void reserve(std::size_t clauses, std::size_t literals) {
    words_.reserve(words_.size() + (kHeader * clauses) + literals);
    watches_.reserve(watches_.size() + (4 * clauses));
  }

  // Watches the first two literals. The glue of a learned clause is the number of levels that it spans.
  ClauseId add(std::span<const Literal> literals, std::uint32_t glue, ProofTag tag = 0);
  // From now on each clause has its tag behind it. There must be no clause yet.
  void keep_tags() { tag_words_ = 1; }
  [[nodiscard]] ProofTag tag(ClauseId clause) const {
    return tag_words_ == 0 ? 0 : static_cast<ProofTag>(words_[after(clause) - 1].code());
  }
  void remove(ClauseId clause);

  [[nodiscard]] std::span<Literal> literals(ClauseId clause) {
    return {&words_[clause + kHeader], words_[clause].code()};
  }
  // These last until the next call of `watch`.
  [[nodiscard]] std::span<Watch> watches(Literal literal) {
    return {watches_.data() + lists_[literal.code()].first, lists_[literal.code()].size};
  }
  void watch(Literal literal, Watch watch) {
    List& list = lists_[literal.code()];
    if (list.size == list.room) move_to_end(list);
    watches_[list.first + list.size++] = watch;
  }
  void keep_watches(Literal literal, std::size_t count) { lists_[literal.code()].size = count; }
  // A scan of the whole store.
  [[nodiscard]] std::vector<ClauseId> containing(Literal literal);
  void mark_used(ClauseId clause) { set_flags(clause, flags(clause) | kUsed); }

  // Forgets the less useful half of the learned clauses, and what `values` has settled for good. Renumbers the rest.
  void reduce(std::span<const std::int8_t> values);

 private:
  // The header is the size, and then the glue above two flags.
  static constexpr std::uint32_t kHeader = 2;
  static constexpr std::uint32_t kUsed = 1;
  static constexpr std::uint32_t kRemoved = 2;
  static constexpr std::uint32_t kGlueShift = 2;

  [[nodiscard]] std::uint32_t flags(ClauseId clause) const { return words_[clause + 1].code(); }
  void set_flags(ClauseId clause, std::uint32_t flags) { words_[clause + 1] = Literal::from_code(flags); }
  [[nodiscard]] ClauseId after(ClauseId clause) const {
    return ClauseId(clause + kHeader + words_[clause].code() + tag_words_);
  }
  void condemn_half();

  // The watches of one literal. A list that is full moves, with twice the room, so at most half of the pool is waste.
  struct List {
    std::uint32_t first = 0;
    std::uint32_t size = 0;
    std::uint32_t room = 0;
  };
  void move_to_end(List& list);

  std::uint32_t tag_words_ = 0;
  std::vector<Literal> words_;
  std::vector<Watch> watches_;
  std::vector<List> lists_;
};

}  // namespace taut::search
