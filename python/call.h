// Work on a thread of its own, which knows nothing of Python and so never holds the interpreter's lock.
//
// Python runs signal handlers only in its main thread, and only between its own instructions. So the solver cannot have
// that thread if Ctrl-C is to work. The caller waits in Python instead, for a descriptor to become readable.
#pragma once

#include <pthread.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <functional>
#include <future>
#include <memory>
#include <stop_token>
#include <system_error>

namespace taut::python {

template <class Outcome>
class Call {
 public:
  // The work must own all that it uses, since it may outlive the call. Throws std::system_error.
  explicit Call(std::function<Outcome(std::stop_token)> work)
      : shared_(std::make_shared<Shared>(std::move(work))), outcome_(shared_->task.get_future()) {
    if (shared_->ended < 0) throw std::system_error(errno, std::generic_category(), "cannot start the solver");
    start();
  }
  ~Call() { cancel(); }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  // It is readable once the work has ended.
  [[nodiscard]] int descriptor() const { return shared_->ended; }
  void cancel() { shared_->stop.request_stop(); }
  // Only once. Throws what the work threw.
  Outcome take() { return outcome_.get(); }

 private:
  struct Shared {
    explicit Shared(std::function<Outcome(std::stop_token)> work) : task(std::move(work)) {}
    ~Shared() { close(ended); }
    Shared(const Shared&) = delete;
    Shared& operator=(const Shared&) = delete;

    std::packaged_task<Outcome(std::stop_token)> task;
    std::stop_source stop;
    int ended = eventfd(0, EFD_CLOEXEC);
  };
  using Share = std::shared_ptr<Shared>;

  static void* run(void* argument) {
    const std::unique_ptr<Share> share(static_cast<Share*>(argument));
    Shared& shared = **share;
    shared.task(shared.stop.get_token());
    eventfd_write(shared.ended, 1);
    return nullptr;
  }

  // std::thread cannot be given a stack. Under `ulimit -s unlimited`, as on many clusters, it would get 2 MB, which is
  // less than the deepest nesting of a file needs.
  void start() {
    constexpr std::size_t kStackBytes = 16 << 20;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, kStackBytes);
    pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
    auto* const share = new Share(shared_);
    pthread_t thread{};
    const int error = pthread_create(&thread, &attributes, run, share);
    pthread_attr_destroy(&attributes);
    if (error == 0) return;
    delete share;
    throw std::system_error(error, std::generic_category(), "cannot start the solver");
  }

  Share shared_;
  std::future<Outcome> outcome_;
};

}  // namespace taut::python
