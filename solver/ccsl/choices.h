// All steps that some clauses allow, without trying all sets of clocks.
//
// Unit propagation, splitting into independent parts and remembering each part give a circuit (decision-DNNF: Huang and
// Darwiche, 2007) that is small for the sparse constraints of real specifications. Each question is one pass over it.
#pragma once

#include <map>

#include "base/control.h"
#include "ccsl/specification.h"

namespace taut::ccsl {

class Choices {
 public:
  // The numbers of named clocks in the allowed steps.
  struct Sizes {
    static constexpr std::uint32_t kNone = UINT32_MAX / 2;

    bool may_be_empty = false;
    std::uint32_t least = kNone;  // of those that are not empty
    std::uint32_t most = 0;

    [[nodiscard]] bool has_step() const { return least != kNone; }
  };

  // Throws Undecided if the circuit grows too large.
  Choices(const Specification& specification, std::vector<Clause> clauses, Control& control);

  // Of the steps that have no forbidden literal.
  [[nodiscard]] Sizes sizes(const std::vector<bool>& forbidden) const;
  // Throws Undecided if there are too many.
  [[nodiscard]] std::vector<Step> all() const;

 private:
  // Node 0 allows nothing. Children come before their parents.
  struct Node {
    enum class Kind : std::uint8_t { either, all, literal };
    Kind kind;
    std::vector<std::uint32_t> children;  // or the literal
  };
  using Clocks = std::vector<ClockIndex>;

  std::uint32_t add(Node::Kind kind, std::vector<std::uint32_t> children);
  std::uint32_t compile(std::vector<Clause> clauses, const Clocks& clocks);
  std::uint32_t decide(std::vector<Clause> clauses);
  void list(std::vector<std::uint32_t> todo, Step step, std::vector<Step>& steps) const;

  const Specification& specification_;
  Control& control_;
  std::vector<Node> nodes_;
  std::map<std::vector<Clause>, std::uint32_t> known_;
  std::size_t remembered_ = 0;
  std::uint32_t root_;
};

}  // namespace taut::ccsl
