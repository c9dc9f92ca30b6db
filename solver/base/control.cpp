#include "base/control.h"

#include <unistd.h>

#include <condition_variable>
#include <fstream>
#include <utility>

#include "base/machine.h"

namespace taut::inline base {

using namespace std::chrono_literals;

std::uint64_t resident_bytes_of(const std::string& process) {
  std::uint64_t mapped = 0;
  std::uint64_t resident = 0;
  std::ifstream("/proc/" + process + "/statm") >> mapped >> resident;
  return resident * sysconf(_SC_PAGESIZE);
}

Control::Control(Resources resources)
    : resources_(std::move(resources)), workers_(resources_.threads, resources_.allowance) {
  // A search that may go on for hours must end with `unknown`, and not be killed by the system.
  if (resources_.budget > kUsualBudget && !resources_.memory_limit) resources_.memory_limit = safe_bytes();
  if (resources_.time_limit || resources_.memory_limit || resources_.on_progress) {
    watchdog_ = std::jthread([this](const std::stop_token& stop) { watch(stop); });
  }
}

void Control::check_room(std::uint64_t bytes) const {
  constexpr std::uint64_t kLeftToTheWatchdog = 1 << 20;
  if (resources_.memory_limit && bytes > kLeftToTheWatchdog &&
      resident_bytes_of("self") + bytes > *resources_.memory_limit) {
    throw Stopped(Doubt::memory_limit);
  }
}

void Control::count(const Statistics& more) {
  for (std::size_t index = 0; const auto& [name, field] : Statistics::fields()) {
    if (more.*field != 0) counters_[index].fetch_add(more.*field, std::memory_order_relaxed);
    ++index;
  }
}

Statistics Control::statistics() const {
  Statistics total;
  for (std::size_t index = 0; const auto& [name, field] : Statistics::fields()) total.*field = counters_[index++];
  return total;
}

void Control::watch(const std::stop_token& stop) {
  std::mutex mutex;
  std::condition_variable_any never;
  std::unique_lock lock(mutex);
  Workers::Duration next_report = 1s;
  while (!is_halted_ && !never.wait_for(lock, stop, 5ms, [&] { return stop.stop_requested(); })) {
    const Workers::Duration elapsed = workers_.elapsed();
    const bool is_full = resources_.memory_limit && resident_bytes_of("self") > *resources_.memory_limit;
    if (is_full) halt_ = Doubt::memory_limit;
    if (is_full || (resources_.time_limit && elapsed >= *resources_.time_limit)) is_halted_ = true;
    if (resources_.on_progress && elapsed >= next_report) {
      next_report = elapsed + 250ms;
      resources_.on_progress({std::chrono::floor<std::chrono::seconds>(elapsed), done_, planned_, statistics()});
    }
  }
}

}  // namespace taut::inline base
