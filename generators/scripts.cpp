#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "generators/sets.h"

namespace taut::generators {
namespace {

constexpr const char* kQuestion = "(check-sat)\n";

std::string follows(std::size_t later, std::size_t earlier, std::int64_t by) {
  return by < 0 ? fmt::format("(>= (- t{} t{}) (- {}))", later, earlier, -by)
                : fmt::format("(>= (- t{} t{}) {})", later, earlier, by);
}

std::string disjoint(std::size_t a, std::int64_t length_of_a, std::size_t b, std::int64_t length_of_b) {
  return fmt::format("(or {} {})", follows(b, a, length_of_a), follows(a, b, length_of_b));
}

// Over the times t0, t1, ...
class Script {
 public:
  explicit Script(std::size_t times) {
    for (std::size_t time = 0; time < times; ++time) declarations_ += fmt::format("(declare-const t{} Int)\n", time);
  }

  std::string boolean() {
    declarations_ += fmt::format("(declare-const b{} Bool)\n", ++booleans_);
    return fmt::format("b{}", booleans_);
  }
  void require(const std::string& term) { assertions_ += fmt::format("(assert {})\n", term); }
  [[nodiscard]] std::string text() const { return "(set-logic QF_IDL)\n" + declarations_ + assertions_; }

 private:
  std::string declarations_;
  std::string assertions_;
  std::size_t booleans_ = 0;
};

// The deadline is so many percent of the greatest load, less a tick.
std::string shop_script(const Recipe& recipe, std::size_t machines, std::int64_t percent) {
  Random random(recipe.seed);
  Script script(1 + (recipe.size * machines));
  std::vector<std::int64_t> lengths{0};
  std::vector<std::vector<std::size_t>> queues(machines);
  std::vector<std::int64_t> loads(machines);
  std::vector<std::size_t> route(machines);
  std::iota(route.begin(), route.end(), 0);
  for (std::size_t job = 0; job < recipe.size; ++job) {
    random.shuffle(route);
    for (std::size_t before = 0; const std::size_t machine : route) {
      const std::size_t task = lengths.size();
      lengths.push_back(random.between(1, 99));
      script.require(follows(task, before, lengths[before]));
      for (const std::size_t rival : queues[machine])
        script.require(disjoint(rival, lengths[rival], task, lengths[task]));
      queues[machine].push_back(before = task);
      loads[machine] += lengths[task];
    }
  }
  const std::int64_t deadline = (std::ranges::max(loads) * percent / 100) - 1;
  for (std::size_t last = machines; last < lengths.size(); last += machines)
    script.require(follows(0, last, lengths[last] - deadline));
  return script.text() + kQuestion;
}

// A resource can be too full only where some task starts.
class Capacities {
 public:
  Capacities(Script& script, const std::vector<std::int64_t>& lengths) : script_(script), lengths_(lengths) {}

  void limit(const std::vector<std::int64_t>& needs, std::int64_t capacity) {
    for (std::size_t task = 1; task < needs.size(); ++task) {
      if (needs[task] == 0) continue;
      // For each room that may be left, the Boolean that says that the tasks from here on fit into it.
      std::map<std::int64_t, std::string> layer{{capacity - needs[task], "true"}};
      for (std::size_t other = 1; other < needs.size(); ++other) {
        if (other != task && needs[other] > 0) layer = pass(layer, needs[other], overlap(other, task));
      }
    }
  }

 private:
  using Layer = std::map<std::int64_t, std::string>;

  Layer pass(const Layer& layer, std::int64_t need, const std::string& runs) {
    Layer next;
    const auto node = [&](std::int64_t room) {
      if (room >= 0 && !next.contains(room)) next[room] = script_.boolean();
      return room < 0 ? "false" : next[room];
    };
    for (const auto& [room, fits] : layer) {
      script_.require(fmt::format("(=> {} {})", fits, node(room)));
      script_.require(fmt::format("(=> {} {} {})", fits, runs, node(room - need)));
    }
    return next;
  }

  // True if the first task runs when the second starts.
  const std::string& overlap(std::size_t running, std::size_t starting) {
    std::string& name = overlaps_[{running, starting}];
    if (!name.empty()) return name;
    name = script_.boolean();
    script_.require(fmt::format("(or {} {})", name, disjoint(starting, 1, running, lengths_[running])));
    return name;
  }

