#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>

#include "generators/sets.h"

namespace taut::generators {
namespace {

using PointPairs = std::set<std::pair<std::size_t, std::size_t>>;

void fill_with_pairs(PointPairs& pairs, Random& random, std::size_t points, std::size_t count) {
  while (pairs.size() < std::min(count, points * (points - 1) / 2)) {
    const auto [a, b] = random.two_below(points);
    pairs.emplace(std::min(a, b), std::max(a, b));
  }
}

std::string around_hidden_times(Random& random, const PointPairs& pairs, const Recipe& recipe, unsigned unions) {
  std::vector<std::int64_t> times(recipe.size);
  for (std::int64_t& time : times) time = random.between(0, 100'000);
  std::string text;
  for (const auto& [from, to] : pairs) {
    Recipe own = recipe;
    if (!random.percent(unions)) own.pieces = 1;
    text += fmt::format("p{} - p{} in {}\n", to, from, set_around(random, times[to] - times[from], {100}, own));
  }
  return text;
}

}  // namespace

std::string road_network(const Recipe& recipe) {
  Random random(recipe.seed);
  std::size_t side = 1;
  while (side * side < recipe.size) ++side;
  PointPairs pairs{{0, 1}};
  for (std::size_t point = 1; point < recipe.size; ++point) {
    if (point % side != 0 && random.percent(65)) pairs.emplace(point - 1, point);
    if (point >= side && random.percent(65)) pairs.emplace(point - side, point);
  }
  return around_hidden_times(random, pairs, recipe, 0);
}

std::string hub_network(const Recipe& recipe) {
  Random random(recipe.seed);
  PointPairs pairs{{0, 1}};
  // Each point is listed once for each of its edges.
  std::vector<std::size_t> ends{0, 1};
  for (std::size_t point = 2; point < recipe.size; ++point) {
    const std::size_t known = ends.size();
    for (int links = random.percent(15) ? 2 : 1; links > 0; --links) {
      const std::size_t older = ends[random.below(known)];
      if (pairs.emplace(older, point).second) ends.insert(ends.end(), {older, point});
    }
  }
  return around_hidden_times(random, pairs, recipe, 0);
}

std::string sparse_network(const Recipe& recipe) {
  Random random(recipe.seed);
  PointPairs pairs;
  for (std::size_t point = 1; point < recipe.size; ++point) pairs.emplace(random.below(point), point);
  fill_with_pairs(pairs, random, recipe.size, recipe.constraints.value_or(3 * recipe.size / 2));
  return around_hidden_times(random, pairs, recipe, 5);
}

std::string planted_network(const Recipe& recipe) {
  Random random(recipe.seed);
  std::vector<std::int64_t> times(recipe.size);
  for (std::int64_t& time : times) time = random.between(0, 1000);
  PointPairs pairs;
  for (std::size_t point = 1; point < recipe.size; ++point) pairs.emplace(random.below(point), point);
  fill_with_pairs(pairs, random, recipe.size, recipe.constraints.value_or(4 * recipe.size));
  std::string text;
  for (const auto& [from, to] : pairs) {
    text += fmt::format("p{} - p{} in {}\n", to, from, set_around(random, times[to] - times[from], {20}, recipe));
  }
  return text;
}

std::string scattered_network(const Recipe& recipe) {
  Random random(recipe.seed);
  PointPairs pairs;
  fill_with_pairs(pairs, random, recipe.size,
                  recipe.constraints.value_or(recipe.size * (15 + (6 * recipe.pieces)) / 10));
  const auto reach = static_cast<std::int64_t>(100 * recipe.pieces);
  std::string text;
  for (const auto& [from, to] : pairs) {
    std::set<std::int64_t> ends;
    while (ends.size() < 2 * recipe.pieces) ends.insert(2 * random.between(-reach, reach));
    text += fmt::format("p{} - p{} in ", to, from);
    for (std::size_t index = 0; const std::int64_t end : ends) {
      text += index++ % 2 == 0 ? fmt::format("[{},", end) : fmt::format("{}]+", end);
    }
    text.back() = '\n';
  }
  return text;
}

std::string disjunctive_network(const Recipe& recipe) {
  Random random(recipe.seed);
  std::string text;
  for (std::size_t line = 0; line < recipe.constraints.value_or(recipe.size * 13 / 2); ++line) {
    for (const char* const after : {" or ", "\n"}) {
      const auto [from, to] = random.two_below(recipe.size);
      const char end = recipe.open_ends && random.percent(30) ? ')' : ']';
      text += fmt::format("p{} - p{} in (-inf,{}{}{}", to, from, random.between(-100, 100), end, after);
    }
  }
  return text;
}

std::string job_shop(const Recipe& recipe) {
  struct Operation {
    std::string name = "start";
    std::int64_t length = 0;
  };
  Random random(recipe.seed);
  std::vector<std::vector<Operation>> machines(recipe.size);
  std::vector<Operation> lasts(recipe.size);
  std::int64_t work = 0;
  std::string text;
  for (std::size_t job = 0; job < recipe.size; ++job) {
    std::vector<std::size_t> route(recipe.size);
    std::iota(route.begin(), route.end(), 0);
    random.shuffle(route);
    for (const std::size_t machine : route) {
      const Operation next{fmt::format("j{}m{}", job, machine), random.between(1, 99)};
      text += fmt::format("{} - {} in [{},inf)\n", next.name, lasts[job].name, lasts[job].length);
      machines[machine].push_back(lasts[job] = next);
      work += next.length;
    }
  }
  // A random square shop can finish in about 1.63 times the mean length of a job.
  const std::int64_t deadline = std::max<std::int64_t>(99, work * 163 / 100 / std::ssize(lasts));
  for (const Operation& last : lasts) text += fmt::format("{} - start in [0,{}]\n", last.name, deadline - last.length);
  for (const std::vector<Operation>& queue : machines) {
    for (auto a = queue.begin(); a != queue.end(); ++a) {
      for (auto b = a + 1; b != queue.end(); ++b) {
        text += fmt::format("{} - {} in (-inf,{}]+[{},inf)\n", b->name, a->name, -b->length, a->length);
      }
    }
  }
  return text;
}

}  // namespace taut::generators
