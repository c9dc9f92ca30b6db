// Seeded random problems, as text. Only integers and SplitMix64 are used, and no two draws share an expression, so a
// recipe gives the same bytes with every compiler.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace taut::generators {

struct Recipe {
  std::uint64_t seed = 1;
  std::size_t size = 30;  // points, jobs, messages or nodes
  // Of a network. Without it, as many as make the family hard.
  std::optional<std::size_t> constraints{};
  std::size_t pieces = 3;  // the most intervals in a set
  std::size_t instances = 4;
  unsigned noise = 0;  // the percentage of constraints that may miss the planted solution
  bool open_ends = false;
};

// Unions of intervals around one hidden solution.
std::string planted_network(const Recipe& recipe);
// Unions whose ends are drawn uniformly. By default about half of them have a solution.
std::string scattered_network(const Recipe& recipe);
// Two upper bounds joined by `or` on each line. By default about half of them have a solution.
std::string disjunctive_network(const Recipe& recipe);
// A square job shop, with a deadline near the shortest possible.
std::string job_shop(const Recipe& recipe);

// Single intervals around one hidden solution, on a grid with gaps and on a graph that grows by preferential
// attachment.
std::string road_network(const Recipe& recipe);
std::string hub_network(const Recipe& recipe);
// The same on a random tree with half as many more edges, where one set in twenty is a union.
std::string sparse_network(const Recipe& recipe);

// Scripts in QF_IDL. `size` jobs on 20 machines, with half as much time again as the busiest machine needs.
std::string roomy_shop_script(const Recipe& recipe);
// On 5 machines, with a tick too little for the busiest.
std::string full_shop_script(const Recipe& recipe);
// Tasks with precedences that share five resources. Each capacity is a decision diagram, so most of it is Boolean.
std::string project_script(const Recipe& recipe);
// Four colours for a random graph, near the phase transition.
std::string colouring_script(const Recipe& recipe);
// A chain of choices between two paths, all of which lead forward, and whose end must lie before its start.
std::string diamonds_script(const Recipe& recipe);
// A base of `size` points, and `constraints` rounds that each push two assertions, check them and pop them.
std::string rounds_script(const Recipe& recipe);

// A trace of messages with delays and response times around one hidden timing.
std::string planted_chart(const Recipe& recipe);

// A consistent protocol of `size` nodes: transactions with alternatives, retries, a timer and a deadline each.
std::string protocol_graph(const Recipe& recipe);
// A small graph whose loops run under open spans and timers. Any verdict may come out.
std::string tangled_graph(const Recipe& recipe);

struct Family {
  std::string_view name;
  std::string_view suffix;
  std::string_view about;
  std::size_t usual_size;
  std::size_t largest_size;
  std::string (*write)(const Recipe&);
};
std::span<const Family> families();

struct SuiteMember {
  std::string name;  // a relative path
  const Family* family;
  Recipe recipe;

  [[nodiscard]] std::string text() const { return family->write(recipe); }
};
// Mostly small charts, with some graphs and networks, and rarely a large or hard one. About one in seven fails.
SuiteMember suite_member(std::uint64_t seed, std::size_t index);

}  // namespace taut::generators
