#include "base/workers.h"

#include "base/shared_log.h"
#include "support/answers.h"

namespace taut::test {
namespace {

TEST(Workers, RunEachTaskOnceAndPassOnErrors) {
  for (const unsigned threads : {1, 2, 16}) {
    Workers workers(threads);
    std::vector<std::atomic<int>> runs(1000);
    workers.for_each(100, [&](std::size_t outer) {
      workers.for_each(10, [&](std::size_t inner) { ++runs[(10 * outer) + inner]; });
    });
    EXPECT_TRUE(std::ranges::all_of(runs, [](const std::atomic<int>& count) { return count == 1; }));
    EXPECT_THROW(
        workers.for_each(50, [](std::size_t index) { index == 17 ? throw Undecided(Doubt::interrupted) : void(); }),
        Undecided);
  }
}

TEST(Workers, TheCallerHelpsWithTasksThatAnotherThreadNests) {
  Workers workers(2);
  std::atomic<int> outer = 0;
  std::atomic<int> inner = 0;
  const auto meet = [](std::atomic<int>& arrived) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    for (++arrived; arrived < 2 && std::chrono::steady_clock::now() < deadline;) std::this_thread::yield();
    EXPECT_EQ(arrived, 2);
  };
  workers.for_each(2, [&](std::size_t /*index*/) {
    meet(outer);
    if (workers.slot() != 0) workers.for_each(2, [&](std::size_t /*index*/) { meet(inner); });
  });
}

TEST(Workers, AThreadThatWaitsInANestedCallHelpsThoseBelow) {
  Workers workers(2);
  const auto meet = [](std::atomic<int>& arrived) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(20);
    for (++arrived; arrived < 2 && std::chrono::steady_clock::now() < deadline;) std::this_thread::yield();
    EXPECT_EQ(arrived, 2);
  };
  // At each level the two threads meet, and the one that did not make the call makes the next.
  std::array<std::atomic<int>, 6> levels{};
  const std::function<void(std::size_t)> nest = [&](std::size_t level) {
    const std::thread::id caller = std::this_thread::get_id();
    workers.for_each(2, [&](std::size_t /*index*/) {
      meet(levels.at(level));
      if (level + 1 < levels.size() && std::this_thread::get_id() != caller) nest(level + 1);
    });
  };
  nest(0);
  EXPECT_EQ(levels.back(), 2);
}

TEST(SharedLog, KeepsEveryEntryOfConcurrentWriters) {
  SharedLog<std::size_t> log;
  Workers(8).for_each(8, [&](std::size_t writer) {
    SharedLog<std::size_t>::Cursor cursor(log);
    for (std::size_t index = 0; index < 200; ++index) cursor.write((200 * writer) + index);
  });
  std::set<std::size_t> seen;
  SharedLog<std::size_t>::Cursor reader(log);
  while (const std::size_t* entry = reader.read()) seen.insert(*entry);
  EXPECT_EQ(seen.size(), 1600);
}

}  // namespace
}  // namespace taut::test
