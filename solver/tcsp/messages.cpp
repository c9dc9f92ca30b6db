#include "tcsp/messages.h"

#include "dbm/relation.h"

namespace taut::tcsp {
namespace {

// From the right border to the left one. It is empty if the stretch has no solution.
dbm::Relation relation_across(const Strip& strip, Window stretch, const Scenario& scenario, Control& control) {
  const std::size_t carried = strip.border(stretch.first).size();
  std::optional<dbm::Zone> zone = *dbm::Relation::identity(carried).pieces.begin();
  for (std::size_t index = stretch.first; zone && index < stretch.last; ++index)
    zone = strip.pass_right(index, scenario, *zone, control);
  return {strip.border(stretch.last).size(), carried, zone ? dbm::Federation(*zone) : dbm::Federation()};
}

// Finds the messages that enter the stretches.
bool pass_over(const Strip& strip, std::span<const Window> stretches, const Scenario& scenario, Messages& messages,
               Control& control) {
  std::vector<dbm::Relation> leftward(stretches.size());
  control.workers().for_each(stretches.size(), [&](std::size_t index) {
    leftward[index] = relation_across(strip, stretches[index], scenario, control);
  });
  const auto pass = [&](const dbm::Relation& relation, const dbm::Zone& entering, dbm::Zone& leaving) {
    dbm::Federation image;
    relation.image(entering, image, control);
    if (!image.empty()) leaving = *image.begin();
    return !image.empty();
  };
  for (std::size_t index = 0; index < stretches.size(); ++index) {
    const Window ahead = stretches[index];
    const std::size_t mirrored = stretches.size() - 1 - index;
    const Window back = stretches[mirrored];
    if (!pass(leftward[index].inverse(), messages.from_left[ahead.first], messages.from_left[ahead.last]) ||
        !pass(leftward[mirrored], messages.from_right[back.last], messages.from_right[back.first]))
      return false;
  }
  return true;
}

}  // namespace

std::optional<Messages> pass_messages(const Strip& strip, std::span<const Window> stretches, const Scenario& scenario,
                                      Control& control) {
  Messages messages{std::vector<dbm::Zone>(strip.size() + 1), std::vector<dbm::Zone>(strip.size() + 1)};
  if (stretches.size() > 1 && !pass_over(strip, stretches, scenario, messages, control)) return std::nullopt;
  std::atomic<bool> consistent = true;
  control.workers().for_each(2 * stretches.size(), [&](std::size_t task) {
    const auto [first, last] = stretches[task / 2];
    const bool is_leftward = task % 2 == 1;
    // The message that leaves a stretch is known by then, and another task reads it.
    const std::size_t steps = last - first - (stretches.size() > 1 ? 1 : 0);
    for (std::size_t step = 0; step < steps && consistent; ++step) {
      const std::size_t index = is_leftward ? last - 1 - step : first + step;
      std::optional<dbm::Zone> passed = is_leftward
                                            ? strip.pass_left(index, scenario, messages.from_right[index + 1], control)
                                            : strip.pass_right(index, scenario, messages.from_left[index], control);
      if (!passed) {
        consistent = false;
        return;
      }
      (is_leftward ? messages.from_right[index] : messages.from_left[index + 1]) = std::move(*passed);
    }
  });
  return consistent ? std::optional(std::move(messages)) : std::nullopt;
}

}  // namespace taut::tcsp
