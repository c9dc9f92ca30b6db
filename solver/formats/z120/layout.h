// Follows each instance down a chart, whichever way the text interleaves them: its steps, coregions and frames.
#pragma once

#include <unordered_map>

#include "msg/sketch.h"

namespace taut::z120 {

class Layout {
 public:
  // Who takes part in a frame. With `all`, so do instances that appear while it is open.
  struct Party {
    std::vector<InstanceId> instances;
    bool all = false;
  };

  explicit Layout(Sketch& sketch) : sketch_(sketch) {}

  void introduce(InstanceId instance);
  [[nodiscard]] const std::vector<InstanceId>& instances() const { return instances_; }
  EventId add(Event event);

  void open_coregion(InstanceId instance, Position position);
  std::vector<EventId> close_coregion(InstanceId instance, Position position);

  // A frame that is written once for a whole party.
  FrameId open_joint(Sketch::Frame frame, const Party& party);
  // A frame that each instance repeats. It joins the first one like it that this instance has not been through and
  // whose `shared` list has room for it.
  FrameId open_repeated(Sketch::Frame frame, InstanceId instance, const Party& shared);
  // These two act on the instance's innermost frame, or else on the innermost joint one.
  void next_operand(InstanceId instance, Sketch::Operator op, Position position);
  FrameId close(InstanceId instance, Sketch::Operator op, Position position);

  // Throws if something is still open.
  void finish() const;

 private:
  struct Visit {
    FrameId frame;
    std::size_t operand = 0;
  };
  struct Lane {
    std::uint32_t step = 0;
    std::optional<Position> coregion_start;
    std::vector<EventId> coregion;
    std::vector<Visit> visits;
    std::unordered_map<std::uint32_t, std::size_t> passed;  // by scope: how many of its frames lie behind
  };
  struct Sharing {
    Party party;
    bool is_joint;
    std::optional<std::size_t> operands{};  // once an instance has left the frame
  };

  Lane& lane(InstanceId instance);
  [[nodiscard]] ScopeId scope_of(const Lane& lane) const;
  FrameId add_frame(Sketch::Frame frame, Sharing sharing);
  void add_operand(FrameId frame);
  void enter(InstanceId instance, FrameId frame);
  std::pair<FrameId, std::vector<InstanceId>> innermost(InstanceId instance, Sketch::Operator op, Position position);

  Sketch& sketch_;
  std::unordered_map<std::uint32_t, Lane> lanes_;
  std::vector<InstanceId> instances_;
  std::vector<Sharing> sharing_;                   // by frame
  std::vector<std::vector<FrameId>> children_{1};  // by scope
  std::vector<FrameId> joint_;                     // those that are open
};

}  // namespace taut::z120
