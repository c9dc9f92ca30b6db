// The steps of a proof that rule solutions out. docs/proofs.md has their rules.
#pragma once

#include "verify/knowledge.h"
#include "verify/lines.h"

namespace taut::verify {

class Deduction {
 public:
  Deduction(const Question& question, Grain grain, Lines& lines)
      : question_(&question), lines_(&lines), known_(question, grain) {}

  [[nodiscard]] const Knowledge& known() const { return known_; }

  // Checks the rest of a line that began with this word, and keeps what it shows. Throws Rejection.
  void take(std::string_view rule);

  // Reads a condition. This goes on where it is false, and the result where it is true.
  Deduction split();

 private:
  Point point() { return lines_->number(0, static_cast<std::int64_t>(question_->points) - 1, "point"); }
  // It may be 0, which stands for what is always true.
  Literal literal_or_zero();
  Literal literal();
  Knowledge::Bound bound();

  void take_lemma();
  void take_bound();
  void take_overload();
  void follow_hints();
  void follow_cycle();

  const Question* question_;
  Lines* lines_;
  Knowledge known_;
  Clauses lemmas_;
  std::vector<Literal> lemma_;
};

}  // namespace taut::verify
