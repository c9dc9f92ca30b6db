#include "batch/pool.h"

#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

namespace taut::batch {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

class Pool {
 public:
  explicit Pool(const PoolJob& job) : job_(job), seats_(job.threads) {}

  void run() {
    constexpr auto kRound = 100ms;
    constexpr auto kRoundsPerSecond = 1s / kRound;
    Clock::time_point next_round = Clock::now();
    for (std::int64_t rounds = 0;;) {
      std::vector<pollfd> watched;
      for (Seat& seat : seats_) {
        if (!seat.task) fill(seat);
        watched.push_back({seat.task ? seat.worker->descriptor() : -1, POLLIN, 0});
      }
      const auto busy =
          static_cast<unsigned>(std::ranges::count_if(seats_, [](const Seat& seat) { return seat.task.has_value(); }));
      if (busy == 0) return;
      if (busy < seats_.size()) share_cores(busy);
      poll(watched.data(), watched.size(), kRound.count());
      for (std::size_t index = 0; index < seats_.size(); ++index) {
        if (watched[index].revents != 0) listen(seats_[index]);
      }
      if (Clock::now() < next_round) continue;
      next_round = Clock::now() + kRound;
      if (!job_.go_on()) return;
      for (Seat& seat : seats_) enforce_limits(seat);
      if (++rounds % kRoundsPerSecond == 0) drop_settled();
    }
  }

 private:
  struct Seat {
    std::unique_ptr<Worker> worker;
    std::optional<Assignment> task;
    Clock::time_point started;
  };

  void fill(Seat& seat) {
    seat.task = job_.next();
    if (!seat.task) {
      seat.worker.reset();
      return;
    }
    if (!seat.worker) seat.worker = std::make_unique<Worker>(job_.suite, job_.out, job_.threads);
    seat.started = Clock::now();
    seat.worker->assign(*seat.task);
  }

  void share_cores(unsigned busy) {
    for (unsigned rank = 0; const Seat& seat : seats_) {
      if (seat.task) seat.worker->allow((job_.threads + rank++) / busy);
    }
  }

  void listen(Seat& seat) {
    if (const std::optional<Worker::Reply> reply = seat.worker->receive()) {
      job_.finish(std::exchange(seat.task, std::nullopt)->problem, reply->verdict, reply->line);
      if (reply->is_last) seat.worker.reset();
    } else if (const std::optional<int> status = seat.worker->death()) {
      const int signal = WIFSIGNALED(*status) ? WTERMSIG(*status) : 0;
      if (signal == SIGKILL) return give_up(seat, {Doubt::worker_killed});
      if (signal != 0) return give_up(seat, {Doubt::worker_crashed, {}, strsignal(signal)});
      give_up(seat, {.doubt = Doubt::worker_ended, .number = static_cast<std::uint64_t>(WEXITSTATUS(*status))});
    }
  }

  void drop_settled() {
    for (Seat& seat : seats_) {
      if (seat.task && job_.is_settled(seat.task->problem)) seat = {};
    }
  }

  void enforce_limits(Seat& seat) {
    constexpr std::uint64_t kSpareBytes = 64 << 20;
    if (!seat.task) return;
    const auto [time, memory, budget] = seat.task->limits;
    if (std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - seat.started) > time + (time / 10) + 2s) {
      give_up(seat, {Doubt::worker_hung});
    } else if (seat.worker->resident_bytes() > memory + (memory / 4) + kSpareBytes) {
      give_up(seat, {Doubt::worker_grew});
    }
  }

  void give_up(Seat& seat, const Reason& reason) {
    seat.worker.reset();
    const auto [problem, limits] = *std::exchange(seat.task, std::nullopt);
    const write::Report report{.file = std::string(job_.suite[problem].file),
                               .answer = write::Answer::unknown(reason),
                               .elapsed = Clock::now() - seat.started};
    Record record = record_of(job_.keys[problem], report, limits);
    record.was_killed = reason.doubt == Doubt::worker_killed;
    job_.finish(problem, Verdict::unknown, journal_line(record, write::to_json(report)));
  }

  const PoolJob& job_;
  std::vector<Seat> seats_;
};

}  // namespace

void run_pool(const PoolJob& job) { Pool(job).run(); }

}  // namespace taut::batch
