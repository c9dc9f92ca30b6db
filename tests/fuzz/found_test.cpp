#include "fuzz/feed.h"
#include "support/answers.h"
#include "text/files.h"

namespace taut::test {
namespace {

TEST(Fuzzing, NoKeptInputCausesAnInternalError) {
  std::size_t count = 0;
  for (const auto& entry : std::filesystem::directory_iterator(TAUT_SOURCE "/tests/fuzz/found")) {
    EXPECT_EQ(feed(entry.path().extension().string().substr(1), text::read_file(entry.path())), "") << entry.path();
    ++count;
  }
  EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace taut::test
