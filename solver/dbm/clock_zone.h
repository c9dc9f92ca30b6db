// A zone of clock values, for searches that make millions of them: in the narrowest lanes, and with no allocation.
//
// Clock 0 is always zero, and the cell (i, j) bounds clock i minus clock j by the code of a cut. Rows are padded to
// whole vectors with "no bound". Every operation expects and leaves a closed matrix. Nothing checks for overflow: the
// caller picks the lanes with `fits`.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <limits>
#include <span>
#include <vector>

namespace taut::dbm {

// The largest constants with which a clock may still be compared from below, and from above. -1 for none.
struct ClockLimits {
  std::int64_t lower = -1;
  std::int64_t upper = -1;
};

template <class Lane>
class ClockCover;

template <class Lane>
class ClockZone {
 public:
  static constexpr Lane kNone = std::numeric_limits<Lane>::max() / 2;
  static constexpr Lane kZero = 1;
  // A clock of the new zone is one of the old zone plus an offset.
  struct Source {
    std::uint32_t clock;
    Lane offset;
  };

  // `largest` is no less than any constant in a guard, an invariant or a reset.
  static constexpr bool fits(std::size_t clocks, std::int64_t largest) {
    return (largest + 1) < kNone / 2 / static_cast<std::int64_t>(clocks + 4);
  }
  static constexpr Lane sum(Lane a, Lane b) {
    return a == kNone || b == kNone ? kNone : static_cast<Lane>(a + b - ((a | b) & 1));
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::span<const Lane> cells() const { return {cells_.data(), size_ * stride_}; }
  Lane& at(std::size_t row, std::size_t column) { return cells_[(row * stride_) + column]; }
  [[nodiscard]] Lane at(std::size_t row, std::size_t column) const { return cells_[(row * stride_) + column]; }

  // Leaves the cells undefined, but for the padding.
  void resize(std::size_t size) {
    make_room(size);
    for (std::size_t row = 0; row < size; ++row) store(&at(row, stride_ - kLanes), Vector{} + kNone);
  }
  void load(std::size_t size, const Lane* cells) {
    make_room(size);
    std::memcpy(cells_.data(), cells, size_ * stride_ * sizeof(Lane));
  }

  void take_from(const ClockZone& old, std::span<const Source> sources) {
    const bool has_offsets = std::ranges::any_of(sources, [](Source source) { return source.offset != 0; });
    if (!has_offsets && sources.size() == old.size_ && take_with_resets(old, sources)) return;
    resize(sources.size());
    for (std::size_t row = 0; row < size_; ++row) {
      const Lane* from = &old.cells_[sources[row].clock * old.stride_];
      Lane* to = &at(row, 0);
      for (const Source source : sources) *to++ = from[source.clock];
      for (std::size_t column = 0; has_offsets && column < size_; ++column)
        at(row, column) =
            sum(at(row, column), static_cast<Lane>((2 * (sources[row].offset - sources[column].offset)) + 1));
    }
  }

  [[nodiscard]] bool admits(std::size_t i, std::size_t j, Lane bound) const { return sum(at(j, i), bound) >= kZero; }
  // False if nothing remains.
  bool restrict(std::size_t i, std::size_t j, Lane bound) {
    if (bound >= at(i, j)) return true;
    if (!admits(i, j, bound)) return false;
    for (std::size_t row = 0; row < size_; ++row) {
      if (const Lane first = sum(at(row, i), bound); first < at(row, j)) relax(row, first, j);
    }
    return true;
  }

  // Lets time pass, if it may, within these upper bounds of clocks. False if the zone does not meet them now.
  bool wait(std::span<const std::pair<std::uint32_t, Lane>> ceilings, bool time_passes) {
    for (const auto& [clock, bound] : ceilings) {
      if (!admits(clock, 0, bound)) return false;
    }
    // With many ceilings, whole vectors of a row are added to them.
    const bool are_many = ceilings.size() > 2 + (stride_ / kLanes);
    if (are_many) {
      spare_.assign(stride_, kNone);
      for (const auto& [clock, bound] : ceilings) spare_[clock] = std::min(spare_[clock], bound);
    }
    for (std::size_t row = 1; row < size_; ++row) {
      const Lane before = at(row, 0);
      Lane ceiling = time_passes ? kNone : before;
      if (are_many) {
        ceiling = std::min(ceiling, least_sum(&at(row, 0), spare_.data()));
      } else {
        for (const auto& [clock, bound] : ceilings) ceiling = std::min(ceiling, sum(at(row, clock), bound));
      }
      at(row, 0) = ceiling;
      if (ceiling < before) relax(row, ceiling, 0);
    }
    return true;
  }

  // Extra-LU+ (Behrmann, Bouyer, Larsen and Pelánek, 2006). Only the rows that it loosens are closed again.
  void extrapolate(std::span<const ClockLimits> limits) {
    loosened_.clear();
    std::vector<Lane>& dropped = spare_;
    dropped.assign(stride_, 0);
    const auto least = [&](std::size_t clock) { return -(at(0, clock) >> 1); };
    for (std::size_t clock = 1; clock < size_; ++clock) dropped[clock] = least(clock) > limits[clock].upper ? -1 : 0;
    for (std::size_t row = 1; row < size_; ++row) {
      const Lane largest = least(row) > limits[row].lower ? -kNone : static_cast<Lane>((2 * limits[row].lower) + 1);
      at(row, row) = kNone;
      Vector changed{};
      Vector finite{};
      for (std::size_t start = 0; start < stride_; start += kLanes) {
        const Vector old = fetch(&at(row, start));
        const Vector now = ((old > largest) | fetch(&dropped[start])) != 0 ? Vector{} + kNone : old;
        changed |= now != old;
        finite |= now != kNone;
        store(&at(row, start), now);
      }
      at(row, row) = kZero;
      if (any(changed) && any(finite)) loosened_.push_back(row);
    }
    for (std::size_t clock = 1; clock < size_; ++clock) {
      if (dropped[clock] == 0) continue;
      at(0, clock) = limits[clock].upper < 0 ? kZero : static_cast<Lane>(-2 * limits[clock].upper);
      if (loosened_.empty() || loosened_.back() != 0) loosened_.push_back(0);
    }
    for (std::size_t via = 0; via < size_; ++via) {
      for (const std::size_t row : loosened_) {
        if (row != via && at(row, via) != kNone) relax(row, at(row, via), via);
      }
    }
  }

  // Of the cells of two zones of one size.
  static bool includes(const Lane* outer, const Lane* inner, std::size_t count) {
    for (std::size_t start = 0; start < count; start += kLanes) {
      if (any(fetch(inner + start) > fetch(outer + start))) return false;
    }
    return true;
  }

 private:
  friend ClockCover<Lane>;

  // Rows are short, so the 128 bits that every processor has do as well as wider vectors behind a dispatch would.
  static constexpr std::size_t kLanes = 16 / sizeof(Lane);
  using Vector [[gnu::vector_size(16)]] = Lane;

  static Vector fetch(const Lane* lanes) {
    Vector vector;
    std::memcpy(&vector, lanes, sizeof vector);
    return vector;
  }
  static void store(Lane* lanes, Vector vector) { std::memcpy(lanes, &vector, sizeof vector); }
  static bool any(Vector mask) {
    std::array<std::uint64_t, 2> halves{};
    std::memcpy(halves.data(), &mask, sizeof mask);
    return (halves[0] | halves[1]) != 0;
  }

  // Of two rows, cell by cell.
  [[nodiscard]] Lane least_sum(const Lane* a, const Lane* b) const {
    Vector least = Vector{} + kNone;
    for (std::size_t start = 0; start < stride_; start += kLanes) {
      const Vector first = fetch(a + start);
      const Vector second = fetch(b + start);
      const Vector both = first + second - ((first | second) & 1);
      least = ((both < least) & (first != kNone) & (second != kNone)) != 0 ? both : least;
    }
    return std::ranges::min(std::bit_cast<std::array<Lane, kLanes>>(least));
  }

  void make_room(std::size_t size) {
    size_ = size;
    stride_ = (size + kLanes - 1) / kLanes * kLanes;
    if (cells_.size() < size_ * stride_) cells_.resize(size_ * stride_);
  }

  // Most steps leave each clock in its place or reset it, and then rows are copied whole. False for any other step.
  bool take_with_resets(const ClockZone& old, std::span<const Source> sources) {
    for (std::size_t clock = 1; clock < sources.size(); ++clock) {
      if (sources[clock].clock != clock && sources[clock].clock != 0) return false;
    }
    load(old.size_, old.cells_.data());
    for (std::size_t clock = 1; clock < size_; ++clock) {
      if (sources[clock].clock != 0) continue;
      for (std::size_t start = 0; start < stride_; start += kLanes) store(&at(clock, start), fetch(&at(0, start)));
      for (std::size_t row = 0; row < size_; ++row) at(row, clock) = at(row, 0);
    }
    return true;
  }

  // Lowers a row to `first`, which is a bound, plus the row `via`.
  void relax(std::size_t row, Lane first, std::size_t via) {
    Lane* own = &at(row, 0);
    const Lane* onward = &at(via, 0);
    for (std::size_t start = 0, stride = stride_; start < stride; start += kLanes) {
      const Vector second = fetch(onward + start);
      const Vector old = fetch(own + start);
      const Vector both = second + first - ((second | first) & 1);
      store(own + start, ((both < old) & (second != kNone)) != 0 ? both : old);
    }
  }

  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  std::vector<Lane> cells_;
  std::vector<Lane> spare_;  // a row
  std::vector<std::uint32_t> loosened_;
};

}  // namespace taut::dbm
