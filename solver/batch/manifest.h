// Reads a manifest: on each line a file or a folder, with its options, its expected verdict and its constants to sweep.
#pragma once

#include <functional>

#include "run/options.h"
#include "run/run.h"

namespace taut::batch {

// How some problems are to be solved.
struct Treatment {
  run::Request request;
  std::optional<Verdict> expected{};
  std::string label{};            // what their line asks, which tells apart the problems on one file
  std::vector<Remark> defined{};  // the name of each `--define`, where it was given

  run::GivenOptions own{};  // those of their line

  // Any option of `batch`. Throws InputError.
  void apply(const run::GivenOptions& options);
};

// Calls `visit` for each line, and each combination of its swept values. A line's own options count most, then
// `common`, and then the manifest's defaults. Throws InputError.
void read_manifest(std::string_view text, const run::GivenOptions& common,
                   const std::function<void(const Remark& path, const Treatment&)>& visit);

}  // namespace taut::batch
