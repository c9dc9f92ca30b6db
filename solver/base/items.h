// Many small items of work, in batches that are each worth a task.
#pragma once

#include <algorithm>
#include <exception>
#include <vector>

#include "base/control.h"

namespace taut::inline base {

inline constexpr std::size_t kItemsInBatch = 2048;

// Runs task(0) ... task(count - 1). It throws what a plain loop would, whichever thread meets a fault first, so that a
// file with two faults always gets the same message. Without a control, it is a plain loop. It does not look at
// the limits, so it may also write out what a stopped run has found.
template <class Task>
void for_each_item(Control* control, std::size_t count, const Task& task, std::size_t batch = kItemsInBatch) {
  if (control == nullptr || count <= batch) {
    for (std::size_t item = 0; item < count; ++item) task(item);
    return;
  }
  std::vector<std::exception_ptr> errors((count + batch - 1) / batch);
  control->workers().for_each(errors.size(), [&](std::size_t index) {
    try {
      for (std::size_t item = index * batch; item < std::min(count, (index + 1) * batch); ++item) task(item);
    } catch (...) {
      errors[index] = std::current_exception();
    }
  });
  for (const std::exception_ptr& error : errors) {
    if (error) std::rethrow_exception(error);
  }
}

// Sorts the items into buckets of about one batch, each in ascending order. Items with one hash share a bucket.
class Buckets {
 public:
  template <class Hash>
  Buckets(Control* control, std::size_t count, const Hash& hash_of) : items_(1 + (count / kItemsInBatch)) {
    std::vector<std::uint32_t> places(count);
    for_each_item(control, count, [&](std::size_t item) { places[item] = size() == 1 ? 0 : place_of(hash_of(item)); });
    for (std::vector<std::uint32_t>& own : items_) own.reserve((count + (count / 8)) / size());
    for (std::size_t item = 0; item < count; ++item) items_[places[item]].push_back(item);
  }

  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] const std::vector<std::uint32_t>& operator[](std::size_t place) const { return items_[place]; }
  // By the upper half, which leaves the lower one to a hash table within the bucket.
  [[nodiscard]] std::size_t place_of(std::uint64_t hash) const { return ((hash >> 32) * size()) >> 32; }

 private:
  std::vector<std::vector<std::uint32_t>> items_;
};

}  // namespace taut::inline base
