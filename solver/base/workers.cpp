#include "base/workers.h"

#include <tbb/global_control.h>
#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <map>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "base/machine.h"

namespace taut::inline base {

// oneTBB may keep an arena long after its end, and walks all that it keeps whenever it assigns threads. A process that
// solves one problem after another would grow and slow down without end, so each arena is lent out again.
// NOLINTNEXTLINE(misc-use-internal-linkage): GCC objects to such a member of a class that a header names.
class LentArena {
 public:
  explicit LentArena(unsigned threads) {
    const std::scoped_lock lock(shelf().mutex);
    if (!shelf().arenas.contains(threads)) shelf().arenas.emplace(threads, static_cast<int>(threads));
    held_ = shelf().arenas.extract(threads);
  }
  ~LentArena() {
    const std::scoped_lock lock(shelf().mutex);
    shelf().arenas.insert(std::move(held_));
  }
  LentArena(const LentArena&) = delete;
  LentArena& operator=(const LentArena&) = delete;

  tbb::task_arena* operator->() { return &held_.mapped(); }

 private:
  using Arenas = std::multimap<unsigned, tbb::task_arena>;  // by their threads
  struct Shelf {
    std::mutex mutex;
    Arenas arenas;
  };

  // It is never destroyed, since threads may still solve while the process ends.
  static Shelf& shelf() {
    static Shelf& only = *new Shelf;
    return only;
  }

  Arenas::node_type held_;
};

struct Workers::Arena {
  explicit Arena(unsigned threads) : arena(threads) {
    if (threads > usable_cores()) permit.emplace(tbb::global_control::max_allowed_parallelism, threads);
  }

  std::optional<tbb::global_control> permit;
  LentArena arena;
  std::mutex mutex;  // of all groups
  std::atomic<Group*> outermost = nullptr;
  tbb::task_group* helpers = nullptr;
  unsigned helper_count = 0;
};

// The tasks of one call. oneTBB lets a waiting thread take either any task or only those of its own call. So the groups
// keep their tasks themselves, in a tree, and oneTBB only sends threads that have nothing else to do.
class Workers::Group {
 public:
  Group(Workers& workers, Group* parent) : workers_(workers), arena_(*workers.arena_), parent_(parent) {
    const std::scoped_lock lock(arena_.mutex);
    if (parent_ != nullptr) parent_->children_.push_back(this);
  }
  ~Group() {
    const std::scoped_lock lock(arena_.mutex);
    if (parent_ != nullptr) std::erase(parent_->children_, this);
  }
  Group(const Group&) = delete;
  Group& operator=(const Group&) = delete;

  // That of the task which this thread is running.
  static Group*& current() {
    thread_local Group* group = nullptr;
    return group;
  }

  [[nodiscard]] bool belongs_to(const Workers& workers) const { return &workers_ == &workers; }
  [[nodiscard]] bool has_failed() const { return has_failed_.load(std::memory_order_relaxed); }

  void offer(Task task) {
    std::unique_lock lock(arena_.mutex);
    offers_.push_back(std::move(task));
    ++unfinished_;
    for (Group* group = this; group != nullptr; group = group->parent_) {
      ++group->offers_below_;
      group->changed_.notify_one();
    }
    if (arena_.helper_count + 1 >= workers_.size_) return;
    ++arena_.helper_count;
    lock.unlock();
    arena_.helpers->run([&arena = arena_] {
      std::unique_lock own(arena.mutex);
      while (arena.outermost.load()->offers_below_ > 0) arena.outermost.load()->run_one(own);
      --arena.helper_count;
    });
  }

  // Returns the first exception.
  std::exception_ptr run_and_wait(const Task& root) {
    // Most waits are shorter than it takes to wake a thread.
    constexpr int kSpins = 200;
    run(root);
    const auto has_news = [&] { return unfinished_ == 0 || offers_below_ > 0; };
    while (true) {
      for (int spin = 0; spin < kSpins && !has_news(); ++spin) std::this_thread::yield();
      std::unique_lock lock(arena_.mutex);
      changed_.wait(lock, has_news);
      if (unfinished_ == 0) return error_;
      run_one(lock);
    }
  }

 private:
  void run(const Task& task) {
    Group* const outer = std::exchange(current(), this);
    try {
      if (!has_failed()) task();
    } catch (...) {
      if (!has_failed_.exchange(true)) error_ = std::current_exception();
    }
    current() = outer;
  }

  // The oldest offer of the outermost group that has one, since that is likely to be the largest.
  void run_one(std::unique_lock<std::mutex>& lock) {
    Group* owner = this;
    while (owner->offers_.empty())
      owner = *std::ranges::find_if(owner->children_, [](const Group* child) { return child->offers_below_ > 0; });
    Task task = std::move(owner->offers_.front());
    owner->offers_.pop_front();
    for (Group* group = owner; group != nullptr; group = group->parent_) --group->offers_below_;
    lock.unlock();
    owner->run(std::exchange(task, nullptr));
    lock.lock();
    if (--owner->unfinished_ == 0) owner->changed_.notify_one();
  }

  Workers& workers_;
  Arena& arena_;
  Group* parent_;
  std::vector<Group*> children_;
  std::deque<Task> offers_;
  std::atomic<std::size_t> offers_below_ = 0;  // its own too
  std::atomic<std::size_t> unfinished_ = 0;    // of its own offers
  std::condition_variable changed_;
  std::atomic<bool> has_failed_ = false;
  std::exception_ptr error_;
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

void Workers::in_group(const std::function<void(Group&)>& root) {
  if (!arena_) arena_ = std::make_unique<Arena>(size_);
  const Shift waiting(*this, -1);
  Group* parent = Group::current();
  if (parent == nullptr || !parent->belongs_to(*this)) parent = arena_->outermost;
  Group group(*this, parent);
  std::exception_ptr error;
  const auto run = [&] { error = group.run_and_wait([&] { root(group); }); };
  if (parent != nullptr) {
    run();
  } else {
    arena_->arena->execute([&] {
      tbb::task_group_context context(tbb::task_group_context::isolated);
      tbb::task_group helpers(context);
      arena_->helpers = &helpers;
      arena_->outermost = &group;
      run();
      helpers.wait();
      arena_->outermost = nullptr;
    });
  }
  if (error) std::rethrow_exception(error);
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
  const std::function<void(Group&)> drain = [&](Group& group) {
    const Shift busy(*this, 1);
    // Each thread calls two more, so that a call on a busy machine leaves few offers to clear away.
    unsigned calls_left = 2;
    for (std::size_t index = next++; index < count && !group.has_failed(); index = next++) {
      for (; calls_left > 0 && drains.load(std::memory_order_relaxed) < std::min<std::size_t>(allowed(), count - first);
           --calls_left) {
        ++drains;
        group.offer([&] { drain(group); });
      }
      task(index);
    }
  };
  in_group(drain);
}

void Workers::fork(const std::function<void(const Spawn&)>& root) {
  if (size_ == 1) {
    root([](const Task& task) { task(); });
    return;
  }
  Group* group_of_fork = nullptr;
  const Spawn spawn = [&](Task task) {
    group_of_fork->offer([task = std::move(task), busy = std::make_shared<Shift>(*this, 1)] { task(); });
  };
  in_group([&](Group& group) {
    group_of_fork = &group;
    const Shift busy(*this, 1);
    root(spawn);
  });
}

}  // namespace taut::inline base
