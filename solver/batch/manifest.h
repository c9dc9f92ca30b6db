// Reads a manifest: on each line a file or a folder, with its options, its expected verdict and its constants to sweep.
#pragma once

#include <functional>

#include "run/run.h"

namespace taut::batch {

struct GivenOption {
  std::string name;
  std::string value{};
  Position position{};
};
using GivenOptions = std::vector<GivenOption>;

// How some problems are to be solved.
struct Treatment {
  run::Request request;
  std::optional<Verdict> expected{};
  std::string label{};            // what their line asks, which tells apart the problems on one file
  std::vector<Remark> defined{};  // the name of each `--define`, where it was given

  // Any option of a request, `--tighten` or `--expect`. Throws InputError.
  void apply(const GivenOptions& options);
};

// Calls `visit` for each line, and each combination of its swept values. A line's own options count most, then
// `common`, and then the manifest's defaults. Throws InputError.
void read_manifest(std::string_view text, const GivenOptions& common,
                   const std::function<void(const Remark& path, const Treatment&)>& visit);

}  // namespace taut::batch
