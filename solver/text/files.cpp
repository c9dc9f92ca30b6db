#include "text/files.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <memory>

#include "base/limits.h"

namespace taut::text {
namespace {

namespace fs = std::filesystem;

struct CloseFile {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

InputError cannot_write(const fs::path& path) {
  return {{}, fmt::format("cannot write {}: {}", path.string(), last_error())};
}

void write_all(const fs::path& path, const File& file, const std::function<void(const Append&)>& produce) {
  if (!file) throw cannot_write(path);
  produce([&](std::string_view text) {
    if (std::fwrite(text.data(), 1, text.size(), file.get()) != text.size()) throw cannot_write(path);
  });
  if (std::fflush(file.get()) != 0) throw cannot_write(path);
}

// While it lives, a request to end the process waits.
class HeldSignals {
 public:
  HeldSignals() {
    sigset_t held{};
    sigemptyset(&held);
    for (const int signal : {SIGHUP, SIGINT, SIGTERM}) sigaddset(&held, signal);
    pthread_sigmask(SIG_BLOCK, &held, &before_);
  }
  ~HeldSignals() { pthread_sigmask(SIG_SETMASK, &before_, nullptr); }
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

 private:
  sigset_t before_{};
};

// A new file beside the one that it is to replace. Its name goes with it, unless it has taken the other's.
class DraftFile {
 public:
  explicit DraftFile(const fs::path& target)
      : path_(target.parent_path() / fmt::format(".{}.{}.tmp", target.filename().string().substr(0, 200), gettid())) {
    unlink(path_.c_str());
    file.reset(std::fopen(path_.c_str(), "w+bxe"));
  }
  ~DraftFile() {
    const int cause = errno;
    unlink(path_.c_str());
    errno = cause;
  }
  DraftFile(const DraftFile&) = delete;
  DraftFile& operator=(const DraftFile&) = delete;

  [[nodiscard]] const fs::path& path() const { return path_; }

  File file;

 private:
  HeldSignals held_;
  fs::path path_;
};

// For a text that is ready, since signals wait for it.
void replace_at_once(const fs::path& path, const std::function<void(const Append&)>& produce) {
  const fs::path target = end_of_links(path);
  const DraftFile draft(target);
  std::error_code ignored;
  if (draft.file && fs::exists(target, ignored))
    fs::permissions(draft.path(), fs::status(target, ignored).permissions(), ignored);
  write_all(path, draft.file, produce);
  if (fsync(fileno(draft.file.get())) != 0 || std::rename(draft.path().c_str(), target.c_str()) != 0)
    throw cannot_write(path);
  sync_entry(target);
}

// A device or a pipe cannot be replaced, only written to.
bool is_replaceable(const fs::path& path) {
  std::error_code ignored;
  return !fs::exists(path, ignored) || fs::is_regular_file(path, ignored);
}

}  // namespace

std::string last_error() { return std::generic_category().message(errno); }

std::string read_file(const fs::path& path, const Control* control) {
  constexpr int kLongestWaitMs = 20;
  const auto cannot_read = [] { return InputError({}, "cannot read the file: " + last_error()); };
  // Without O_NONBLOCK, opening a named pipe would wait for its writer, whatever the limits are.
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  const File file(descriptor < 0 ? nullptr : fdopen(descriptor, "rb"));
  if (!file) throw cannot_read();
  std::error_code no_size;
  const std::uintmax_t expected = fs::file_size(path, no_size);
  std::string text;
  if (!no_size) {
    limit("file-size").check(expected);
    text.reserve(expected);
  }
  for (std::array<char, 16384> chunk{};;) {
    if (control != nullptr) control->check();
    // A pipe that has had no writer yet reads as empty, but is not ready.
    pollfd input{.fd = descriptor, .events = POLLIN, .revents = 0};
    if (no_size && poll(&input, 1, kLongestWaitMs) <= 0) continue;
    const ssize_t count = read(descriptor, chunk.data(), chunk.size());
    if (count == 0) return text;
    if (count < 0 && errno != EINTR && errno != EAGAIN) throw cannot_read();
    text.append(chunk.data(), std::max<ssize_t>(count, 0));
    limit("file-size").check(text.size());
  }
}

fs::path end_of_links(fs::path path) {
  constexpr int kMostLinks = 40;  // as in the kernel
  std::error_code ignored;
  for (int links = 0; links < kMostLinks && fs::is_symlink(path, ignored); ++links)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  return path;
}

void sync_entry(const fs::path& path) {
  // A folder may be open to writing and not to reading, and some file systems cannot sync one. The file is whole
  // anyway.
  const File folder(std::fopen((path.parent_path() / ".").c_str(), "re"));
  if (folder && fsync(fileno(folder.get())) != 0 && errno != EINVAL) throw cannot_write(path);
}

void write_file(const fs::path& path, std::string_view text) {
  std::error_code ignored;
  fs::create_directories(path.parent_path(), ignored);
  write_all(path, File(std::fopen(path.c_str(), "wbe")), [&](const Append& write) { write(text); });
}

void replace_file(const fs::path& path, std::string_view text) {
  if (!is_replaceable(path)) return write_file(path, text);
  replace_at_once(path, [&](const Append& write) { write(text); });
}

void replace_file(const fs::path& path, const std::function<void(const Append&)>& produce) {
  if (!is_replaceable(path)) return write_all(path, File(std::fopen(path.c_str(), "wbe")), produce);
  // The pieces gather in a file that has lost its name, and are then copied. O_TMPFILE would save the copy, but NFS
  // does not have it.
  const File spool = std::move(DraftFile(end_of_links(path)).file);
  write_all(path, spool, produce);
  if (std::fseek(spool.get(), 0, SEEK_SET) != 0) throw cannot_write(path);
  replace_at_once(path, [&](const Append& write) {
    for (std::array<char, 16384> chunk{}; std::feof(spool.get()) == 0;) {
      const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), spool.get());
      if (std::ferror(spool.get()) != 0) throw cannot_write(path);
      write({chunk.data(), count});
    }
  });
}

}  // namespace taut::text
