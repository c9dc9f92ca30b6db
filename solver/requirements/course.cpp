#include "requirements/course.h"

#include "msg/timed/trail.h"
#include "requirements/extremes.h"

namespace taut::requirements {
namespace {

// Enough decimal places that staying off every open end costs less than a tick in all.
int places_for(std::span<const msc::Step> steps) {
  const auto open_ends = std::ranges::count_if(steps, [](const msc::Step& step) {
    const auto [low, high] = step.hull();
    return low.is_above() || (high.finite() && !high.is_above());
  });
  int places = 0;
  while (power_of_ten(places) <= 2 * open_ends) ++places;
  return places;
}

Int128 just_above(Cut low, int places) { return (low.value() * power_of_ten(places)) + (low.is_above() ? 1 : 0); }

// A step without an upper end begins its last interval.
Int128 longest_of(const msc::Step& step, int places) {
  const Cut high = step.hull().high;
  return high.finite() ? -just_above(high.mirror(), places) : just_above(step.lengths.pieces().back().low, places);
}

}  // namespace

Courses::Courses(const Separations& separations, const msc::Rules& rules)
    : separations_(separations),
      automaton_(separations.automaton()),
      rules_(rules),
      onward_(automaton_.shape().size()) {
  const explore::Digraph& shape = automaton_.shape();
  std::vector<msg::Automaton::Location> queue;
  for (msg::Automaton::Location location = 0; location < shape.size(); ++location) {
    if (automaton_.is_final(location)) queue.push_back(location);
  }
  for (std::size_t head = 0; head < queue.size(); ++head) {
    for (const explore::Digraph::ArcIndex arc : shape.leaving(queue[head], explore::Direction::backward)) {
      const msg::Automaton::Location from = shape.arcs()[arc].from;
      if (onward_[from]) continue;
      onward_[from] = arc;
      queue.push_back(from);
    }
  }
}

bool Courses::ends(const Chain& chain) const {
  const msg::Automaton::Location location = automaton_.shape().arcs()[chain.site.arc].to;
  return automaton_.is_final(location) || onward_[location];
}

std::optional<Courses::Path> Courses::path_for(const Chain& chain, std::uint64_t rounds) const {
  if (chain.legs.empty()) return std::nullopt;
  const std::vector<explore::Digraph::Arc>& arcs = automaton_.shape().arcs();
  msg::Counting::Walk walk(separations_.counting(), Chain::kMostFoldedLegs);
  Path path;
  bool fits = true;
  const auto append = [&](explore::Digraph::ArcIndex arc, const Chain::Leg* leg) {
    fits = fits && walk.append(arc);
    while (fits && path.arcs.size() < walk.arcs.size())
      path.arcs.emplace_back(walk.arcs[path.arcs.size()], path.arcs.size() + 1 == walk.arcs.size() ? leg : nullptr);
  };
  for (const explore::Digraph::ArcIndex arc : separations_.arcs_to(arcs[chain.legs.front().arc].from))
    append(arc, nullptr);
  for (const Chain::Leg& leg : chain.legs) {
    for (std::uint64_t round = 1; round < rounds && leg.loop > 0; ++round) {
      for (const Chain::Leg& inner : std::span(&leg, leg.loop)) append(inner.arc, &inner);
    }
    append(leg.arc, &leg);
  }
  for (auto arc = onward_[arcs[chain.site.arc].to]; arc && !path.is_cut; arc = onward_[arcs[*arc].to]) {
    const msg::Counting& counting = separations_.counting();
    path.is_cut = chain.can_go_on && counting.fold_before(*arc) != nullptr && counting.rounds_before(*arc).least > 1;
    if (!path.is_cut) append(*arc, nullptr);
  }
  return fits ? std::optional(std::move(path)) : std::nullopt;
}

Courses::Layout Courses::lay_out(const Chain& chain, std::uint64_t rounds) const {
  const Path path = path_for(chain, rounds).value();
  msg::Route::Nodes nodes;
  for (const auto& [arc, leg] : path.arcs) nodes.push_back(automaton_.move(arc).node);

  // A node adds the same steps and uses to a path as to its move, once the slots that nothing reads are dropped.
  std::vector<std::uint32_t> steps;
  std::size_t use = 0;
  std::size_t index = 0;
  std::optional<std::size_t> expected;
  const auto check_steps = [&](const msc::Timing& so_far) {
    if (std::exchange(expected, std::nullopt).value_or(so_far.steps.size()) != so_far.steps.size())
      throw std::logic_error("a node has other steps on a path than in its move");
  };
  msc::Timing timing = msg::timing_of(automaton_.graph(), rules_, nodes, [&](msc::Timing& so_far) {
    check_steps(so_far);
    const auto [arc, leg] = path.arcs[index++];
    if (leg == nullptr) return;
    const msg::Slots& kept = automaton_.slots(automaton_.shape().arcs()[arc].from);
    std::erase_if(so_far.frontier, [&](const auto& entry) {
      return !entry.first.is_passive() && !std::ranges::binary_search(kept, entry.first);
    });
    expected = so_far.steps.size() + automaton_.move(arc).timing.steps.size();
    for (const std::uint32_t step : leg->steps) steps.push_back(so_far.steps.size() + step);
    use = (so_far.problem.*chain.site.uses).size() + chain.site.index;
  });
  check_steps(timing);
  const Pair pair = (timing.problem.*chain.site.uses)[use].pair;
  return {{std::move(nodes), std::move(timing), pair, {}, path.is_cut}, std::move(steps)};
}

std::optional<Course> Courses::play(const Chain& chain, std::uint64_t rounds, Interval values) const {
  Layout layout = lay_out(chain, rounds);
  Course& course = layout.course;
  const std::vector<msc::Step>& steps = course.timing.steps;
  const msc::StepGraph graph(course.timing.problem.network.points(), steps);
  const int places = places_for(steps);
  std::vector<Int128> lengths;
  for (const msc::Step& step : steps) lengths.push_back(just_above(step.hull().low, places));
  Int128 sum = 0;
  for (const std::uint32_t step : layout.steps) sum += lengths[step] = longest_of(steps[step], places);
  std::vector<Int128> times(course.timing.problem.network.points());
  const auto length_of = [&](std::uint32_t step) { return lengths[step]; };
  graph.play(times, length_of);

  // A chain that begins with a free point, or with a step without an upper end, is as long as the values need.
  const auto [earlier, later] = toward(chain.extreme, course.pair);
  const Cut needed = chain.extreme == msg::Extreme::greatest ? values.low : values.high.mirror();
  const PointId beginning = layout.steps.empty() ? later : steps[layout.steps.front()].pair.from;
  const Int128 target = needed.finite() ? (needed.value() + (needed.is_above() ? 1 : 0)) * power_of_ten(places) : 0;
  if (const Int128 lacking = target + times[earlier] - times[beginning] - sum; needed.finite() && lacking > 0) {
    if (!layout.steps.empty() && !steps[layout.steps.front()].hull().high.finite()) {
      lengths[layout.steps.front()] += lacking;
    } else if (graph.into(beginning).empty()) {
      times[beginning] += lacking;
    }
    graph.play(times, length_of);
  }
  course.schedule = {std::move(times), places};
  if (!course.schedule.is_in(course.schedule.length(course.pair), values)) return std::nullopt;
  return std::move(course);
}

std::optional<Course> Courses::follow(const Chain& chain, Interval values, const Control& control) const {
  constexpr std::uint64_t kMostRepeatedEvents = 5'000;
  if (!fits(chain)) return std::nullopt;
  std::uint64_t repeated = 0;
  for (const Chain::Leg& leg : chain.legs) {
    for (const Chain::Leg& inner : std::span(&leg, leg.loop))
      repeated += 1 + automaton_.move(inner.arc).timing.steps.size();
  }
  const std::uint64_t most = repeated == 0 ? 1 : 1 + (kMostRepeatedEvents / repeated);
  std::uint64_t too_few = 0;
  std::uint64_t rounds = 1;
  std::optional<Course> course = play(chain, rounds, values);
  while (!course && rounds < most) {
    control.check();
    too_few = std::exchange(rounds, std::min(most, 2 * rounds));
    course = play(chain, rounds, values);
  }
  while (course && too_few + 1 < rounds) {
    const std::uint64_t middle = too_few + ((rounds - too_few) / 2);
    std::optional<Course> shorter = play(chain, middle, values);
    (shorter ? rounds : too_few) = middle;
    if (shorter) course = std::move(shorter);
  }
  return course;
}

}  // namespace taut::requirements
