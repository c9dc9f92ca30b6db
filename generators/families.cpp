#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "generators/sets.h"

namespace taut::generators {
namespace {

constexpr auto kFamilies = std::to_array<Family>({
    {"planted", "tcsp", "points of a network with unions around one hidden solution", 30, 1'000'000, planted_network},
    {"scattered", "tcsp", "points of a network with random unions, at the phase transition", 50, 1'000'000,
     scattered_network},
    {"dtp", "tcsp", "points of a disjunctive temporal problem, at the phase transition", 40, 1'000'000,
     disjunctive_network},
    {"job-shop", "tcsp", "jobs, and machines, under a deadline near the shortest", 10, 200, job_shop},
    {"roads", "tcsp", "points of a grid with gaps, under single intervals", 10'000, 1'000'000, road_network},
    {"hubs", "tcsp", "points of a graph with a few large hubs, under single intervals", 10'000, 1'000'000, hub_network},
    {"sparse", "tcsp", "points of a sparse network in which one set in twenty is a union", 2500, 1'000'000,
     sparse_network},
    {"roomy-shop", "smt2", "jobs on 20 machines, with time to spare", 30, 500, roomy_shop_script},
    {"full-shop", "smt2", "jobs on 5 machines, with too little time for one of those", 15, 1000, full_shop_script},
    {"project", "smt2", "tasks with precedences that share five resources", 50, 300, project_script},
    {"colouring", "smt2", "vertices of a random graph, to be given four colours", 90, 1'000'000, colouring_script},
    {"diamonds", "smt2", "choices between two paths, in a row that cannot be closed", 17, 100'000, diamonds_script},
    {"rounds", "smt2", "points of a base, under 2,000 rounds of push, check-sat and pop", 1000, 1'000'000,
     rounds_script},
    {"chart", "mpr", "messages of a chart around one hidden timing", 50, 10'000'000, planted_chart},
    {"protocol", "mpr", "nodes of a consistent graph with retries, timers and deadlines", 100, 500'000, protocol_graph},
    {"tangle", "mpr", "nodes of a graph whose loops run under open spans and timers", 5, 1000, tangled_graph},
});

}  // namespace

std::span<const Family> families() { return kFamilies; }

SuiteMember suite_member(std::uint64_t seed, std::size_t index) {
  struct Share {
    std::string_view family;
    std::size_t percent;
    std::size_t smallest;
    std::size_t largest;
  };
  constexpr std::array<Share, 7> kShares{{{"chart", 76, 4, 5000},
                                          {"protocol", 8, 5, 500},
                                          {"tangle", 2, 3, 4},
                                          {"planted", 8, 6, 40},
                                          {"scattered", 2, 10, 70},
                                          {"dtp", 2, 10, 60},
                                          {"job-shop", 2, 3, 14}}};
  Random random(Random(seed).next() + index);
  const Share* share = kShares.data();
  for (std::size_t draw = random.below(100); draw >= share->percent; ++share) draw -= share->percent;
  Recipe recipe{.seed = random.next() % 1'000'000'000, .size = share->smallest};
  // Each doubling of the size is about half as likely.
  while (random.percent(45) && recipe.size < share->largest) recipe.size *= 2;
  recipe.size = std::min(share->largest, recipe.size + random.below(recipe.size));
  recipe.pieces = 1 + random.below(3);
  recipe.instances = 2 + random.below(4);
  recipe.noise = random.percent(30) && share->family != "protocol" ? 10 : 0;
  recipe.open_ends = random.percent(25);
  const Family& family = *std::ranges::find(kFamilies, share->family, &Family::name);
  return {fmt::format("{:03}/{}-{:06}.{}", index / 1000, family.name, index, family.suffix), &family, recipe};
}

}  // namespace taut::generators
