#include <fmt/format.h>

#include <algorithm>
#include <deque>

#include "generators/sets.h"

namespace taut::generators {
namespace {

class ChartWriter {
 public:
  explicit ChartWriter(const Recipe& recipe) : recipe_(recipe), random_(recipe.seed), lanes_(recipe.instances) {}

  std::string write() && {
    for (std::size_t message = 0; message < recipe_.size; ++message) {
      const auto [from, to] = random_.two_below(lanes_.size());
      const Moment sent = add_event(from, fmt::format("out m{} to p{}", message, to), {});
      add_event(to, fmt::format("in m{} from p{}", message, from), sent);
    }
    std::string text = fmt::format("msc trace{};\n", recipe_.seed);
    for (std::size_t index = 0; index < lanes_.size(); ++index) {
      text += fmt::format("p{}: instance;\n{}endinstance;\n", index, lanes_[index].text);
    }
    return text += "endmsc;\n";
  }

 private:
  static constexpr std::size_t kRemembered = 6;

  struct Moment {
    std::size_t event = 0;
    std::int64_t time = 0;
  };
  struct Lane {
    std::string text;
    std::deque<Moment> recent;
  };

  Moment add_event(std::size_t instance, const std::string& statement, std::optional<Moment> cause) {
    Lane& lane = lanes_[instance];
    const std::int64_t ready = std::max(lane.recent.empty() ? 0 : lane.recent.back().time, cause ? cause->time : 0);
    const Moment now{events_++, ready + random_.between(1, 9)};
    lane.text += fmt::format("  label e{}; {};", now.event, statement);
    if (cause) constrain(lane, *cause, now);
    if (!lane.recent.empty() && random_.percent(30))
      constrain(lane, lane.recent[random_.below(lane.recent.size())], now);
    lane.text += '\n';
    lane.recent.push_back(now);
    if (lane.recent.size() > kRemembered) lane.recent.pop_front();
    return now;
  }

  void constrain(Lane& lane, Moment earlier, Moment later) {
    Recipe own = recipe_;
    own.pieces = 1 + random_.below(recipe_.pieces);
    lane.text +=
        fmt::format(" time e{} {};", earlier.event, set_around(random_, later.time - earlier.time, {4, 0}, own));
  }

  const Recipe& recipe_;
  Random random_;
  std::vector<Lane> lanes_;
  std::size_t events_ = 0;
};

}  // namespace

std::string planted_chart(const Recipe& recipe) { return ChartWriter(recipe).write(); }

}  // namespace taut::generators
