// The steps of a proof that show solutions, and the values that those give the targets.
//
// If two solutions meet each clause by the same range, so does every timing on the straight line between them. A
// target then takes every value between its two. Its values under those ranges end at whole ticks, so it also takes all
// of any cell that it touches.
#pragma once

#include "verify/cells.h"
#include "verify/lines.h"
#include "verify/question.h"

namespace taut::verify {

class Witnesses {
 public:
  // A value beyond the horizon counts as one on it.
  Witnesses(const Question& question, Integer horizon, Lines& lines)
      : question_(question), horizon_(std::move(horizon)), lines_(lines), shown_(question.targets.size()) {}

  // These check the rest of a line. Both throw Rejection.
  void take_times();
  void take_witness();

  [[nodiscard]] bool has_solution() const { return !base_.empty(); }
  [[nodiscard]] const Cells& shown(std::size_t target) const { return shown_[target]; }

 private:
  // A time, as twice its whole ticks and the steps beyond those.
  using Time = std::pair<Integer, Integer>;
  using Times = std::vector<Time>;

  Time time();
  // Reads points and their new times, up to a sign.
  std::vector<Point> move(char end, std::initializer_list<Times*> timings);
  static Integer cell(const Atom& atom, const Times& times);
  [[nodiscard]] bool holds(Literal literal, const Times& times) const;
  void list_clauses();
  void require_clauses_at(std::span<const Point> moved, bool is_line);

  const Question& question_;
  Integer horizon_;
  Lines& lines_;
  std::vector<Cells> shown_;
  Integer steps_;  // in a tick
  std::vector<bool> truths_;
  Times base_;
  Times near_;  // the two ends of a line; between two steps they equal `base_`
  Times far_;
  std::vector<std::vector<std::uint32_t>> clauses_;  // by point
  std::vector<std::uint64_t> checked_;               // by clause: in which round
  std::uint64_t round_ = 0;
};

}  // namespace taut::verify
