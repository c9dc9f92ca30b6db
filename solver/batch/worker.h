// A child process that solves one problem after another, so that whatever befalls it costs only the one in hand.
//
// It is forked, and so knows the suite: a problem is handed over as its number, and comes back as a line for the
// journal. The kernel kills it when its parent dies. The parent must have no other thread.
#pragma once

#include <sys/types.h>

#include <atomic>

#include "batch/journal.h"
#include "batch/suite.h"

namespace taut::batch {

struct Limits {
  std::chrono::milliseconds time;
  std::uint64_t memory;
  Work budget = kUsualBudget;
};

struct Assignment {
  std::size_t problem;
  Limits limits;
};

// Of a problem that was solved, or given up, under these limits.
inline Record record_of(Key key, const write::Report& report, Limits limits) {
  return {.key = key,
          .verdict = report.answer.verdict,
          .time_limit_ms = static_cast<std::uint64_t>(limits.time.count()),
          .memory_limit = limits.memory,
          .microseconds = static_cast<std::uint64_t>(report.elapsed.count() / 1000),
          .budget = limits.budget};
}

class Worker {
 public:
  struct Reply {
    Verdict verdict;
    bool is_last;  // the worker still holds memory that would count against its next problem
    std::string line;
  };

  // It may come to use this many threads. Throws std::system_error.
  Worker(const Suite& suite, const std::filesystem::path& out, unsigned threads);
  // Kills the process.
  ~Worker();
  Worker(const Worker&) = delete;
  Worker& operator=(const Worker&) = delete;

  // Readable when `receive` has something to do.
  [[nodiscard]] int descriptor() const { return socket_; }
  [[nodiscard]] std::uint64_t resident_bytes() const;

  void assign(Assignment assignment);
  // The problem in hand may use this many threads from now on.
  void allow(unsigned threads) { *allowance_ = threads; }
  // Nothing while the reply is not whole.
  std::optional<Reply> receive();
  // The process's wait status, once `receive` has found it dead.
  [[nodiscard]] std::optional<int> death() const { return death_; }

 private:
  std::atomic<unsigned>* allowance_;  // in memory that both share
  int socket_ = -1;
  pid_t process_ = -1;
  std::string received_;
  std::optional<int> death_;
};

}  // namespace taut::batch
