// Builds charts from diagrams that list their messages from top to bottom, with blocks around all participants.
#pragma once

#include <map>
#include <utility>

#include "formats/constants.h"
#include "formats/cursor.h"
#include "formats/sequence/draft.h"

namespace taut::sequence {

class Builder {
 public:
  using Block = sequence::Block;
  // An end that lies outside the diagram is not valid.
  struct Arrow {
    InstanceId from;
    InstanceId to;
    std::string_view label;
    Position position;
    bool is_lost = false;
  };

  Builder(std::string_view file, const Defines& defines) : file_(file), constants_(defines) {}

  void begin_chart(Position position);
  void end_chart();
  Document finish() &&;

  [[nodiscard]] InstanceId find(std::string_view name) const;
  // Declares it if it is new.
  InstanceId party(std::string_view name, Position position, std::string_view shown = {});

  // A message that arrives later is sent by `send`, and its result is passed to `receive`.
  EventId send(const Arrow& arrow);
  void receive(const Arrow& arrow, EventId sent);
  void message(const Arrow& arrow) { receive(arrow, send(arrow)); }
  void crossing_messages(const Arrow& arrow);

  void open(Block block, Cursor label, Position position);
  void next_operand(Position position);
  void close(Position position);
  [[nodiscard]] bool has_operands() const;

  void warn(Position position, std::string text) { document_.warnings.push_back({position, std::move(text)}); }
  void obstruct(Position position, std::string cause);

  // comments.cpp and notes.cpp
  void comment(Cursor text);
  void note(InstanceId instance, Cursor text);

  // annotations.cpp
  void pause(Cursor text);
  void label_last(std::string_view name, Position position);
  void duration(Cursor from, Cursor to, Cursor text);

 private:
  EventId add(Event event);
  void add_operand(FrameId frame);
  WrittenId keep(Written written, std::string name);

  // annotations.cpp
  void read_annotation(Scanner& scanner);
  void read_about_last(Scanner& scanner);
  void read_timer(Scanner& scanner, Event::Kind kind, Position position);
  void read_span(Scanner& scanner);
  Written read_relative(Scanner& scanner);
  std::optional<Written> read_mark(Cursor text, std::string_view ending);
  Repetition rounds_in(Cursor label);
  void add_timer_event(Event::Kind kind, InstanceId instance, std::string_view name, Position position,
                       std::optional<Written> duration);

  std::string_view file_;
  Constants constants_;
  Document document_;
  Draft draft_;
  std::map<std::string_view, InstanceId> parties_;
  std::map<std::string, std::string_view> spellings_;
  std::map<std::pair<std::uint32_t, std::string_view>, TimerId> timers_;
  WrittenId default_after_;
  WrittenId default_delay_;
};

}  // namespace taut::sequence
