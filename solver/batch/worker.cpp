#include "batch/worker.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <fstream>

#include "run/part_proof.h"

namespace taut::batch {
namespace {

bool send_all(int socket, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t sent = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return false;
    bytes.remove_prefix(std::max<ssize_t>(sent, 0));
  }
  return true;
}

std::uint64_t peak_bytes() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return usage.ru_maxrss * std::uint64_t{1024};
}

// A reply is the verdict's digit, `+` or `.` for whether more may follow, and the line.
std::string reply_to(const Suite& suite, const std::filesystem::path& out, Assignment assignment, Resources resources,
                     std::uint64_t bytes_at_start) {
  constexpr std::uint64_t kMostBytesKept = 8 << 20;
  const Suite::Member member = suite[assignment.problem];
  run::Request request = member.treatment.request;
  request.part_proofs = out / run::PartProof::kFolder;
  resources.verifies = request.resources.verifies;
  request.resources = std::move(resources);
  request.resources.time_limit = assignment.limits.time;
  request.resources.memory_limit = assignment.limits.memory;
  request.resources.budget = assignment.limits.budget;
  const std::optional<std::string> content = member.read();
  const write::Report report =
      content ? run::run_text(member.file, *content, request) : run::run_file(member.file, request);
  const Record record = record_of(member.key(content), report, assignment.limits);
  const std::string line = journal_line(record, write::to_json(report));
  return std::to_string(static_cast<int>(record.verdict)) +
         (peak_bytes() > bytes_at_start + kMostBytesKept ? '.' : '+') + line;
}

[[noreturn]] void serve(const Suite& suite, const std::filesystem::path& out, int socket, pid_t parent,
                        const Resources& resources) noexcept {
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent) _exit(1);
  // Terminals and schedulers signal the whole group, but stopping is the parent's business.
  for (const int signal : {SIGINT, SIGTERM}) static_cast<void>(std::signal(signal, SIG_IGN));
  // Above all, this lets go of the journal and its lock.
  constexpr int kOwnSocket = 3;
  dup2(socket, kOwnSocket);
  closefrom(kOwnSocket + 1);
  // When the system runs out of memory, it is to take a worker and not the batch.
  std::ofstream("/proc/self/oom_score_adj") << 1000;
  const std::uint64_t bytes_at_start = peak_bytes();
  Assignment assignment{};
  while (recv(kOwnSocket, &assignment, sizeof assignment, MSG_WAITALL) == sizeof assignment) {
    if (!send_all(kOwnSocket, reply_to(suite, out, assignment, resources, bytes_at_start))) break;
  }
  _exit(0);
}

}  // namespace

Worker::Worker(const Suite& suite, const std::filesystem::path& out, unsigned threads) {
  void* const shared = mmap(nullptr, sizeof *allowance_, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  std::array<int, 2> ends{};
  const auto require = [](bool has_worked) {
    if (!has_worked) throw std::system_error(errno, std::generic_category(), "cannot start a worker");
  };
  require(shared != MAP_FAILED && socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0);
  allowance_ = new (shared) std::atomic<unsigned>(1);
  const pid_t parent = getpid();
  process_ = fork();
  require(process_ >= 0);
  if (process_ == 0) serve(suite, out, ends[1], parent, {.threads = threads, .allowance = allowance_});
  close(ends[1]);
  socket_ = ends[0];
}

Worker::~Worker() {
  if (!death_) {
    kill(process_, SIGKILL);
    while (waitpid(process_, nullptr, 0) < 0 && errno == EINTR) continue;
  }
  close(socket_);
  munmap(allowance_, sizeof *allowance_);
}

std::uint64_t Worker::resident_bytes() const { return resident_bytes_of(std::to_string(process_)); }

// If the process is gone, `receive` finds out.
void Worker::assign(Assignment assignment) {
  allow(1);
  const auto bytes = std::bit_cast<std::array<char, sizeof assignment>>(assignment);
  send_all(socket_, {bytes.data(), bytes.size()});
}

std::optional<Worker::Reply> Worker::receive() {
  std::array<char, 65536> chunk;
  const ssize_t count = recv(socket_, chunk.data(), chunk.size(), MSG_DONTWAIT);
  if (count == 0 || (count < 0 && errno != EAGAIN && errno != EINTR)) {
    while (waitpid(process_, &death_.emplace(), 0) < 0 && errno == EINTR) continue;
  }
  received_.append(chunk.data(), std::max<ssize_t>(count, 0));
  if (!received_.ends_with('\n')) return std::nullopt;
  const std::string whole = std::exchange(received_, {});
  return Reply{static_cast<Verdict>(whole[0] - '0'), whole[1] == '.', whole.substr(2)};
}

}  // namespace taut::batch
