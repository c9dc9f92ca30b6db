// Highway compiles this file once for each instruction set, by including it again.
#include "dbm/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dbm/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taut::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

template <class Lane>
using Tag = hn::CappedTag<Lane, kVectorBytes / sizeof(Lane)>;

template <class Lane>
constexpr std::size_t kLanes = hn::MaxLanes(Tag<Lane>());

template <class Lane>
bool close_square(Lane* corner, std::size_t size, std::size_t stride) {
  const Tag<Lane> tag;
  for (std::size_t via = 0; via < size; ++via) {
    const Lane* onward = corner + (via * stride);
    // Stopping at the first negative cycle is what keeps every entry within the proved range.
    if (onward[via] < 0) return false;
    for (std::size_t from = 0; from < size; ++from) {
      Lane* row = corner + (from * stride);
      if (row[via] > Matrix<Lane>::kNoPath / 2) continue;
      const auto first = hn::Set(tag, row[via]);
      for (std::size_t to = 0; to < size; to += kLanes<Lane>) {
        hn::Store(hn::Min(hn::Load(tag, row + to), hn::Add(first, hn::Load(tag, onward + to))), tag, row + to);
      }
    }
  }
  return true;
}

// The block of the result that stays in registers. Only AVX-512 has enough of them for 4 x 4 vectors.
constexpr std::size_t kBlockRows = 4;
template <class Lane>
constexpr std::size_t kBlockVectors = std::min<std::size_t>(HWY_MAX_BYTES >= 64 ? 4 : 2, kTile / kLanes<Lane>);

template <class Lane>
HWY_INLINE void multiply_block(Lane* result, const Lane* left, const Lane* right, std::size_t stride) {
  const Tag<Lane> tag;
  constexpr std::size_t kWide = kBlockVectors<Lane>;
  const auto cell = [&](std::size_t index) {
    return result + (index / kWide * stride) + (index % kWide * kLanes<Lane>);
  };
  std::array<hn::Vec<Tag<Lane>>, kBlockRows * kWide> best;
#pragma GCC unroll 16
  for (std::size_t index = 0; index < best.size(); ++index) {
    best[index] = hn::Load(tag, cell(index));
    __builtin_prefetch(cell(index) + kTile, 1, 2);
  }
  for (std::size_t via = 0; via < kTile; ++via) {
#pragma GCC unroll 16
    for (std::size_t index = 0; index < best.size(); ++index) {
      const auto first = hn::Set(tag, left[(index / kWide * stride) + via]);
      const auto onward = hn::Load(tag, right + (via * stride) + (index % kWide * kLanes<Lane>));
      best[index] = hn::Min(best[index], hn::Add(first, onward));
    }
  }
#pragma GCC unroll 16
  for (std::size_t index = 0; index < best.size(); ++index) hn::Store(best[index], tag, cell(index));
}

template <class Lane>
void multiply_tiles(Lane* result, const Lane* left, const Lane* right, std::size_t stride) {
  for (std::size_t to = 0; to < kTile; to += kBlockVectors<Lane> * kLanes<Lane>) {
    for (std::size_t from = 0; from < kTile; from += kBlockRows) {
      multiply_block(result + (from * stride) + to, left + (from * stride), right + to, stride);
    }
  }
}

template <class Lane>
void restore_no_path(Lane* cells, std::size_t count) {
  const Tag<Lane> tag;
  const auto no_path = hn::Set(tag, Matrix<Lane>::kNoPath);
  const auto half = hn::Set(tag, Matrix<Lane>::kNoPath / 2);
  for (std::size_t cell = 0; cell < count; cell += kLanes<Lane>) {
    const auto value = hn::Load(tag, cells + cell);
    hn::Store(hn::IfThenElse(hn::Gt(value, half), no_path, value), tag, cells + cell);
  }
}

