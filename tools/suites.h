// The commands `batch` and `report`. Each returns its exit status.
#pragma once

#include "batch/batch.h"

namespace taut::command {

struct Batching {
  batch::Batch batch;
  bool json = false;
};

struct Reporting {
  std::vector<std::string> folders;
  std::vector<std::string> against;
  bool json = false;
  bool whole = false;
  std::string text;
  std::string csv;
  std::string junit;
  std::string html;
};

int carry_out(const Batching& batching);
int carry_out(const Reporting& reporting);

}  // namespace taut::command
