// What a proof is about: clauses over differences of points, and the differences whose values are in question.
//
// All bounds are whole ticks, so two values between the same two ticks are alike to every constraint. The checker
// therefore counts in *cells*: cell 2v is the value v, and cell 2v + 1 is all that lies between v and v + 1.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "verify/integer.h"

namespace taut::verify {

using Point = std::uint32_t;
// A variable, or its negative for the negation. Variables and clauses count from 1.
using Literal = std::int64_t;

// `to - from` lies in a cell from `low` to `high`. A missing end is endless.
struct Atom {
  Point from = 0;
  Point to = 0;
  std::optional<Integer> low{};
  std::optional<Integer> high{};
};

class Clauses {
 public:
  void add(std::span<const Literal> literals) {
    literals_.insert(literals_.end(), literals.begin(), literals.end());
    ends_.push_back(literals_.size());
  }
  [[nodiscard]] std::size_t size() const { return ends_.size() - 1; }
  [[nodiscard]] std::span<const Literal> operator[](std::size_t number) const {
    return {literals_.data() + ends_[number - 1], literals_.data() + ends_[number]};
  }

 private:
  std::vector<Literal> literals_;
  std::vector<std::size_t> ends_{0};
};

struct Question {
  std::size_t points = 0;
  bool is_over_integers = false;
  std::vector<std::optional<Atom>> variables{1};  // one without an atom is a plain Boolean
  Clauses clauses{};
  std::vector<std::vector<Atom>> targets{};  // the ranges of each are about one pair
};

}  // namespace taut::verify
