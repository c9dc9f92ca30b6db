#include "formats/sequence/builder.h"

#include <fmt/format.h>

namespace taut::sequence {
namespace {

// On one line, whichever way the format breaks lines.
std::string one_line(std::string_view label) {
  std::string text;
  for (bool is_apart = false; !label.empty();) {
    std::size_t gap = 0;
    for (const std::string_view space : {"\\n", "<br>", "<br/>", "<br />", " ", "\t", "\r", "\n"}) {
      if (space.front() == '<' ? same_letters(label.substr(0, space.size()), space) : label.starts_with(space))
        gap = space.size();
    }
    if (gap == 0 && is_apart && !text.empty()) text += ' ';
    if (gap == 0 && !label.starts_with("\\\"")) text += label.front();
    is_apart = gap > 0;
    label.remove_prefix(std::max<std::size_t>(gap, 1));
  }
  return text;
}

}  // namespace

void Builder::begin_chart(Position position) {
  draft_ = {position};
  parties_.clear();
  spellings_.clear();
}

InstanceId Builder::find(std::string_view name) const {
  const auto known = parties_.find(name);
  return known == parties_.end() ? InstanceId() : known->second;
}

InstanceId Builder::party(std::string_view name, Position position, std::string_view shown) {
  constexpr std::size_t kMostParties = 1000;
  if (name.empty()) throw InputError(position, "expected the name of a participant");
  std::vector<std::string>& instances = document_.declarations.instances;
  const auto [known, is_new] = parties_.try_emplace(name, instances.size());
  if (!is_new) return known->second;
  if (parties_.size() > kMostParties) throw InputError(position, "a diagram has at most 1000 participants");
  instances.push_back(one_line(shown.empty() ? name : shown));
  if (const auto [twin, is_first] = spellings_.try_emplace(lower_case(name), name); !is_first)
    warn(position, fmt::format("`{}` and `{}` differ only in case, and are two participants", name, twin->second));
  return known->second;
}

WrittenId Builder::keep(Written written, std::string name) {
  written.name = std::move(name);
  document_.declarations.written.push_back(std::move(written));
  return WrittenId(document_.declarations.written.size() - 1);
}

EventId Builder::add(Event event) {
  event.step = draft_.step++;
  draft_.sketch.chart.events.push_back(std::move(event));
  draft_.sketch.scopes.push_back(draft_.scope);
  draft_.timed.push_back({draft_.stretch});
  return EventId(draft_.timed.size() - 1);
}

EventId Builder::send(const Arrow& arrow) {
  if (!arrow.from.valid()) return {};
  draft_.last = add({Event::Kind::send, arrow.from, 0, arrow.position, one_line("out " + std::string(arrow.label))});
  draft_.timed.back().after = draft_.pause.valid() ? std::exchange(draft_.pause, {}) : default_after_;
  draft_.timed.back().delay = default_delay_;
  return draft_.last;
}

void Builder::receive(const Arrow& arrow, EventId sent) {
  if (!arrow.to.valid() || arrow.is_lost) return;
  const EventId id =
      add({Event::Kind::receive, arrow.to, 0, arrow.position, one_line("in " + std::string(arrow.label)), sent});
  if (sent.valid()) {
    draft_.sketch.chart.events[sent].partner = id;
  } else {
    draft_.last = id;
    draft_.timed.back().after = std::exchange(draft_.pause, {});
  }
}

void Builder::crossing_messages(const Arrow& arrow) {
  const Arrow back{arrow.to, arrow.from, arrow.label, arrow.position};
  const EventId returned = send(back);
  receive(arrow, send(arrow));
  receive(back, returned);
}

void Builder::add_operand(FrameId frame) {
  Sketch& sketch = draft_.sketch;
  draft_.scope = sketch.frames[frame].operands.emplace_back(sketch.owners.size());
  sketch.owners.push_back(frame);
  ++draft_.stretch;
  draft_.last = {};
}

void Builder::open(Block block, Cursor label, Position position) {
  using Operator = Sketch::Operator;
  if (draft_.blocks.size() == kDeepestNesting) throw InputError(position, "this is nested more than 200 deep");
  draft_.blocks.push_back({block, position});
  if (block == Block::plain) return;
  Sketch::Frame frame{Operator::alt, position, "", draft_.scope};
  if (block == Block::par) frame.op = Operator::par;
  if (block == Block::leave) frame.op = Operator::leave;
  if (block == Block::loop) {
    frame.op = Operator::loop;
    frame.repetition = rounds_in(label);
  }
  draft_.blocks.back().frame = FrameId(draft_.sketch.frames.size());
  draft_.sketch.frames.push_back(std::move(frame));
  draft_.frame_steps.push_back(draft_.step++);
  add_operand(draft_.blocks.back().frame);
}

bool Builder::has_operands() const {
  if (draft_.blocks.empty()) return false;
  const Block block = draft_.blocks.back().block;
  return block == Block::alt || block == Block::critical || block == Block::par;
}

void Builder::next_operand(Position position) {
  if (!has_operands()) throw InputError(position, "no block with alternatives or parallel parts is open here");
  add_operand(draft_.blocks.back().frame);
}

void Builder::close(Position position) {
  if (draft_.blocks.empty()) throw InputError(position, "no block is open here");
  const Open open = draft_.blocks.back();
  draft_.blocks.pop_back();
  if (!open.frame.valid()) return;
  Sketch::Frame& frame = draft_.sketch.frames[open.frame];
  if (open.block == Block::alt && frame.operands.size() == 1) {
    frame.op = Sketch::Operator::opt;
    frame.repetition = {0, 1};
  }
  draft_.scope = frame.scope;
  ++draft_.stretch;
  draft_.last = {};
}

void Builder::obstruct(Position position, std::string cause) {
  if (!draft_.sketch.obstacle) draft_.sketch.obstacle = {position, std::move(cause)};
}

void Builder::end_chart() {
  if (!draft_.blocks.empty()) throw InputError(draft_.blocks.back().position, "this block is never closed");
  Sketch& sketch = draft_.sketch;
  for (std::size_t index = 0; Sketch::Frame & frame : sketch.frames) {
    for (const auto& [name, instance] : parties_) frame.entries.push_back({instance, draft_.frame_steps[index]});
    ++index;
  }
  add_draft(document_, std::move(draft_));
}

Document Builder::finish() && {
  constants_.add_warnings(document_.warnings);
  find_roots(document_);
  return std::move(document_);
}

}  // namespace taut::sequence
