#include "base/workers.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <optional>

#include "base/machine.h"

namespace taut::inline base {

struct Workers::Arena {
  explicit Arena(unsigned threads) : arena(static_cast<int>(threads)) {
    if (threads > usable_cores()) permit.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }

  std::optional<tbb::global_control> permit;
  tbb::task_arena arena;
};

// Counts one thread more (+1) or fewer (-1) as busy while it lives.
class Workers::Shift {
 public:
  Shift(Workers& workers, int change) : workers_(workers), change_(change), begun_(workers.elapsed()) {
    workers_.demand_.fetch_add(change_, std::memory_order_relaxed);
  }
  ~Shift() {
    workers_.demand_.fetch_sub(change_, std::memory_order_relaxed);
    workers_.extra_.fetch_add(change_ * (workers_.elapsed() - begun_).count(), std::memory_order_relaxed);
  }
  Shift(const Shift&) = delete;
  Shift& operator=(const Shift&) = delete;

 private:
  Workers& workers_;
  int change_;
  Duration begun_;
};

Workers::Workers(unsigned threads, const std::atomic<unsigned>* allowance)
    : size_(threads == 0 ? usable_cores() : threads), allowance_(allowance) {}

Workers::~Workers() = default;

unsigned Workers::slot() const { return arena_ ? std::max(0, tbb::this_task_arena::current_thread_index()) : 0; }

Workers::Duration Workers::elapsed() const { return std::chrono::steady_clock::now() - started_; }

Workers::Duration Workers::idle() const {
  return allowance_ != nullptr ? Duration() : (elapsed() * (size_ - 1)) - Duration(extra_.load());
}

void Workers::in_arena(const Task& task) {
  if (!arena_) arena_ = std::make_unique<Arena>(size_);
  const Shift waiting(*this, -1);
  if (is_inside_.load(std::memory_order_relaxed)) {
    tbb::this_task_arena::isolate(task);
    return;
  }
  // All that is in the arena descends from the outermost call. Isolated, it could not help with nested tasks.
  is_inside_ = true;
  try {
    arena_->arena.execute(task);
  } catch (...) {
    is_inside_ = false;
    throw;
  }
  is_inside_ = false;
}

void Workers::run_in_order(std::size_t count, const std::function<void(std::size_t)>& task) {
  Duration total{};
  Duration longest{};
  for (std::size_t index = 0; index < count; ++index) {
    const Duration before = critical_path();
    task(index);
    const Duration path = critical_path() - before;
    total += path;
    longest = std::max(longest, path);
  }
  off_path_ += total - longest;
}

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  if (size_ == 1) {
    run_in_order(count, task);
    return;
  }
  std::size_t first = 0;
  for (; first < count && (allowed() == 1 || count == 1); ++first) task(first);
  if (first == count) return;
  // Each thread draws its next index from one counter: tasks start in order, and none waits behind a long one.
  std::atomic<std::size_t> next = first;
  std::atomic<unsigned> drains = 1;
  in_arena([&] {
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::task_group group(context);
    const Task drain = [&] {
      const Shift busy(*this, 1);
      for (std::size_t index = next++; index < count && !context.is_group_execution_cancelled(); index = next++) {
        while (drains.load(std::memory_order_relaxed) < std::min<std::size_t>(allowed(), count - first)) {
          ++drains;
          group.run([&] { drain(); });
        }
        task(index);
      }
    };
    group.run_and_wait([&] { drain(); });
  });
}

void Workers::fork(const std::function<void(const Spawn&)>& root) {
  if (size_ == 1) {
    root([](const Task& task) { task(); });
    return;
  }
  in_arena([&] {
    tbb::task_group_context context(tbb::task_group_context::isolated);
    tbb::task_group group(context);
    const Spawn spawn = [&](Task task) {
      group.run([task = std::move(task), busy = std::make_shared<Shift>(*this, 1)] { task(); });
    };
    group.run_and_wait([&] {
      const Shift busy(*this, 1);
      root(spawn);
    });
  });
}

}  // namespace taut::inline base
