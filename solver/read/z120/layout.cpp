#include "read/z120/layout.h"

#include <utility>

#include "base/limits.h"

namespace taut::read::z120 {

Layout::Lane& Layout::lane(msc::InstanceId instance) {
  if (const auto known = lanes_.find(instance); known != lanes_.end()) return known->second;
  introduce(instance);
  return lanes_[instance];
}

void Layout::introduce(msc::InstanceId instance) {
  if (!lanes_.try_emplace(instance).second) return;
  instances_.push_back(instance);
  for (const msg::FrameId frame : joint_) {
    if (!sharing_[frame].party.all) break;
    enter(instance, frame);
    lanes_[instance].visits.back().operand = sketch_.frames[frame].operands.size() - 1;
  }
}

msg::ScopeId Layout::scope_of(const Lane& lane) const {
  return lane.visits.empty() ? msg::Sketch::kWhole
                             : sketch_.frames[lane.visits.back().frame].operands[lane.visits.back().operand];
}

msc::EventId Layout::add(msc::Event event) {
  Lane& own = lane(event.instance);
  const msc::EventId id(sketch_.chart.events.size());
  event.step = own.coregion_start ? own.step : own.step++;
  if (own.coregion_start) own.coregion.push_back(id);
  sketch_.chart.events.push_back(std::move(event));
  sketch_.scopes.push_back(scope_of(own));
  return id;
}

void Layout::open_coregion(msc::InstanceId instance, Position position) {
  if (lane(instance).coregion_start) throw InputError(position, "coregions do not nest");
  lane(instance).coregion_start = position;
}

std::vector<msc::EventId> Layout::close_coregion(msc::InstanceId instance, Position position) {
  Lane& own = lane(instance);
  if (!own.coregion_start) throw InputError(position, "this instance has no open coregion");
  own.coregion_start.reset();
  ++own.step;
  return std::exchange(own.coregion, {});
}

void Layout::add_operand(msg::FrameId frame) {
  sketch_.frames[frame].operands.emplace_back(sketch_.owners.size());
  sketch_.owners.push_back(frame);
  children_.emplace_back();
}

msg::FrameId Layout::add_frame(msg::Sketch::Frame frame, Sharing sharing) {
  const msg::FrameId id(sketch_.frames.size());
  children_[frame.scope].push_back(id);
  sketch_.frames.push_back(std::move(frame));
  sharing_.push_back(std::move(sharing));
  add_operand(id);
  return id;
}

void Layout::enter(msc::InstanceId instance, msg::FrameId frame) {
  Lane& own = lanes_[instance];
  const Position position = sketch_.frames[frame].position;
  if (own.coregion_start) throw InputError(position, "a coregion cannot hold a frame");
  if (scope_of(own) != sketch_.frames[frame].scope) throw InputError(position, "this frame overlaps another");
  limit("nesting").check(own.visits.size() + 1, position);
  sketch_.frames[frame].entries.push_back({instance, own.step++});
  own.visits.push_back({frame});
}

msg::FrameId Layout::open_joint(msg::Sketch::Frame frame, const Party& party) {
  for (const msc::InstanceId instance : party.instances) introduce(instance);
  limit("nesting").check(joint_.size() + 1, frame.position);
  frame.scope = joint_.empty() ? msg::Sketch::kWhole : sketch_.frames[joint_.back()].operands.back();
  if (!party.all) frame.scope = scope_of(lane(party.instances.front()));
  const msg::FrameId id = add_frame(std::move(frame), {party, true});
  for (const msc::InstanceId instance : party.all ? instances_ : party.instances) enter(instance, id);
  joint_.push_back(id);
  return id;
}

msg::FrameId Layout::open_repeated(msg::Sketch::Frame frame, msc::InstanceId instance, const Party& shared) {
  frame.scope = scope_of(lane(instance));
  const auto fits = [&](msg::FrameId id) {
    const msg::Sketch::Frame& other = sketch_.frames[id];
    const Party& party = sharing_[id].party;
    const bool invited =
        party.all || std::ranges::count(party.instances, instance) > 0 ||
        (party.instances.empty() && !frame.name.empty() && frame.op != msg::Sketch::Operator::reference);
    return invited && !sharing_[id].is_joint && other.op == frame.op && other.name == frame.name &&
           std::ranges::none_of(other.entries, [&](msg::Sketch::Entry entry) { return entry.instance == instance; });
  };
  std::size_t& passed = lane(instance).passed[frame.scope];
  const std::vector<msg::FrameId>& siblings = children_[frame.scope];
  auto twin = std::find_if(siblings.begin() + static_cast<std::ptrdiff_t>(passed), siblings.end(), fits);
  if (twin == siblings.end() && passed < siblings.size()) twin = std::ranges::find_if(siblings, fits);
  const bool is_new = twin == siblings.end();
  passed = twin - siblings.begin() + 1;
  if (!is_new && sketch_.frames[*twin].repetition != frame.repetition) {
    throw InputError(frame.position, "another instance gives this loop other bounds");
  }
  const msg::FrameId id = is_new ? add_frame(std::move(frame), {shared, false}) : *twin;
  enter(instance, id);
  return id;
}

std::pair<msg::FrameId, std::vector<msc::InstanceId>> Layout::innermost(msc::InstanceId instance,
                                                                        msg::Sketch::Operator op, Position position) {
  msg::FrameId frame = joint_.empty() ? msg::FrameId() : joint_.back();
  if (instance.valid() && !lane(instance).visits.empty()) {
    const msg::FrameId own = lane(instance).visits.back().frame;
    if (!sharing_[own].is_joint || sketch_.frames[frame].op != op) frame = own;
  }
  if (!frame.valid() || sketch_.frames[frame].op != op) throw InputError(position, "no such frame is open here");
  std::vector<msc::InstanceId> members{instance};
  if (sharing_[frame].is_joint) {
    members.clear();
    for (const msg::Sketch::Entry entry : sketch_.frames[frame].entries) members.push_back(entry.instance);
  }
  for (const msc::InstanceId member : members) {
    const Lane& own = lane(member);
    if (own.coregion_start) throw InputError(*own.coregion_start, "this coregion is not closed within its frame");
    if (own.visits.back().frame != frame) {
      throw InputError(sketch_.frames[own.visits.back().frame].position,
                       "this frame is not closed within the one around it");
    }
  }
  return {frame, members};
}

void Layout::next_operand(msc::InstanceId instance, msg::Sketch::Operator op, Position position) {
  const auto [frame, members] = innermost(instance, op, position);
  if (sharing_[frame].is_joint || lane(instance).visits.back().operand + 1 == sketch_.frames[frame].operands.size())
    add_operand(frame);
  for (const msc::InstanceId member : members) ++lane(member).visits.back().operand;
}

msg::FrameId Layout::close(msc::InstanceId instance, msg::Sketch::Operator op, Position position) {
  const auto [frame, members] = innermost(instance, op, position);
  for (const msc::InstanceId member : members) {
    const std::size_t operands = lane(member).visits.back().operand + 1;
    if (std::exchange(sharing_[frame].operands, operands).value_or(operands) != operands) {
      throw InputError(position, "another instance gives this frame another number of operands");
    }
    lane(member).visits.pop_back();
  }
  std::erase(joint_, frame);
  return frame;
}

void Layout::finish() const {
  if (!joint_.empty()) throw InputError(sketch_.frames[joint_.back()].position, "this frame is never closed");
  for (const msc::InstanceId instance : instances_) {
    const Lane& own = lanes_.at(instance);
    if (own.coregion_start) throw InputError(*own.coregion_start, "this coregion is never closed");
    if (!own.visits.empty())
      throw InputError(sketch_.frames[own.visits.back().frame].position, "this frame is never closed");
  }
}

}  // namespace taut::read::z120
