#include "msc/dag.h"

#include <algorithm>
#include <numeric>
#include <unordered_set>

namespace taut::msc {

constexpr std::size_t kAtOnce = 64;

Dag::Dag(std::size_t size, std::span<const Arc> arcs) : starts_(size + 1), targets_(arcs.size()), rank_(size) {
  std::vector<std::uint32_t> waiting(size);
  for (const auto& [from, to] : arcs) {
    ++starts_[from];
    ++waiting[to];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  for (const auto& [from, to] : arcs) targets_[--starts_[from]] = to;

  // First in, first out: all instances of a chart advance together, which keeps its network narrow.
  sequence_.reserve(size);
  for (Vertex vertex = 0; vertex < size; ++vertex) {
    if (waiting[vertex] == 0) sequence_.push_back(vertex);
  }
  for (; sorted_ < sequence_.size(); ++sorted_) {
    for (const Vertex next : successors(sequence_[sorted_])) {
      if (--waiting[next] == 0) sequence_.push_back(next);
    }
  }
  for (Vertex vertex = 0; vertex < size; ++vertex) {
    if (waiting[vertex] > 0) sequence_.push_back(vertex);
  }
  for (std::uint32_t place = 0; place < size; ++place) rank_[sequence_[place]] = place;
}

// Each vertex that was left unsorted has a predecessor that was too.
std::vector<Dag::Vertex> Dag::cycle() const {
  std::vector<Vertex> before(size());
  for (const Vertex vertex : sequence().subspan(sorted_)) {
    for (const Vertex next : successors(vertex)) before[next] = vertex;
  }
  Vertex vertex = sequence_.back();
  for (std::size_t step = 0; step < size(); ++step) vertex = before[vertex];
  std::vector<Vertex> cycle{vertex};
  while (before[cycle.back()] != vertex) cycle.push_back(before[cycle.back()]);
  std::ranges::reverse(cycle);
  std::ranges::rotate(cycle, std::ranges::min_element(cycle));
  return cycle;
}

bool Dag::reaches(Arc question) const {
  const auto [start, goal] = question;
  std::unordered_set<Vertex> seen;
  for (std::vector<Vertex> todo{start}; !todo.empty();) {
    const Vertex vertex = todo.back();
    todo.pop_back();
    for (const Vertex next : successors(vertex)) {
      if (next == goal) return true;
      if ((!acyclic() || rank_[next] < rank_[goal]) && seen.insert(next).second) todo.push_back(next);
    }
  }
  return false;
}

std::vector<bool> Dag::reaches(std::span<const Arc> questions) const {
  std::vector<bool> answers(questions.size());
  std::vector<std::uint32_t> open;
  for (std::uint32_t index = 0; index < questions.size(); ++index) {
    if (!acyclic()) {
      answers[index] = reaches(questions[index]);
    } else if (rank_[questions[index].first] < rank_[questions[index].second]) {
      open.push_back(index);
    }
  }
  std::ranges::sort(open, {}, [&](std::uint32_t index) { return rank_[questions[index].first]; });
  std::vector<std::uint64_t> reached;  // by rank, from `first` on: the questions whose start leads here
  for (std::size_t done = 0; done < open.size(); done += kAtOnce) {
    const auto batch = std::span(open).subspan(done, std::min(kAtOnce, open.size() - done));
    const std::uint32_t first = rank_[questions[batch.front()].first];
    std::uint32_t last = first;
    for (const std::uint32_t index : batch) last = std::max(last, rank_[questions[index].second]);
    reached.assign(last - first + 1, 0);
    for (std::size_t bit = 0; bit < batch.size(); ++bit) {
      reached[rank_[questions[batch[bit]].first] - first] |= std::uint64_t{1} << bit;
    }
    spread(first, reached);
    for (std::size_t bit = 0; bit < batch.size(); ++bit) {
      answers[batch[bit]] = ((reached[rank_[questions[batch[bit]].second] - first] >> bit) & 1) != 0;
    }
  }
  return answers;
}

std::vector<std::uint64_t> Dag::reaches_among(std::span<const Vertex> vertices) const {
  std::vector<std::uint64_t> answers;
  std::vector<std::uint64_t> reached;
  for (std::size_t done = 0; done < vertices.size(); done += kAtOnce) {
    const auto batch = vertices.subspan(done, std::min(kAtOnce, vertices.size() - done));
    const std::uint32_t first = rank_[batch.front()];
    reached.assign(rank_[vertices.back()] - first + 1, 0);
    for (std::size_t bit = 0; bit < batch.size(); ++bit) reached[rank_[batch[bit]] - first] = std::uint64_t{1} << bit;
    spread(first, reached);
    for (std::size_t bit = 0; bit < batch.size(); ++bit) reached[rank_[batch[bit]] - first] ^= std::uint64_t{1} << bit;
    for (const Vertex vertex : vertices) answers.push_back(rank_[vertex] < first ? 0 : reached[rank_[vertex] - first]);
  }
  return answers;
}

void Dag::spread(std::uint32_t first, std::span<std::uint64_t> reached) const {
  for (std::size_t offset = 0; offset < reached.size(); ++offset) {
    for (const Vertex next : successors(sequence_[first + offset])) {
      if (rank_[next] - first < reached.size()) reached[rank_[next] - first] |= reached[offset];
    }
  }
}

}  // namespace taut::msc
