// Whether one zone of clock values covers another: by inclusion, or by simulation within the clocks' limits.
//
// A valuation simulates another if each of its clocks is equal, or smaller but beyond its lower limit, or larger where
// the other's is beyond its upper limit. It can then take all the other's steps. Whether each valuation of one zone is
// simulated in another shows in single cells (aLU: Herbreteau, Srivathsan and Walukiewicz, "Better Abstractions for
// Timed Automata", 2012): each cell of the outer zone must be no less than that of the inner one's *core*.
#pragma once

#include <bit>

#include "dbm/clock_zone.h"

namespace taut::dbm {

// For zones of one size. It goes by inclusion until it has limits.
template <class Lane>
class ClockCover {
  using Zone = ClockZone<Lane>;
  using Vector = Zone::Vector;

 public:
  // By clock, of which the first stands for zero.
  void simulate_within(std::span<const ClockLimits> limits) {
    limits_.assign(limits.begin(), limits.end());
    floors_.assign((limits.size() + Zone::kLanes - 1) / Zone::kLanes * Zone::kLanes, std::numeric_limits<Lane>::max());
    rises_.resize(limits.size());
    floors_[0] = rises_[0] = Zone::kZero;
    for (std::size_t clock = 1; clock < limits.size(); ++clock) {
      floors_[clock] = static_cast<Lane>(1 - (2 * limits[clock].upper));
      rises_[clock] = static_cast<Lane>(1 + (2 * limits[clock].lower));
    }
  }

  [[nodiscard]] bool covers(const Lane* outer, std::span<const Lane> inner) const {
    if (rises_.empty()) return Zone::includes(outer, inner.data(), inner.size());
    for (std::size_t start = 0; const Lane rise : rises_) {
      for (std::size_t column = 0; column < floors_.size(); column += Zone::kLanes, start += Zone::kLanes) {
        const Vector larger = Zone::fetch(outer + start);
        if (Zone::any(Zone::fetch(&inner[start]) > larger) && Zone::any(core_at(inner, start, column, rise) > larger))
          return false;
      }
    }
    return true;
  }

  // Extrapolation changes nothing about what a zone simulates, or what simulates it. So that can wait until the zone is
  // known to be kept. Without limits this does nothing.
  void widen(Zone& zone) const {
    if (!limits_.empty()) zone.extrapolate(limits_);
  }

  // Zones of one state mostly differ in the order of their clocks. So each cell that lets one clock be ahead of another
  // sets a bit.
  struct Sketch {
    std::uint64_t whole = 0;
    std::uint64_t core = 0;

    [[nodiscard]] bool may_cover(Sketch other) const { return (other.core & ~whole) == 0; }
  };
  [[nodiscard]] Sketch sketch_of(std::span<const Lane> cells) const {
    constexpr std::size_t kBits = 8 * sizeof(Lane);
    Vector whole{};
    Vector core{};
    for (std::size_t start = 0, row = 0, column = 0; start < cells.size(); start += Zone::kLanes) {
      const auto bit = static_cast<Lane>(std::uint64_t{1} << (start / Zone::kLanes % kBits));
      const Vector own = Zone::fetch(&cells[start]);
      whole |= (own > Zone::kZero) & bit;
      core |= ((rises_.empty() ? own : core_at(cells, start, column, rises_[row])) > Zone::kZero) & bit;
      column += Zone::kLanes;
      if (column != floors_.size()) continue;
      column = 0;
      ++row;
    }
    return {folded(whole), folded(core)};
  }

 private:
  // A small zone uses only the low bits of each lane, which then stay apart.
  static std::uint64_t folded(Vector bits) {
    const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(bits);
    return halves[0] | std::rotl(halves[1], 4 * sizeof(Lane));
  }

  // A column counts only if its clock can be within its upper limit. Then the bound on `row - column` counts only as
  // far as it keeps the row's clock within its lower limit, where the column's is least.
  [[nodiscard]] Vector core_at(std::span<const Lane> cells, std::size_t start, std::size_t column, Lane rise) const {
    const Vector least = Zone::fetch(&cells[column]);
    const Vector own = Zone::fetch(&cells[start]);
    const Vector enough = (least + rise) & ~Lane{1};
    const Vector needed = own < enough ? own : enough;
    return least >= Zone::fetch(&floors_[column]) ? needed : Vector{} - Zone::kNone;
  }

  std::vector<ClockLimits> limits_;
  std::vector<Lane> floors_;  // by column, the code of `0 - clock <= -upper`
  std::vector<Lane> rises_;   // by row, the code of `<= lower`
};

}  // namespace taut::dbm
