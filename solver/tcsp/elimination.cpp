#include "tcsp/elimination.h"

#include <cmath>
#include <numeric>

namespace taut::tcsp {
namespace {

class MinimumDegree {
 public:
  MinimumDegree(std::size_t points, std::span<const Pair> edges)
      : near_(points), marks_(points), result_{std::vector<std::uint32_t>(points, kOpen)}, by_degree_(points + 1) {
    std::vector<std::uint32_t> degrees(points);
    for (const auto [from, to] : edges) {
      ++degrees[from];
      ++degrees[to];
    }
    // A point that nearly all others refer to, such as an origin, would be looked through at every step. It comes last.
    const auto is_hub = [&, most = 10 * std::sqrt(points)](std::uint32_t point) { return degrees[point] > most; };
    for (const auto [from, to] : edges) {
      if (from == to || is_hub(from) || is_hub(to)) continue;
      near_[from].push_back(to);
      near_[to].push_back(from);
    }
    for (std::uint32_t point = points; point-- > 0;) {
      ++mark_;
      std::erase_if(near_[point], [&](std::uint32_t other) { return std::exchange(marks_[other], mark_) == mark_; });
      if (!is_hub(point)) queue(point);
    }
  }

  Elimination order(const Control& control) && {
    // The closure's kernel does about as many steps in the time of one step here.
    constexpr std::size_t kDenseShare = 6;
    const std::size_t points = near_.size();
    while (least_ * kDenseShare < points - result_.sparse) {
      if (by_degree_[least_].empty()) {
        ++least_;
        continue;
      }
      control.check();
      const std::uint32_t point = by_degree_[least_].back();
      by_degree_[least_].pop_back();
      if (result_.ranks[point] == kOpen && near_[point].size() == least_) take(point);
    }
    std::uint32_t rank = result_.sparse;
    for (std::uint32_t& own : result_.ranks) own = own == kOpen ? rank++ : own;
    return std::move(result_);
  }

 private:
  static constexpr std::uint32_t kOpen = UINT32_MAX;

  // Older entries of the point stay, and are known by their wrong degree.
  void queue(std::uint32_t point) {
    by_degree_[near_[point].size()].push_back(point);
    least_ = std::min(least_, near_[point].size());
  }

  void take(std::uint32_t point) {
    std::vector<std::uint32_t> clique = std::move(near_[point]);
    result_.ranks[point] = result_.sparse++;
    // A neighbour that knows no other point would be next, and would add no edge. It goes at once.
    marks_[point] = ++mark_;
    for (const std::uint32_t other : clique) marks_[other] = mark_;
    std::erase_if(clique, [&](std::uint32_t other) {
      if (near_[other].size() > clique.size() ||
          std::ranges::any_of(near_[other], [&](std::uint32_t far) { return marks_[far] != mark_; }))
        return false;
      result_.ranks[other] = result_.sparse++;
      near_[other] = {};
      return true;
    });
    for (const std::uint32_t other : clique) {
      std::vector<std::uint32_t>& own = near_[other];
      std::erase_if(own, [&](std::uint32_t far) { return marks_[far] == mark_; });
      std::ranges::copy_if(clique, std::back_inserter(own), [&](std::uint32_t far) { return far != other; });
      queue(other);
    }
  }

  std::vector<std::vector<std::uint32_t>> near_;
  std::vector<std::uint32_t> marks_;
  std::uint32_t mark_ = 0;
  Elimination result_;
  std::vector<std::vector<std::uint32_t>> by_degree_;
  std::size_t least_ = 0;
};

}  // namespace

Elimination eliminate(std::size_t points, std::span<const Pair> edges, const Control& control) {
  Elimination result = MinimumDegree(points, edges).order(control);
  const std::vector<std::uint32_t>& ranks = result.ranks;
  // A point's later neighbours are its own, and those of each point whose first later neighbour it is.
  std::vector<std::vector<std::uint32_t>> own(result.sparse);
  for (const auto [from, to] : edges) {
    const auto [first, second] = std::minmax(ranks[from], ranks[to]);
    if (first != second && first < result.sparse) own[first].push_back(second);
  }
  std::vector<std::uint32_t> seen(points, UINT32_MAX);
  for (std::uint32_t rank = 0; rank < result.sparse; ++rank) {
    control.check();
    std::vector<std::uint32_t> later = std::move(own[rank]);
    std::erase_if(later, [&](std::uint32_t other) { return std::exchange(seen[other], rank) == rank; });
    if (!std::ranges::is_sorted(later)) std::ranges::sort(later);
    result.later.insert(result.later.end(), later.begin(), later.end());
    result.starts.push_back(result.later.size());
    if (later.empty() || later.front() >= result.sparse) continue;
    std::vector<std::uint32_t>& parent = own[later.front()];
    parent.insert(parent.begin(), later.begin() + 1, later.end());
  }
  return result;
}

}  // namespace taut::tcsp
