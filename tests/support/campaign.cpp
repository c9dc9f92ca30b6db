#include "support/campaign.h"

#include "generators/generators.h"
#include "support/scripts.h"

namespace taut::test {
namespace {

std::string random_set(Random& random, std::uint64_t largest) {
  const std::uint64_t low = random.percent(50) ? 0 : random.below(largest);
  const std::uint64_t high = low + 1 + random.below(largest);
  const char opening = random.percent(15) ? '(' : '[';
  std::string set = fmt::format("{}{},{}", opening, low, random.percent(10) ? "inf)" : fmt::format("{}]", high));
  if (!set.ends_with(')') && random.percent(20))
    set += fmt::format("+[{},{}]", high + 2, high + 2 + random.below(largest));
  return set;
}

// Messages among three participants, with stated times, assumptions, implied limits and requirements.
std::string diagram_with_requirements(Random& random, std::size_t messages) {
  std::string text = "sequenceDiagram\n";
  std::vector<bool> has_event(3);
  for (std::size_t message = 0, from = 0; message < messages; ++message) {
    const std::size_t to = (from + 1 + random.below(2)) % 3;
    text +=
        fmt::format("P{}->>P{}: m{}\n%% taut: label m{}; delay {}", from, to, message, message, random_set(random, 9));
    if (has_event[from] && random.percent(90)) text += "; after " + random_set(random, 9);
    text += '\n';
    has_event[from] = has_event[to] = true;
    from = random.percent(60) ? to : from;
  }
  for (std::size_t count = 1 + random.below(2); count > 0; --count) {
    const std::size_t last = 1 + random.below(messages - 1);
    const std::size_t first = random.below(last);
    const char* const kind = count == 1 ? "require " : std::array{"assume ", "", "require "}.at(random.below(3));
    text += fmt::format("%% taut: {}time m{} to m{} {}\n", kind, first, last, random_set(random, 40 * (last + 1)));
  }
  return text;
}

std::string network_with_requirements(Random& random, std::size_t points) {
  std::string text;
  for (std::size_t point = 1; point < points + (points / 2); ++point) {
    const std::size_t to = point < points ? point : 1 + random.below(points - 1);
    text += fmt::format("p{} - p{} in ", to, random.below(to));
    text += random_set(random, point < points ? 9 : 30) + '\n';
  }
  return text + fmt::format("require p{} - p0 in {}\n", points - 1, random_set(random, 15 * points));
}

std::string script_of_terms(Random& random) {
  TermWriter terms(random.next(), random.percent(15) ? std::string(25, '0') : "");
  const bool is_real = random.percent(50);
  std::string text = declarations_of(is_real ? "Real" : "Int");
  if (is_real && random.percent(50)) text += "(assert (or p (< (- x y) (/ 1 3))))\n";
  for (std::size_t count = 2 + random.below(4); count > 0; --count)
    text += fmt::format("(assert {})\n", terms.truth(2));
  return text + "(check-sat)\n";
}

struct Share {
  std::string_view family;
  std::size_t weight;
  std::size_t small;  // the usual sizes go from 3 up to this
  std::size_t large;
};

constexpr auto kShares = std::to_array<Share>({
    {"planted", 12, 9, 24},    {"scattered", 12, 12, 60}, {"dtp", 12, 10, 44},      {"job-shop", 4, 3, 7},
    {"roads", 2, 16, 200},     {"hubs", 2, 12, 120},      {"sparse", 4, 14, 300},   {"roomy-shop", 1, 3, 5},
    {"full-shop", 3, 5, 10},   {"project", 1, 5, 14},     {"colouring", 4, 10, 70}, {"diamonds", 3, 5, 30},
    {"rounds", 2, 8, 60},      {"chart", 12, 8, 160},     {"protocol", 1, 5, 20},   {"tangle", 1, 3, 3},
    {"deadlines", 10, 7, 100}, {"required", 6, 7, 30},    {"terms", 8, 3, 3},
});

}  // namespace

Trial trial_for(std::uint64_t seed, unsigned scale) {
  Random random(Random(seed).next());
  const Share* share = kShares.data();
  for (std::size_t draw = random.below(100); draw >= share->weight; ++share) draw -= share->weight;
  const bool is_large = random.below(100) < scale;
  generators::Recipe recipe{.seed = seed, .size = 3 + random.below((is_large ? share->large : share->small) - 2)};
  recipe.pieces = 1 + random.below(4);
  recipe.instances = 2 + random.below(3);
  recipe.noise = random.percent(40) ? 15 : 0;
  recipe.open_ends = random.percent(40);
  // Few of these have a solution at the usual number of constraints, unless they are large.
  if (share->family == "dtp" && !is_large) recipe.constraints = recipe.size * (2 + random.below(4));
  if (share->family == "rounds") recipe.constraints = 1 + random.below(5);

  Trial trial{std::string(share->family)};
  const auto family = std::ranges::find(generators::families(), share->family, &generators::Family::name);
  if (family != generators::families().end()) {
    trial.name = fmt::format("trial.{}", family->suffix);
    trial.text = family->write(recipe);
    const bool is_hard = recipe.size > 20 && (share->family == "dtp" || share->family == "scattered");
    const bool has_values = !is_hard && (family->suffix == "tcsp" || share->family == "chart");
    if (has_values && random.percent(45)) trial.request.action = "tighten";
    trial.request.timing.all_pairs = trial.request.action == "tighten" && recipe.size <= 5 && random.percent(30);
  } else if (share->family == "terms") {
    trial.name = "trial.smt2";
    trial.text = script_of_terms(random);
  } else {
    const bool is_diagram = share->family == "deadlines";
    trial.name = is_diagram ? "trial.mmd" : "trial.tcsp";
    trial.text = (is_diagram ? diagram_with_requirements : network_with_requirements)(random, recipe.size);
  }
  // A conflict is no part of a proof, and finding a small one would take most of the time.
  trial.request.timing.conflict_budget = 0;
  trial.request.resources.threads = std::array{1U, 1U, 2U, 3U, 4U, 8U}.at(random.below(6));
  return trial;
}

}  // namespace taut::test
