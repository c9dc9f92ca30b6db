#include "terminal.h"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <system_error>

namespace taut {
namespace {

std::atomic<bool> interrupted = false;
std::atomic<bool> line_is_drawn = false;

constexpr std::string_view kClearLine = "\r\033[K";

// One request may arrive twice: `timeout`, for one, signals the process and then its group.
void on_interrupt(int signal) {
  using Clock = std::chrono::steady_clock;
  static constinit std::atomic<Clock::time_point> first = Clock::time_point::min();
  interrupted = true;
  const Clock::time_point now = Clock::now();
  Clock::time_point before = Clock::time_point::min();
  if (first.compare_exchange_strong(before, now) || now - before < std::chrono::seconds(1)) return;
  static_cast<void>(std::signal(signal, SIG_DFL));
  static_cast<void>(std::raise(signal));
}

bool write_to(std::FILE* stream, std::string_view text) {
  return std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
}

void clear_line() {
  if (line_is_drawn.exchange(false)) write_to(stderr, kClearLine);
}

}  // namespace

const std::atomic<bool>* catch_interrupts() {
  struct sigaction action{};
  action.sa_handler = on_interrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  return &interrupted;
}

bool draw_status(std::string_view text) {
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) != 0) return false;
  line_is_drawn = true;
  write_to(stderr, fmt::format("{}{}", kClearLine, size.ws_col == 0 ? text : text.substr(0, size.ws_col - 1)));
  return true;
}

std::function<void(const Progress&)> progress_line(const std::string& label) {
  if (isatty(STDERR_FILENO) == 0) return {};
  return [label](const Progress& progress) {
    std::string text = fmt::format("{} {} s", label, progress.elapsed.count());
    if (progress.planned > 0) text += fmt::format(", {} of {} done", progress.done, progress.planned);
    if (progress.statistics.conflicts > 0) text += fmt::format(", {} conflicts", progress.statistics.conflicts);
    if (progress.statistics.states > 0) text += fmt::format(", {} states", progress.statistics.states);
    draw_status(text);
  };
}

void print(std::string_view text) {
  clear_line();
  if (!write_to(stdout, text)) throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

void complain(std::string_view text) {
  clear_line();
  write_to(stderr, text);
}

}  // namespace taut
