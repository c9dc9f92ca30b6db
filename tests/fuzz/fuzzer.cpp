// libFuzzer's entry point. The environment's READER names the reader.
#include <cstdlib>
#include <iostream>

#include "fuzz/feed.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
  const char* const reader = std::getenv("READER");
  const std::string error = taut::test::feed(reader != nullptr ? reader : "mpr", {bytes, size});
  if (error.empty()) return 0;
  std::cerr << error << '\n';
  std::abort();
}
