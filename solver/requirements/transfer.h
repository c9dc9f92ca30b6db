// What a stretch of a path does to a chain that is grown backward through it.
//
// For a fixed chain along a fixed path, the leads and the cap before the stretch are linear, in the (min, +) algebra,
// in the leads after it. So stretches compose like matrices, and one whose entries are all at least as great outdoes
// another. separation.h has the terms.
#pragma once

#include <memory>

#include "requirements/leads.h"
#include "requirements/separation.h"

namespace taut::requirements {

struct Standing {
  Leads leads{};
  Cut cap = Cut::infinity();

  [[nodiscard]] bool outdoes(const Standing& other) const {
    return cap >= other.cap && requirements::outdoes(leads, other.leads);
  }
};

// The legs of a stretch, with shared parts, since a loop may have more of them than memory holds.
struct Story {
  Chain::Leg leg{};  // if it has no parts
  std::shared_ptr<const Story> earlier{};
  std::shared_ptr<const Story> later{};
  std::uint64_t length = 1;  // or at least that, if it is huge

  void spell(std::vector<Chain::Leg>& legs) const;
};

struct Transfer {
  // In place of a slot: the chain begins later on the path, so its cap is reached.
  static constexpr std::uint32_t kBegun = UINT32_MAX;
  struct End {
    msg::Automaton::Location location;
    std::uint32_t slot;

    friend auto operator<=>(const End&, const End&) = default;
  };

  End exit;
  End entry;
  Int128 sum = 0;  // of the chain's steps
  // By slot of the exit: what becomes of a lead of 0 over it. Those that do not matter are left as they are made.
  std::vector<Standing> rows{};
  std::shared_ptr<const Story> story{};

  [[nodiscard]] Standing carry(const Standing& after) const;
  // The earlier stretch, and then this one.
  [[nodiscard]] Transfer after(const Transfer& earlier) const;
};

// By slot of a location, whether a chain can pass it, and whether there can be a lead over it.
struct SlotUses {
  std::vector<bool> by_chain{};
  std::vector<bool> by_lead{};
};

// Those of one arc that no other outdoes, for these uses of its exit. No step of the move may be `earliest`.
std::vector<Transfer> transfers_of(const Separations& separations, explore::Digraph::ArcIndex arc,
                                   const SlotUses& uses);

}  // namespace taut::requirements
