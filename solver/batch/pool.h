// Keeps the cores busy with a list of problems: one worker to a core, and at the end several cores to a worker.
//
// A worker stops by itself at its limits. One that does not, because it hangs or allocates too fast, is killed.
#pragma once

#include "batch/worker.h"

namespace taut::batch {

struct PoolJob {
  const Suite& suite;
  std::filesystem::path out;  // the folder of results
  std::span<const Key> keys;  // by problem
  unsigned threads;
  std::function<std::optional<Assignment>()> next;
  std::function<void(std::size_t problem, Verdict, std::string_view line)> finish;
  // Called about ten times a second. Once it returns false, the problems in hand are given up.
  std::function<bool()> go_on;
  // Asked about once a second of each problem in hand. If that has got its result in another way, it is given up.
  std::function<bool(std::size_t problem)> is_settled;
};

void run_pool(const PoolJob& job);

}  // namespace taut::batch
