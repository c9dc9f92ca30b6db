#include "draw/timers.h"

namespace taut::draw {
namespace {

class TimerFlow {
 public:
  explicit TimerFlow(const Scene& scene) : scene_(scene), handed_on_(scene.frames.size()) {}

  std::map<std::size_t, std::vector<std::size_t>> pass() {
    item_ = frame_ = 0;
    Running running;
    walk(scene_.bottom, running);
    return std::exchange(ends_, {});
  }

 private:
  using Running = std::set<std::size_t>;  // starts

  // Goes on down to this height.
  void walk(int bottom, Running& running) {
    for (;;) {
      const int item = item_ < scene_.items.size() ? scene_.items[item_].y : bottom;
      const int frame = frame_ < scene_.frames.size() ? scene_.frames[frame_].operands.front().y : bottom;
      if (std::min(item, frame) >= bottom) return;
      item < frame ? pass_item(item_++, running) : pass_frame(frame_++, running);
    }
  }

  void pass_item(std::size_t index, Running& running) {
    const msc::Event& event = *scene_.items[index].event;
    if (!event.timer.valid()) return;
    std::erase_if(running, [&](std::size_t start) {
      if (scene_.items[start].event->timer != event.timer) return false;
      ends_[start].push_back(index);
      return true;
    });
    if (event.kind != msc::Event::Kind::start) return;
    running.insert(index);
    ends_.try_emplace(index);
  }

  void pass_frame(std::size_t index, Running& running) {
    using enum Scene::Operator;
    const Scene::Frame& frame = scene_.frames[index];
    const bool leaves = frame.op == leave || frame.op == exc;
    Running after = leaves || frame.repetition.least == 0 ? running : Running();
    Running outer = frame.op == loop ? std::exchange(broken_, {}) : Running();
    running.insert(handed_on_[index].begin(), handed_on_[index].end());
    for (std::size_t next = 1; next < frame.operands.size(); ++next) {
      Running branch = frame.op == alt ? running : Running();
      walk(frame.operands[next].y, frame.op == alt ? branch : running);
      after.merge(branch);
    }
    walk(frame.bottom, running);
    if (frame.repetition.most > 1) handed_on_[index] = running;
    if (frame.op == leave) broken_.merge(running);
    if (!leaves) after.merge(running);
    if (frame.op == loop) after.merge(std::exchange(broken_, std::move(outer)));
    running = std::move(after);
  }

  const Scene& scene_;
  std::vector<Running> handed_on_;  // by frame
  Running broken_;                  // at the breaks of the innermost loop so far
  std::map<std::size_t, std::vector<std::size_t>> ends_;
  std::size_t item_ = 0;
  std::size_t frame_ = 0;
};

}  // namespace

std::map<std::size_t, std::vector<std::size_t>> ends_of_timers(const Scene& scene) {
  TimerFlow flow(scene);
  flow.pass();
  return flow.pass();
}

void place_timers(Scene& scene) {
  for (const auto& [start, ends] : ends_of_timers(scene)) {
    for (const std::size_t end : ends) {
      if (start < end) scene.items[end].timer_start = std::min(scene.items[end].timer_start, start);
    }
  }
  // A timer keeps its lane from its first event to its last.
  std::map<std::uint32_t, std::size_t> lasts;
  for (std::size_t index = 0; index < scene.items.size(); ++index) lasts[scene.items[index].event->timer] = index;
  std::vector<std::vector<msc::TimerId>> holders(scene.columns.size());
  for (std::size_t index = 0; index < scene.items.size(); ++index) {
    Scene::Item& item = scene.items[index];
    if (!item.event->timer.valid()) continue;
    std::vector<msc::TimerId>& lanes = holders[item.column];
    auto lane = std::ranges::find(lanes, item.event->timer);
    if (lane == lanes.end()) lane = std::ranges::find_if(lanes, [&](msc::TimerId held) { return lasts[held] < index; });
    if (lane == lanes.end()) lane = lanes.emplace(lane);
    *lane = item.event->timer;
    item.timer_lane = static_cast<int>(lane - lanes.begin());
  }
}

}  // namespace taut::draw