template <class Lane>
void insert(Update<Lane>& update, std::size_t from, std::size_t to, Lane weight) {
  const Tag<Lane> tag;
  constexpr Lane kNoPath = Matrix<Lane>::kNoPath;
  Lane* const cells = update.cells;
  const Lane* const alarms = update.alarms;
  const std::size_t stride = update.stride;
  const std::size_t size = update.size;

  // A path that gets shorter starts at a point that now reaches `to` sooner, and ends at one that `from` does.
  std::uint32_t* const rows = update.scratch;
  std::size_t row_count = 0;
  for (std::size_t start = 0; start < size * stride; start += stride) {
    const Lane before = cells[start + from];
    rows[row_count] = start;
    row_count +=
        static_cast<std::size_t>(before != kNoPath) & static_cast<std::size_t>(before + weight < cells[start + to]);
  }

  Lane* const saved_lanes = update.saved_lanes;
  std::uint32_t* const saved_cells = update.saved_cells;
  std::size_t saved = update.saved;
  std::size_t alarmed = 0;
  for (std::size_t column = 0; column < size; column += kLanes<Lane>) {
    const auto rest = hn::Load(tag, cells + (to * stride) + column);
    const auto onward = hn::Add(rest, hn::Set(tag, weight));
    const auto shorter =
        hn::And(hn::Lt(rest, hn::Set(tag, kNoPath)), hn::Lt(onward, hn::Load(tag, cells + (from * stride) + column)));
    if (hn::AllFalse(tag, shorter)) continue;
    for (std::size_t index = 0; index < row_count; ++index) {
      const std::size_t cell = rows[index] + column;
      const auto old = hn::Load(tag, cells + cell);
      const auto through = hn::Add(onward, hn::Set(tag, cells[rows[index] + from]));
      const auto now = hn::IfThenElse(shorter, hn::Min(old, through), old);
      hn::Store(old, tag, saved_lanes + (saved * kLanes<Lane>));
      saved_cells[saved++] = cell;
      hn::Store(now, tag, cells + cell);
      const auto ringing = hn::Lt(now, hn::Load(tag, alarms + cell));
      if (hn::AllFalse(tag, ringing)) continue;
      std::array<std::uint8_t, 8> bytes{};
      hn::StoreMaskBits(tag, ringing, bytes.data());
      for (auto bits = std::bit_cast<std::uint64_t>(bytes); bits != 0; bits &= bits - 1) {
        update.alarmed[alarmed++] = cell + std::countr_zero(bits);
      }
    }
  }
  update.saved = saved;
  update.alarmed_count = alarmed;
}

template <class Lane>
void undo(Update<Lane>& update, std::size_t keep) {
  const Tag<Lane> tag;
  const Update<Lane> log = update;
  for (std::size_t index = log.saved; index-- > keep;) {
    hn::Store(hn::Load(tag, log.saved_lanes + (index * kLanes<Lane>)), tag, log.cells + log.saved_cells[index]);
  }
  update.saved = keep;
}

template <class Lane>
void column_minima(const Lane* cells, std::size_t size, std::size_t stride, Lane* minima) {
  const Tag<Lane> tag;
  for (std::size_t column = 0; column < size; column += kLanes<Lane>) {
    auto least = hn::Zero(tag);
    for (std::size_t from = 0; from < size; ++from) {
      least = hn::Min(least, hn::Load(tag, cells + (from * stride) + column));
    }
    hn::Store(least, tag, minima + column);
  }
}

template <class Lane>
std::uint64_t spin(std::uint64_t rounds, Lane* sink) {
  const Tag<Lane> tag;
  std::array<hn::Vec<Tag<Lane>>, 12> chains;
  const auto step = hn::Load(tag, sink);
  for (std::size_t index = 0; index < chains.size(); ++index) chains[index] = hn::Set(tag, sink[0] + index);
  for (std::uint64_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 16
    for (auto& chain : chains) chain = hn::Min(chain, hn::Add(chain, step));
  }
  auto total = step;
#pragma GCC unroll 16
  for (const auto& chain : chains) total = hn::Add(total, chain);
  hn::Store(total, tag, sink);
  return rounds * chains.size() * kLanes<Lane>;
}

template <class Lane>
Kernels<Lane> table() {
  return {hwy::TargetName(HWY_TARGET),
          kLanes<Lane>,
          close_square<Lane>,
          multiply_tiles<Lane>,
          restore_no_path<Lane>,
          insert<Lane>,
          undo<Lane>,
          column_minima<Lane>,
          spin<Lane>};
}

}  // namespace

std::tuple<Kernels<std::int16_t>, Kernels<std::int32_t>, Kernels<std::int64_t>> tables() {
  return {table<std::int16_t>(), table<std::int32_t>(), table<std::int64_t>()};
}

}  // namespace taut::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taut {

HWY_EXPORT(tables);

template <class Lane>
std::vector<Kernels<Lane>> supported_kernels() {
  std::vector<Kernels<Lane>> found;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    hwy::ChosenTarget chosen;
    chosen.Update(target);
    found.push_back(std::get<Kernels<Lane>>(HWY_DISPATCH_TABLE(tables)[chosen.GetIndex()]()));
  }
  return found;
}

template <class Lane>
const Kernels<Lane>& best_kernels() {
  static const auto kBest = std::get<Kernels<Lane>>(HWY_DYNAMIC_DISPATCH(tables)());
  return kBest;
}

template std::vector<Kernels<std::int16_t>> supported_kernels();
template std::vector<Kernels<std::int32_t>> supported_kernels();
template std::vector<Kernels<std::int64_t>> supported_kernels();
template const Kernels<std::int16_t>& best_kernels();
template const Kernels<std::int32_t>& best_kernels();
template const Kernels<std::int64_t>& best_kernels();

}  // namespace taut
#endif