  Script& script_;
  const std::vector<std::int64_t>& lengths_;
  std::map<std::pair<std::size_t, std::size_t>, std::string> overlaps_;
};

}  // namespace

std::string roomy_shop_script(const Recipe& recipe) { return shop_script(recipe, 20, 150); }

std::string full_shop_script(const Recipe& recipe) { return shop_script(recipe, 5, 100); }

std::string project_script(const Recipe& recipe) {
  Random random(recipe.seed);
  Script script(recipe.size + 1);
  std::vector<std::int64_t> lengths(recipe.size + 1);
  for (std::size_t task = 1; task <= recipe.size; ++task) {
    lengths[task] = random.between(1, 10);
    for (int count = 0; count < 2 && task > 1; ++count) {
      const std::size_t before = task - 1 - random.below(std::min<std::size_t>(8, task - 1));
      script.require(follows(task, before, lengths[before]));
    }
  }
  const std::int64_t deadline = std::reduce(lengths.begin(), lengths.end()) * 3 / 4;
  for (std::size_t task = 1; task <= recipe.size; ++task) {
    script.require(follows(task, 0, 0));
    script.require(follows(0, task, lengths[task] - deadline));
  }
  Capacities capacities(script, lengths);
  for (int resource = 0; resource < 5; ++resource) {
    std::vector<std::int64_t> needs(recipe.size + 1);
    for (std::int64_t& need : std::span(needs).subspan(1)) need = random.between(0, 10);
    capacities.limit(needs, 25);
  }
  return script.text() + kQuestion;
}

std::string colouring_script(const Recipe& recipe) {
  Random random(recipe.seed);
  Script script(recipe.size + 1);
  for (std::size_t vertex = 1; vertex <= recipe.size; ++vertex) {
    script.require(follows(vertex, 0, 1));
    script.require(follows(0, vertex, -4));
  }
  for (std::size_t edge = 0; edge < recipe.constraints.value_or(9 * recipe.size / 2); ++edge) {
    const auto [a, b] = random.two_below(recipe.size);
    script.require(disjoint(a + 1, 1, b + 1, 1));
  }
  return script.text() + kQuestion;
}

std::string diamonds_script(const Recipe& recipe) {
  Random random(recipe.seed);
  const std::size_t side = 2 + random.below(5);
  Script script(1 + (recipe.size * (1 + (2 * side))));
  for (std::size_t diamond = 0, next = recipe.size + 1; diamond < recipe.size; ++diamond) {
    std::array<std::string, 2> paths;
    for (std::string& path : paths) {
      std::size_t last = diamond;
      for (std::size_t step = 0; step < side; ++step, last = next++) path += follows(next, last, 0) + ' ';
      path += follows(diamond + 1, last, 0);
    }
    script.require(fmt::format("(or (and {}) (and {}))", paths[0], paths[1]));
  }
  script.require(follows(0, recipe.size, 1));
  return script.text() + kQuestion;
}

std::string rounds_script(const Recipe& recipe) {
  Random random(recipe.seed);
  Script script(recipe.size);
  std::vector<std::int64_t> times(recipe.size);
  for (std::int64_t& time : times) time = random.between(0, 10'000);
  // A bound that the hidden times miss by at most `miss`.
  const auto bound = [&](std::size_t later, std::size_t earlier, std::int64_t miss) {
    return follows(later, earlier, times[later] - times[earlier] + random.between(-50, miss));
  };
  const auto any_bound = [&](std::int64_t miss) {
    const auto [a, b] = random.two_below(recipe.size);
    return bound(a, b, miss);
  };
  const auto choice = [&](std::int64_t miss) {
    const std::string first = any_bound(miss);
    return fmt::format("(or {} {})", first, any_bound(200));
  };
  for (std::size_t point = 1; point < recipe.size; ++point) {
    const std::size_t other = random.below(point);
    script.require(bound(point, other, 0));
    script.require(bound(other, point, 0));
    script.require(random.percent(recipe.pieces > 1 ? 20 : 0) ? choice(0) : any_bound(0));
  }
  std::string text = script.text();
  for (std::size_t round = 0; round < recipe.constraints.value_or(2000); ++round) {
    const std::string first = any_bound(200);
    text += fmt::format("(push 1)\n(assert {})\n(assert {})\n{}(pop 1)\n", first, choice(200), kQuestion);
  }
  return text;
}

}  // namespace taut::generators
