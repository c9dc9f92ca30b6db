// Difference bounds on many points, with one solution that is repaired locally and from both sides.
//
// An edge's slack is how far the solution is from breaking it. Slacks are not negative, so Dijkstra's algorithm finds
// shortest paths by them. A new edge that the solution breaks by some excess closes a negative cycle exactly if a path
// back has less slack than that (Cotton and Maler, 2006). The search for it starts at both ends. If it fails, one of
// its two balls is delayed and the other advanced, each by its radius. So the cost is that of the points that move, and
// a point with many edges, such as an origin, seldom has to. Removing an edge is free.
#pragma once

#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <utility>
#include <vector>

#include "base/difference.h"

namespace taut::dbm {

template <class Word>
class SlackGraph {
 public:
  using Label = std::uint32_t;
  static constexpr Label kNoLabel = UINT32_MAX;
  // A search follows the edges that leave a point, or goes back along those that enter it.
  enum Side : std::uint8_t { kOut, kIn };

  explicit SlackGraph(std::size_t points) : fixed_(std::make_shared<const Fixed>()) { grow(points); }

  // With edges that stay and have no label. The times meet them, and `weigh` gives a bound its weight.
  template <class Weigh>
  SlackGraph(std::vector<Word> times, std::span<const Edge> edges, Weigh weigh) : times_(std::move(times)) {
    grow(times_.size());
    Fixed fixed(2 * edges.size());
    std::uint32_t end = 0;
    for (const Side side : {kOut, kIn}) {
      std::vector<Node>& nodes = balls_[side].nodes;
      for (const Edge& edge : edges) ++nodes[side == kOut ? edge.from : edge.to].fixed_count;
      for (Node& node : nodes) node.first_fixed = end += node.fixed_count;
      for (const Edge& edge : edges) {
        const auto [own, other] = side == kOut ? Pair{edge.from, edge.to} : Pair{edge.to, edge.from};
        fixed[--nodes[own].first_fixed] = {weigh(edge.bound), other};
      }
    }
    fixed_ = std::make_shared<const Fixed>(std::move(fixed));
  }

  void grow(std::size_t points) {
    times_.resize(points);
    for (Ball& ball : balls_) ball.nodes.resize(points);
  }

  [[nodiscard]] const std::vector<Word>& times() const { return times_; }
  // The edges must hold again before the next search.
  void set_time(PointId point, const Word& time) { times_[point] = time; }
  // How many edges the last search looked at.
  [[nodiscard]] std::size_t work() const { return balls_[kOut].work + balls_[kIn].work; }
  [[nodiscard]] Word slack(Pair pair, const Word& weight) const { return weight - times_[pair.to] + times_[pair.from]; }

  // Adds `to - from <= weight`. On a negative cycle nothing changes. `moved(point, side)` hears of each point whose
  // edges on that side have lost slack.
  template <class Moved>
  [[nodiscard]] bool add(Pair pair, const Word& weight, Label label, Moved moved) {
    if (const Word excess = -slack(pair, weight); excess > 0) {
      if (search<true>(pair.reversed(), excess, [](PointId, Side, auto) {}) < excess) return false;
      const Word delay = std::min(balls_[kIn].radius(excess), excess);
      shift(kIn, delay, moved);
      shift(kOut, excess - delay, moved);
    }
    for (const auto& [side, ends] : {std::pair(kOut, pair), std::pair(kIn, pair.reversed())}) {
      Node& node = balls_[side].nodes[ends.from];
      added_.push_back({weight, ends.to, label, std::exchange(node.newest, added_.size())});
      ++node.added_count;
    }
    return true;
  }

  // The labels of the other edges on the cycle that the last `add` found.
  template <class Visit>
  void for_each_on_cycle(Visit visit) const {
    for (const Ball& ball : balls_) {
      for (const Node* node = &ball.nodes[meeting_]; node->parent.valid(); node = &ball.nodes[node->parent])
        visit(node->label);
    }
  }

  // The points along that cycle, from the refused edge's `to` to its `from`.
  void list_cycle(std::vector<PointId>& points) const {
    points.clear();
    for (PointId point = meeting_; point.valid(); point = balls_[kOut].nodes[point].parent) points.push_back(point);
    std::ranges::reverse(points);
    for (PointId point = meeting_; (point = balls_[kIn].nodes[point].parent).valid();) points.push_back(point);
  }

  [[nodiscard]] std::size_t edges() const { return added_.size() / 2; }
  // Removes the newest edges until `count` are left.
  void keep(std::size_t count) {
    for (; added_.size() > 2 * count; added_.resize(added_.size() - 2)) {
      const Arc* const twins = &added_[added_.size() - 2];
      for (const Side side : {kOut, kIn}) {
        Node& node = balls_[side].nodes[twins[1 - side].other];
        node.newest = twins[side].older;
        --node.added_count;
      }
    }
  }

  // The tightest bound on `to - from`, or `most` if that is less. Edges with the label `ignored` do not count, and
  // `more(point, side, visit)` calls `visit(other end, weight)` for further edges, which the solution meets.
  template <class More>
  [[nodiscard]] Word distance(Pair pair, const Word& most, Label ignored, More more) {
    return most - slack(pair, most) + search<false>(pair, slack(pair, most), more, ignored);
  }

