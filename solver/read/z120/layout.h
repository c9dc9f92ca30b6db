// Follows each instance down a chart, whichever way the text interleaves them: its steps, coregions and frames.
#pragma once

#include <unordered_map>

#include "msg/building/sketch.h"

namespace taut::read::z120 {

class Layout {
 public:
  // Who takes part in a frame. With `all`, so do instances that appear while it is open.
  struct Party {
    std::vector<msc::InstanceId> instances;
    bool all = false;
  };

  explicit Layout(msg::Sketch& sketch) : sketch_(sketch) {}

  void introduce(msc::InstanceId instance);
  [[nodiscard]] const std::vector<msc::InstanceId>& instances() const { return instances_; }
  msc::EventId add(msc::Event event);

  void open_coregion(msc::InstanceId instance, Position position);
  std::vector<msc::EventId> close_coregion(msc::InstanceId instance, Position position);

  // A frame that is written once for a whole party.
  msg::FrameId open_joint(msg::Sketch::Frame frame, const Party& party);
  // A frame that each instance repeats. It joins the first one like it that this instance has not been through and
  // whose `shared` list has room for it.
  msg::FrameId open_repeated(msg::Sketch::Frame frame, msc::InstanceId instance, const Party& shared);
  // These two act on the instance's innermost frame, or else on the innermost joint one.
  void next_operand(msc::InstanceId instance, msg::Sketch::Operator op, Position position);
  msg::FrameId close(msc::InstanceId instance, msg::Sketch::Operator op, Position position);

  // Throws if something is still open.
  void finish() const;

 private:
  struct Visit {
    msg::FrameId frame;
    std::size_t operand = 0;
  };
  struct Lane {
    std::uint32_t step = 0;
    std::optional<Position> coregion_start;
    std::vector<msc::EventId> coregion;
    std::vector<Visit> visits;
    std::unordered_map<std::uint32_t, std::size_t> passed;  // by scope: how many of its frames lie behind
  };
  struct Sharing {
    Party party;
    bool is_joint;
    std::optional<std::size_t> operands{};  // once an instance has left the frame
  };

  Lane& lane(msc::InstanceId instance);
  [[nodiscard]] msg::ScopeId scope_of(const Lane& lane) const;
  msg::FrameId add_frame(msg::Sketch::Frame frame, Sharing sharing);
  void add_operand(msg::FrameId frame);
  void enter(msc::InstanceId instance, msg::FrameId frame);
  std::pair<msg::FrameId, std::vector<msc::InstanceId>> innermost(msc::InstanceId instance, msg::Sketch::Operator op,
                                                                  Position position);

  msg::Sketch& sketch_;
  std::unordered_map<std::uint32_t, Lane> lanes_;
  std::vector<msc::InstanceId> instances_;
  std::vector<Sharing> sharing_;                        // by frame
  std::vector<std::vector<msg::FrameId>> children_{1};  // by scope
  std::vector<msg::FrameId> joint_;                     // those that are open
};

}  // namespace taut::read::z120
