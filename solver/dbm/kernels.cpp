// Highway compiles this file once for each instruction set, by including it again.
#include "dbm/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <tuple>
#include <utility>

// The vectors of SVE have no fixed size, and so cannot be elements of an array. Its processors all have NEON.
#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dbm/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace taut::dbm::HWY_NAMESPACE {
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

// The block of the result that stays in registers has six rows of two vectors, or of four with AVX-512.
constexpr std::size_t kBlockRows = 6;
template <class Lane>
constexpr std::size_t kBlockVectors = std::min<std::size_t>(HWY_MAX_BYTES >= 64 ? 4 : 2, kTile / kLanes<Lane>);

template <std::size_t kRows, class Lane>
HWY_INLINE void multiply_rows(Lane* result, const Lane* left, const Lane* right, std::size_t stride) {
  const Tag<Lane> tag;
  constexpr std::size_t kWide = kBlockVectors<Lane>;
  for (std::size_t to = 0; to < kTile; to += kWide * kLanes<Lane>) {
    const auto cell = [&](std::size_t index) {
      return result + (index / kWide * stride) + to + (index % kWide * kLanes<Lane>);
    };
    const auto path = [&](std::size_t index, std::size_t via) HWY_ATTR {
      return hn::Add(hn::Set(tag, left[(index / kWide * kTile) + via]),
                     hn::Load(tag, right + (via * kTile) + to + (index % kWide * kLanes<Lane>)));
    };
    // The result is read last, so that nothing waits for it.
    std::array<hn::Vec<Tag<Lane>>, kRows * kWide> best{};
#pragma GCC unroll 24
    for (std::size_t index = 0; index < best.size(); ++index) best[index] = path(index, 0);
#pragma GCC unroll 2
    for (std::size_t via = 1; via < kTile; ++via) {
      // The same block of the next tile, a line at a time: all at once would stall until the first have arrived.
      constexpr std::size_t kLine = kVectorBytes / sizeof(Lane);
      constexpr std::size_t kLines = std::max<std::size_t>(1, kWide * kLanes<Lane> / kLine);
      __builtin_prefetch(result + (via % 8 * stride) + to + kTile + (via / 8 % kLines * kLine), 1);
#pragma GCC unroll 24
      for (std::size_t index = 0; index < best.size(); ++index) {
        best[index] = hn::Min(best[index], path(index, via));
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
        // GCC would keep each vector under two types, and so in two registers.
        asm("" : "+v"(best[index].raw));
#endif
      }
    }
#pragma GCC unroll 24
    for (std::size_t index = 0; index < best.size(); ++index)
      hn::Store(hn::Min(best[index], hn::Load(tag, cell(index))), tag, cell(index));
  }
}

template <class Lane>
void multiply_tiles(Lane* result, const Lane* left, const Lane* right, std::size_t stride) {
  constexpr std::size_t kLastRows = kTile / kBlockRows * kBlockRows;
  for (std::size_t from = 0; from < kLastRows; from += kBlockRows)
    multiply_rows<kBlockRows>(result + (from * stride), left + (from * kTile), right, stride);
  multiply_rows<kTile - kLastRows>(result + (kLastRows * stride), left + (kLastRows * kTile), right, stride);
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

template <class Lane, class Mask>
HWY_INLINE std::uint64_t bits_of(Mask mask) {
  static_assert(std::endian::native == std::endian::little && kLanes<Lane> <= 32);
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag<Lane>(), mask, bytes.data());
  std::uint32_t bits = 0;
  std::memcpy(&bits, bytes.data(), (kLanes<Lane> + 7) / 8);
  return bits;
}

constexpr std::size_t kWord = 64;

// Of the 64 rows from `base` on, those that now reach `to` sooner.
template <class Lane>
HWY_INLINE std::uint64_t improved_rows(const Update<Lane>& update, std::size_t base, std::size_t from, std::size_t to,
                                       Lane weight) {
  const std::size_t stride = update.stride;
  const Lane* const first = update.cells + (base * stride);
  std::uint64_t rows = 0;
#pragma GCC unroll 4
  for (const Lane* row = update.cells + (std::min(update.size, base + kWord) * stride); row != first;) {
    row -= stride;
    rows += rows + static_cast<std::uint64_t>(row[from] + weight < std::min<Lane>(row[to], Matrix<Lane>::kNoPath / 2));
  }
  return rows;
}