  // Calls `visit(point, time)` for each point that has to move if `to - from` is to grow by `gain`, which `distance`
  // must allow. Nothing changes.
  template <class More, class Visit>
  void stretch(Pair pair, const Word& gain, Label ignored, More more, Visit visit) {
    search<true, true>(pair, gain, more, ignored);
    const Word delay = std::min(balls_[kIn].radius(gain), gain);
    for (const auto& [side, radius] : {std::pair(kIn, delay), std::pair(kOut, Word(gain - delay))}) {
      for (const PointId point : balls_[side].reached) {
        const Word length = radius - balls_[side].nodes[point].cost;
        if (length > 0) visit(point, side == kIn ? times_[point] + length : times_[point] - length);
      }
    }
  }

 private:
  struct Arc {
    Word weight{};
    PointId other{};
    Label label = kNoLabel;
    std::uint32_t older = 0;  // the next that was added at the same point
  };
  using Fixed = std::vector<std::pair<Word, PointId>>;
  struct Node {
    Word cost = -1;  // negative until it is reached
    PointId parent{};
    Label label = kNoLabel;
    std::uint32_t first_fixed = 0;
    std::uint32_t fixed_count = 0;
    std::uint32_t newest = 0;
    std::uint32_t added_count = 0;
  };
  struct Entry {
    Word cost;
    PointId point;

    bool operator<(const Entry& other) const { return other.cost < cost; }
  };
  struct Ball {
    std::vector<Node> nodes;
    std::vector<PointId> reached;
    std::vector<Entry> queue;
    std::size_t work = 0;

    // All points that are nearer have been expanded.
    [[nodiscard]] Word radius(const Word& most) const { return queue.empty() ? most : queue.front().cost; }
    [[nodiscard]] std::size_t work_after_next() const {
      const Node& next = nodes[queue.front().point];
      return work + 1 + next.fixed_count + next.added_count;
    }

    void clear() {
      for (const PointId point : reached) nodes[point].cost = -1;
      reached.clear();
      queue.clear();
      work = 0;
    }
  };

  template <bool kAny>
  void reach(Side side, PointId point, const Word& cost, PointId parent, Label label) {
    Ball& ball = balls_[side];
    Node& node = ball.nodes[point];
    if (node.cost >= 0 && node.cost <= cost) return;
    const Word& rest = balls_[1 - side].nodes[point].cost;
    // A point that the other ball lacks is at least its radius away. A repair needs its balls whole.
    if (!kAny && rest < 0 && parent.valid() && cost + balls_[1 - side].radius(least_) >= least_) return;
    __builtin_prefetch(fixed_->data() + node.first_fixed);
    if (node.cost < 0) ball.reached.push_back(point);
    node.cost = cost;
    node.parent = parent;
    node.label = label;
    ball.queue.push_back({cost, point});
    std::push_heap(ball.queue.begin(), ball.queue.end());
    if (rest >= 0 && cost + rest < least_) {
      least_ = cost + rest;
      meeting_ = point;
    }
  }

  // The least slack of a path, or `budget` if that is less. With kAny, that of the first path below the budget.
  template <bool kAny, bool kIgnores = !kAny, class More>
  Word search(Pair ends, const Word& budget, More more, Label ignored = 0) {
    least_ = budget;
    for (Ball& ball : balls_) ball.clear();
    reach<kAny>(kOut, ends.from, 0, PointId(), 0);
    reach<kAny>(kIn, ends.to, 0, PointId(), 0);
    while (balls_[kOut].radius(least_) + balls_[kIn].radius(least_) < least_ && !(kAny && least_ < budget)) {
      const Side side = balls_[kOut].work_after_next() < balls_[kIn].work_after_next() ? kOut : kIn;
      Ball& ball = balls_[side];
      ball.work = ball.work_after_next();
      std::pop_heap(ball.queue.begin(), ball.queue.end());
      const Entry entry = std::move(ball.queue.back());
      ball.queue.pop_back();
      if (entry.cost != ball.nodes[entry.point].cost) continue;
      const auto follow = [&](PointId other, const Word& weight, Label label = kNoLabel) {
        const Pair pair = side == kOut ? Pair{entry.point, other} : Pair{other, entry.point};
        if (const Word cost = entry.cost + slack(pair, weight); cost < least_)
          reach<kAny>(side, other, cost, entry.point, label);
      };
      const Node& node = ball.nodes[entry.point];
      for (const auto& [weight, other] : std::span(*fixed_).subspan(node.first_fixed, node.fixed_count))
        follow(other, weight);
      for (std::uint32_t left = node.added_count, at = node.newest; left > 0; --left, at = added_[at].older) {
        if (!kIgnores || added_[at].label != ignored) follow(added_[at].other, added_[at].weight, added_[at].label);
      }
      more(entry.point, side, follow);
    }
    return least_;
  }

  template <class Moved>
  void shift(Side side, const Word& radius, Moved moved) {
    for (const PointId point : balls_[side].reached) {
      const Word length = radius - balls_[side].nodes[point].cost;
      if (length <= 0) continue;
      times_[point] += side == kIn ? length : Word(-length);
      moved(point, side);
    }
  }

  std::vector<Word> times_;
  std::array<Ball, 2> balls_;
  std::shared_ptr<const Fixed> fixed_;
  std::vector<Arc> added_;  // each edge once for each side
  Word least_ = 0;
  PointId meeting_;
};

}  // namespace taut::dbm
