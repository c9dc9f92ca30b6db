// The clauses of one search, end to end in one array, each watched by two of its literals.
#pragma once

#include <span>
#include <vector>

#include "search/formula.h"

namespace taut::search {

using ClauseId = Id<struct ClauseTag>;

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

  explicit ClauseStore(std::size_t variables) : watches_(2 * variables) {}

  // Watches the first two literals. The glue of a learned clause is the number of levels that it spans.
  ClauseId add(std::span<const Literal> literals, std::uint32_t glue);
  void remove(ClauseId clause);

  [[nodiscard]] std::span<Literal> literals(ClauseId clause) {
    return {&words_[clause + kHeader], words_[clause].code()};
  }
  [[nodiscard]] std::vector<Watch>& watches(Literal literal) { return watches_[literal.code()]; }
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
  [[nodiscard]] ClauseId after(ClauseId clause) const { return ClauseId(clause + kHeader + words_[clause].code()); }
  void condemn_half();

  std::vector<Literal> words_;
  std::vector<std::vector<Watch>> watches_;
};

}  // namespace taut::search
