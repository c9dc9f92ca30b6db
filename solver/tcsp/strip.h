// A long, narrow network, cut into segments that touch each other through few points.
//
// All that lies on one side of a border acts on the other side only through the border's points. With one interval
// chosen for each constraint, that effect is a zone: a message. Passing messages from both ends gives every window of
// segments its exact surroundings, in time and memory linear in the length. This is elimination along a chordal order
// (P3C: Planken, de Weerdt and van der Krogt, 2008), a segment at a time so that the SIMD closure can do it.
#pragma once

#include <optional>

#include "dbm/zone.h"
#include "tcsp/blocks.h"

namespace taut::tcsp {

// The segments first, ..., last - 1, which lie between the borders `first` and `last`.
struct Window {
  std::size_t first;
  std::size_t last;
};

class Strip {
 public:
  static constexpr std::size_t kShortestStretch = 32;

  // Nothing if no order of the points that was tried keeps the borders narrow. The network must outlive the strip.
  static std::optional<Strip> lay_out(const Network& network, std::span<const Pair> targets);
  // Only if the points, as they are numbered, give borders of a few points.
  static std::optional<Strip> if_thin(const Network& network, std::span<const Pair> targets);

  [[nodiscard]] const Network& network() const { return *network_; }
  [[nodiscard]] std::size_t size() const { return segments_.size(); }
  [[nodiscard]] const Block& segment(std::size_t index) const { return segments_[index]; }
  [[nodiscard]] std::span<const PointId> border(std::size_t index) const { return borders_[index]; }
  [[nodiscard]] Window around(Window window, std::size_t margin) const {
    return {window.first - std::min(window.first, margin), std::min(size(), window.last + margin)};
  }

  // Windows that cover the strip and are each worth a task. Only a long and thin strip has several.
  [[nodiscard]] std::vector<Window> stretches() const;

  // The window's constraints, followed by the bounds of the messages at its two borders.
  [[nodiscard]] Excerpt excerpt(Window window, const dbm::Zone& from_left, const dbm::Zone& from_right) const;

  // One segment under a scenario and the given messages, closed, over `points(index)`. Nothing if it has no solution.
  // Any further points of the message from the left are carried along, and come last.
  [[nodiscard]] std::optional<dbm::Zone> close_segment(std::size_t index, const Scenario& scenario,
                                                       const dbm::Zone* from_left, const dbm::Zone* from_right,
                                                       Control& control) const;
  // Where points of a segment stand in its zone.
  [[nodiscard]] PointId place(std::size_t index, PointId point) const {
    return PointId(std::ranges::lower_bound(points_[index], point) - points_[index].begin());
  }

  // Given the message that enters a segment from one side, the message that leaves on the other.
  [[nodiscard]] std::optional<dbm::Zone> pass_right(std::size_t index, const Scenario& scenario,
                                                    const dbm::Zone& from_left, Control& control) const;
  [[nodiscard]] std::optional<dbm::Zone> pass_left(std::size_t index, const Scenario& scenario,
                                                   const dbm::Zone& from_right, Control& control) const;

 private:
  explicit Strip(const Network& network) : network_(&network) {}

  bool cut(std::span<const Pair> targets, std::span<const std::uint32_t> rank, std::size_t widest);
  [[nodiscard]] std::vector<PointId> places(std::size_t index, std::size_t border, std::size_t carried = 0) const;

  const Network* network_;
  std::vector<Block> segments_;
  std::vector<std::vector<PointId>> borders_;  // one more than segments; the outer two are empty
  std::vector<std::vector<PointId>> points_;   // a segment's own and those of its left border, ascending
};

}  // namespace taut::tcsp
