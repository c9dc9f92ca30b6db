#include "heap.h"

#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

#include <vector>

#include "base/machine.h"

namespace taut::command {

// Unless the user set a limit, memory that one stage frees is kept for the next, which would otherwise spend a tenth of
// its time on page faults.
void plan_memory(Resources& resources, std::uintmax_t input_bytes) {
  constexpr int kLargestKept = 32 << 20;
  if (resources.memory_limit) return;
  mallopt(M_MMAP_THRESHOLD, kLargestKept);
  mallopt(M_TRIM_THRESHOLD, 2 * kLargestKept);
  if (is_memory_confined()) resources.memory_limit = safe_bytes();

  // For a large file the heap starts out in huge pages, since the serial steps would mostly wait for small ones.
  constexpr std::uintmax_t kLargeFile = 1 << 20;
  constexpr std::uintmax_t kLargestHeap = 1 << 30;
  if (input_bytes < kLargeFile) return;
  const std::uintptr_t heap = std::min(16 * input_bytes, kLargestHeap);
  constexpr int kUsualPad = 128 << 10;
  auto* const start = static_cast<char*>(sbrk(0));
  mallopt(M_TRIM_THRESHOLD, static_cast<int>(heap + kLargestKept));
  mallopt(M_TOP_PAD, static_cast<int>(heap));
  std::vector<char> grows_the_heap;
  grows_the_heap.reserve(kLargestKept / 2);
  mallopt(M_TOP_PAD, kUsualPad);
  madvise(start, static_cast<char*>(sbrk(0)) - start, MADV_HUGEPAGE);
}

}  // namespace taut::command
