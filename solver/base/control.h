// What one run shares: its threads, its limits, its statistics and its progress.
//
// Solvers call `check` often; it costs two loads. A watchdog thread, started only when there is something to watch,
// looks at the clock and at the memory in use.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>

#include "base/limits.h"
#include "base/statistics.h"
#include "base/work.h"
#include "base/workers.h"

namespace taut::inline base {

// The run's time or memory is used up, or it was interrupted. Nothing else is worth trying.
class Stopped : public Undecided {
 public:
  using Undecided::Undecided;
};

struct Progress {
  std::chrono::seconds elapsed;
  std::uint64_t done;
  std::uint64_t planned;
  Statistics statistics;
};

// A longer one would overflow the clock.
inline constexpr std::chrono::milliseconds kLongestTimeLimit = std::chrono::years(100);

struct Resources {
  unsigned threads = 0;  // 0: the cores that this process may use
  // If set, only so many of the threads may work. It may grow at any time.
  const std::atomic<unsigned>* allowance = nullptr;
  std::optional<std::chrono::milliseconds> time_limit;
  std::optional<std::uint64_t> memory_limit;  // resident bytes of the whole process
  const std::atomic<bool>* interrupt = nullptr;
  std::function<void(const Progress&)> on_progress;  // called from another thread, after the first second
  Work budget = kUsualBudget;                        // of each search that may not end
  bool verifies = false;  // whether answers go before their checkers, also where that is dear
};

// The process is a number, or "self".
std::uint64_t resident_bytes_of(const std::string& process);

class Control {
 public:
  explicit Control(Resources resources = {});

  Workers& workers() { return workers_; }

  // Throws Stopped once a limit is reached.
  void check() const {
    if (is_halted_.load(std::memory_order_acquire)) throw Stopped(halt_);
    if (resources_.interrupt != nullptr && resources_.interrupt->load(std::memory_order_relaxed)) {
      throw Stopped(Doubt::interrupted);
    }
  }
  // Throws Stopped if this many more bytes would pass the memory limit.
  void check_room(std::uint64_t bytes) const;

  // What a search may spend on a verdict. A better figure or a smaller conflict gets a share of kUsualBudget instead,
  // since nobody who allows more time wants it spent on those.
  [[nodiscard]] Work budget() const { return resources_.budget; }
  [[nodiscard]] bool verifies() const { return resources_.verifies; }

  void count(const Statistics& more);
  [[nodiscard]] Statistics statistics() const;
  void plan(std::uint64_t steps) { planned_ += steps; }
  void advance(std::uint64_t steps) { done_ += steps; }

 private:
  void watch(const std::stop_token& stop);

  // The counters have a cache line of their own, away from what `check` reads.
  alignas(64) std::array<std::atomic<std::uint64_t>, Statistics::fields().size()> counters_{};
  std::atomic<bool> is_halted_ = false;
  Doubt halt_ = Doubt::time_limit;  // written once, before `is_halted_`
  Resources resources_;
  Workers workers_;
  std::atomic<std::uint64_t> planned_ = 0;
  std::atomic<std::uint64_t> done_ = 0;
  std::jthread watchdog_;
};

}  // namespace taut::inline base
