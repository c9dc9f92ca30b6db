// The threads of one problem, which oneTBB provides, behind an interface that keeps its headers out of the solvers.
//
// With one thread nothing of oneTBB is started, and tasks run in order on the caller's stack. A thread that waits for
// nested tasks helps with those and with all that they nest in turn. It takes no others, so a task may keep using its
// slot's scratch data across the wait.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <mutex>

namespace taut::inline base {

class Workers {
 public:
  using Duration = std::chrono::nanoseconds;
  using Task = std::function<void()>;
  using Spawn = std::function<void(Task)>;

  // 0 asks for the cores that this process may use. With an allowance, only so many of them work for the time being.
  explicit Workers(unsigned threads, const std::atomic<unsigned>* allowance = nullptr);
  ~Workers();
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;

  [[nodiscard]] unsigned size() const { return size_; }
  // Below size(). Only tasks may ask, and no two that run at once get the same.
  [[nodiscard]] unsigned slot() const;
  // Whether a task spawned now would find a thread with nothing to do.
  [[nodiscard]] bool hungry() const { return demand_.load(std::memory_order_relaxed) < static_cast<int>(allowed()); }
  [[nodiscard]] unsigned allowed() const {
    return allowance_ != nullptr ? allowance_->load(std::memory_order_relaxed) : size_;
  }

  // Runs task(0) ... task(count - 1), and rethrows the first exception.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);
  // Runs `root`, and waits for all that it and its descendants hand to the spawn function.
  void fork(const std::function<void(const Spawn&)>& root);

  [[nodiscard]] Duration elapsed() const;
  // Thread time in which no task ran. Under an allowance it is not measured.
  [[nodiscard]] Duration idle() const;
  // The longest chain of tasks that had to run one after another. Only a run on one thread measures it.
  [[nodiscard]] Duration critical_path() const { return elapsed() - off_path_; }

 private:
  struct Arena;
  class Group;
  class Shift;

  void in_group(const std::function<void(Group&)>& root);
  void run_in_order(std::size_t count, const std::function<void(std::size_t)>& task);

  unsigned size_;
  const std::atomic<unsigned>* allowance_;
  std::chrono::steady_clock::time_point started_ = std::chrono::steady_clock::now();
  std::unique_ptr<Arena> arena_;
  std::atomic<int> demand_ = 1;           // threads at work, and tasks that wait for one
  std::atomic<Duration::rep> extra_ = 0;  // busy time beyond that of one thread
  Duration off_path_{};
};

}  // namespace taut::inline base
