// Chains through all the rounds of a folded loop at once.
//
// The transfers of one round that no other outdoes are a matrix over the ends of a round. Those of k rounds are its kth
// power, which is found by squaring.
#pragma once

#include "requirements/transfer.h"

namespace taut::requirements {

class Rounds {
 public:
  // For a chain at this slot of a tail's location, with leads over no other slots than these.
  Rounds(const Separations& separations, Transfer::End exit, const Leads& leads, const Control& control);

  // From the fold's gate to that tail, over all the counts that may come before the arc, which begins there. Null if
  // too many chains are each the best for some leads, or if a point is the earliest of several.
  const std::vector<Transfer>* before(explore::Digraph::ArcIndex arc);

 private:
  // By exit and entry.
  using Matrix = std::map<std::pair<Transfer::End, Transfer::End>, std::vector<Transfer>>;

  void mark_uses(const msg::Fold& fold, std::vector<bool> SlotUses::* kind, std::vector<Transfer::End> todo);
  SlotUses& uses_at(msg::Automaton::Location location);
  void add(Transfer transfer, Matrix& matrix);
  Matrix product(const Matrix& later, const Matrix& earlier);
  Matrix matrix_of(explore::Digraph::ArcIndex arc);
  const Matrix& one_round(const msg::Fold& fold);
  const Matrix& from_gate(explore::Digraph::ArcIndex arc);

  const Separations& separations_;
  const msg::Automaton& automaton_;
  const msg::Counting& counting_;
  Transfer::End exit_;
  const Control& control_;
  std::map<msg::Automaton::Location, SlotUses> uses_;
  std::map<const msg::Fold*, Matrix> rounds_;
  std::map<std::tuple<const msg::Fold*, std::uint64_t, std::uint64_t>, Matrix> ranges_;
  std::map<explore::Digraph::ArcIndex, std::vector<Transfer>> answers_;
  bool has_given_up_ = false;
};

}  // namespace taut::requirements