// One vector of columns in up to 64 rows. `rest` is the way on from the edge's head.
template <class Lane, class Vector>
HWY_INLINE void lower_rows(Update<Lane>& update, std::size_t column, Vector rest, std::span<const std::uint32_t> rows,
                           const Lane* lengths) {
  const Tag<Lane> tag;
  const auto no_path = hn::Set(tag, Matrix<Lane>::kNoPath);
  const auto floor = hn::IfThenElse(hn::Eq(rest, no_path), no_path, hn::Set(tag, std::numeric_limits<Lane>::min()));
  Lane* const cells = update.cells + column;
  const Lane* const alarms = update.alarms + column;
  std::array<std::uint32_t, kWord> lanes;
  std::uint64_t ringing = 0;
  for (std::size_t index = rows.size(); index-- > 0;) {
    const auto through = hn::Max(hn::Add(hn::Set(tag, lengths[index]), rest), floor);
    const auto now = hn::Min(hn::Load(tag, cells + rows[index]), through);
    const std::uint32_t own = bits_of<Lane>(hn::Lt(now, hn::Load(tag, alarms + rows[index])));
    hn::Store(now, tag, cells + rows[index]);
    lanes[index] = own;
    ringing += ringing + (own == 0 ? 0 : 1);
  }
  for (; ringing != 0; ringing &= ringing - 1) {
    const int index = std::countr_zero(ringing);
    update.alarmed[update.alarmed_count++] = (std::uint64_t{lanes[index]} << 32) | (rows[index] + column);
  }
}

