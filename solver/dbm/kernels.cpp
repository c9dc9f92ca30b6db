// Highway compiles this file once for each instruction set, by including it again.
#include "dbm/kernels.h"

#include <algorithm>
#include <array>
#include <bit>
#include <span>
#include <tuple>
#include <utility>

#define HWY_DISABLED_TARGETS (HWY_SSSE3 | HWY_AVX3_DL)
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
    std::array<hn::Vec<Tag<Lane>>, kRows * kWide> best;
#pragma GCC unroll 24
    for (std::size_t index = 0; index < best.size(); ++index) {
      best[index] = hn::Load(tag, cell(index));
      __builtin_prefetch(cell(index) + kTile, 1, 2);
    }
    for (std::size_t via = 0; via < kTile; ++via) {
#pragma GCC unroll 24
      for (std::size_t index = 0; index < best.size(); ++index) {
        const auto first = hn::Set(tag, left[(index / kWide * kTile) + via]);
        const auto onward = hn::Load(tag, right + (via * kTile) + to + (index % kWide * kLanes<Lane>));
        best[index] = hn::Min(best[index], hn::Add(first, onward));
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_SSE4
        // GCC would keep each vector under two types, and so in two registers.
        asm("" : "+v"(best[index].raw));
#endif
      }
    }
#pragma GCC unroll 24
    for (std::size_t index = 0; index < best.size(); ++index) hn::Store(best[index], tag, cell(index));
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
  std::array<std::uint8_t, 8> bytes{};
  hn::StoreMaskBits(Tag<Lane>(), mask, bytes.data());
  std::uint64_t bits = bytes[0];
  for (std::size_t byte = 1; byte < kLanes<Lane> / 8; ++byte) bits |= std::uint64_t{bytes[byte]} << (8 * byte);
  return bits;
}

// A path that gets shorter starts at a point that now reaches `to` sooner, and ends at one that `from` does. Which
// rows those are cannot be predicted, so they are gathered as bits of a word, without branches or stores.
template <class Lane>
void insert(Update<Lane>& update, std::size_t from, std::size_t to, Lane weight) {
  const Tag<Lane> tag;
  constexpr Lane kNoPath = Matrix<Lane>::kNoPath;
  constexpr std::size_t kWord = 64;
  Lane* const cells = update.cells;
  const Lane* const alarms = update.alarms;
  const std::size_t stride = update.stride;
  const std::size_t size = update.size;
  const Lane* const onward = cells + (to * stride);
  const auto through = [&](auto first, std::size_t column) HWY_ATTR {
    const auto rest = hn::Load(tag, onward + column);
    return hn::IfThenElse(hn::Eq(rest, hn::Set(tag, kNoPath)), rest, hn::Add(first, rest));
  };

  std::uint32_t* const columns = update.scratch;
  std::size_t column_count = 0;
  for (std::size_t column = 0; column < size; column += kLanes<Lane>) {
    const auto shorter = hn::Lt(through(hn::Set(tag, weight), column), hn::Load(tag, cells + (from * stride) + column));
    columns[column_count] = column;
    column_count += hn::AllFalse(tag, shorter) ? 0 : 1;
  }

  Lane* saved_lanes = update.saved_lanes + (update.saved * kLanes<Lane>);
  std::uint32_t* saved_cells = update.saved_cells + update.saved;
  std::uint32_t* alarmed = update.alarmed;
  for (std::size_t base = 0; base < size; base += kWord) {
    std::uint64_t rows = 0;
#pragma GCC unroll 4
    for (const Lane* row = cells + (std::min(size, base + kWord) * stride); row != cells + (base * stride);) {
      row -= stride;
      rows += rows + static_cast<std::uint64_t>(row[from] + weight < std::min<Lane>(row[to], kNoPath / 2));
    }
    std::uint64_t ringing = 0;
    for (; rows != 0; rows &= rows - 1) {
      const std::size_t row = (base + std::countr_zero(rows)) * stride;
      const auto first = hn::Set(tag, static_cast<Lane>(cells[row + from] + weight));
      auto rings = hn::MaskFromVec(hn::Zero(tag));
      for (const std::uint32_t column : std::span(columns, column_count)) {
        const auto old = hn::Load(tag, cells + row + column);
        const auto now = hn::Min(old, through(first, column));
        rings = hn::Or(rings, hn::Lt(now, hn::Load(tag, alarms + row + column)));
        hn::Store(now, tag, cells + row + column);
        hn::Store(old, tag, std::exchange(saved_lanes, saved_lanes + kLanes<Lane>));
        *saved_cells++ = row + column;
      }
      ringing |= static_cast<std::uint64_t>(!hn::AllFalse(tag, rings)) << std::countr_zero(rows);
    }
    for (; ringing != 0; ringing &= ringing - 1) {
      const std::size_t row = (base + std::countr_zero(ringing)) * stride;
      for (std::size_t start = row; start < row + size; start += kWord) {
        std::uint64_t bits = 0;
        for (std::size_t cell = start; cell < std::min(row + size, start + kWord); cell += kLanes<Lane>)
          bits |= bits_of<Lane>(hn::Lt(hn::Load(tag, cells + cell), hn::Load(tag, alarms + cell))) << (cell - start);
        for (; bits != 0; bits &= bits - 1) *alarmed++ = start + std::countr_zero(bits);
      }
    }
  }
  update.saved = saved_cells - update.saved_cells;
  update.alarmed_count = alarmed - update.alarmed;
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
  std::array<hn::Vec<Tag<Lane>>, 12> chains;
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
