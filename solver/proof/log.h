// The steps about one question, as all threads write them.
//
// A step is appended whole before anything rests on it, so the order of the log is one in which it can be checked.
#pragma once

#include <mutex>

#include "base/assert.h"
#include "proof/spool.h"
#include "proof/step.h"

namespace taut::proof {

class Log {
 public:
  // The question has so many variables of its own.
  explicit Log(std::size_t variables) : given_(static_cast<Literal>(variables)) {}

  void add(const Step& step) {
    const std::scoped_lock lock(mutex_);
    append(step);
  }
  Clause add_lemma(const Step& step) {
    const std::scoped_lock lock(mutex_);
    append(step);
    TAUT_ASSERT(lemmas_ < INT32_MAX);
    return -++lemmas_;
  }
  Literal add_atom(Pair pair, Interval range) {
    const std::scoped_lock lock(mutex_);
    append(atom_.begin("atom").number(pair.from).number(pair.to).cells(range));
    return given_ + ++atoms_;
  }
  // Point p is at times[p] / steps ticks.
  void add_times(std::span<const Int128> times, Int128 steps) {
    Step step("times");
    step.time(steps);
    for (const Int128 time : times) step.time(time);
    add(step.word(" :"));
  }

  // Only while no search is running.
  void clear() {
    steps_ = {};
    atoms_ = lemmas_ = 0;
  }
  Spool take() { return std::exchange(steps_, {}); }

 private:
  void append(const Step& step) {
    steps_.append(step.text());
    steps_.append("\n");
  }

  std::mutex mutex_;
  Literal given_;
  Literal atoms_ = 0;
  Clause lemmas_ = 0;
  Spool steps_;
  Step atom_;
};

}  // namespace taut::proof