// A path that gets shorter starts at a point that now reaches `to` sooner, and ends at one that `from` does. Which
// those are cannot be predicted, so they are gathered as bits of words. Appending them to lists instead would make the
// addresses of stores depend on loads, and many virtual machines let no load pass such a store.
template <class Lane>
void insert(Update<Lane>& update, std::size_t from, std::size_t to, Lane weight) {
  const Tag<Lane> tag;
  Lane* const cells = update.cells;
  const std::size_t stride = update.stride;
  const std::size_t size = update.size;
  const Lane* const onward = cells + (to * stride);
  const std::size_t vectors = (size + kLanes<Lane> - 1) / kLanes<Lane>;
  for (std::size_t word = 0; word * kWord < vectors; ++word) {
    std::uint64_t columns = 0;
    for (std::size_t vector = std::min(vectors, (word + 1) * kWord); vector-- > word * kWord;) {
      const auto rest = hn::Load(tag, onward + (vector * kLanes<Lane>));
      const auto old = hn::Load(tag, cells + (from * stride) + (vector * kLanes<Lane>));
      const auto shorter = hn::AndNot(hn::Eq(rest, hn::Set(tag, Matrix<Lane>::kNoPath)),
                                      hn::Lt(hn::Add(rest, hn::Set(tag, weight)), old));
      columns += columns + (hn::AllFalse(tag, shorter) ? 0 : 1);
    }
    update.scratch[word] = columns;
  }

  update.alarmed_count = 0;
  Lane* saved_lanes = update.saved_lanes + (update.saved * kLanes<Lane>);
  std::uint32_t* saved_cells = update.saved_cells + update.saved;
  std::array<std::uint32_t, kWord> starts;
  std::array<Lane, kWord> lengths;
  for (std::size_t base = 0; base < size; base += kWord) {
    const std::uint64_t rows = improved_rows(update, base, from, to, weight);
    if (rows == 0) continue;
    std::size_t count = 0;
    for (std::uint64_t left = rows; left != 0; left &= left - 1, ++count) {
      starts[count] = (base + std::countr_zero(left)) * stride;
      lengths[count] = static_cast<Lane>(cells[starts[count] + from] + weight);
    }
    for (std::size_t word = 0; word * kWord < vectors; ++word) {
      for (std::uint64_t columns = update.scratch[word]; columns != 0; columns &= columns - 1) {
        const std::size_t vector = (word * kWord) + std::countr_zero(columns);
        const std::size_t column = vector * kLanes<Lane>;
        std::uint64_t& known = update.is_saved[(base / kWord * vectors) + vector];
        for (std::uint64_t fresh = rows & ~std::exchange(known, known | rows); fresh != 0; fresh &= fresh - 1) {
          const std::uint32_t cell = ((base + std::countr_zero(fresh)) * stride) + column;
          hn::Store(hn::Load(tag, cells + cell), tag, std::exchange(saved_lanes, saved_lanes + kLanes<Lane>));
          *saved_cells++ = cell;
        }
        lower_rows(update, column, hn::Load(tag, onward + column), std::span(starts).first(count), lengths.data());
      }
    }
  }
  update.saved = saved_cells - update.saved_cells;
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
void column_minima(const Lane* cells, std::size_t size, std::size_t stride, const Lane* limits, Lane* minima) {
  const Tag<Lane> tag;
  for (std::size_t column = 0; column < size; column += kLanes<Lane>) {
    auto least = hn::Zero(tag);
    for (std::size_t from = 0; from < size; ++from) {
      least = hn::Min(least, hn::Add(hn::Set(tag, limits[from]), hn::Load(tag, cells + (from * stride) + column)));
    }
    hn::Store(least, tag, minima + column);
  }
}

template <class Lane>
std::uint64_t spin(std::uint64_t rounds, Lane* scratch) {
  const Tag<Lane> tag;
  // The braces keep std::array's own constructor out, which is not compiled for this target.
  std::array<hn::Vec<Tag<Lane>>, 12> chains{};
  const auto step = hn::Load(tag, scratch);
  for (std::size_t index = 0; index < chains.size(); ++index) chains[index] = hn::Set(tag, scratch[0] + index);
  for (std::uint64_t round = 0; round < rounds; ++round) {
#pragma GCC unroll 16
    for (auto& chain : chains) chain = hn::Min(chain, hn::Add(chain, step));
  }
  auto total = step;
#pragma GCC unroll 16
  for (const auto& chain : chains) total = hn::Add(total, chain);
  hn::Store(total, tag, scratch);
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

std::tuple<Kernels<std::int16_t>, Kernels<std::int32_t>, Kernels<std::int64_t>> tables() {
  return {table<std::int16_t>(), table<std::int32_t>(), table<std::int64_t>()};
}

}  // namespace
}  // namespace taut::dbm::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace taut::dbm {

// Highway's own dispatch lives in its shared library, which spends milliseconds on calibrating a timer when it loads.
template <class Lane>
std::vector<Kernels<Lane>> supported_kernels() {
  std::vector<Kernels<Lane>> found;
  const auto offer = [&](auto tables, bool is_supported) {
    if (is_supported) found.push_back(std::get<Kernels<Lane>>(tables()));
  };
#if HWY_ARCH_X86
  const bool has_sse4 =
      __builtin_cpu_supports("sse4.2") && __builtin_cpu_supports("pclmul") && __builtin_cpu_supports("aes");
  const bool has_avx2 =
      has_sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
#if HWY_TARGETS & HWY_AVX3
  offer(N_AVX3::tables, has_avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                            __builtin_cpu_supports("avx512bw"));
#endif
#if HWY_TARGETS & HWY_AVX2
  offer(N_AVX2::tables, has_avx2);
#endif
#if HWY_TARGETS & HWY_SSE4
  offer(N_SSE4::tables, has_sse4);
#endif
#endif
  offer(HWY_STATIC_DISPATCH(tables), true);
  return found;
}

template <class Lane>
const Kernels<Lane>& best_kernels() {
  static const Kernels<Lane> kBest = supported_kernels<Lane>().front();
  return kBest;
}

template std::vector<Kernels<std::int16_t>> supported_kernels();
template std::vector<Kernels<std::int32_t>> supported_kernels();
template std::vector<Kernels<std::int64_t>> supported_kernels();
template const Kernels<std::int16_t>& best_kernels();
template const Kernels<std::int32_t>& best_kernels();
template const Kernels<std::int64_t>& best_kernels();

}  // namespace taut::dbm
#endif
