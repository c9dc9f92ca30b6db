// Builds charts from diagrams that list their messages from top to bottom, with blocks around all participants.
//
// A reader only says what is drawn. The arrows of one row are all sent before any is received, so a row is held back
// until its end, and with it the comments and notes that follow its arrows.
#pragma once

#include <functional>
#include <map>
#include <set>
#include <utility>

#include "formats/constants.h"
#include "formats/cursor.h"
#include "formats/sequence/draft.h"

namespace taut::sequence {

// The length of the line break with which a label begins, in the spelling of any of the formats, or 0.
std::size_t line_break_at(std::string_view label);
std::string one_line(std::string_view label);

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
    bool is_mutual = false;  // a second message goes back, and crosses the first
    bool is_lost_back = false;
    std::vector<InstanceId> also_to{};
    std::size_t rows_skipped = 0;
  };
  enum class Anchor : std::uint8_t { whole, sending, receipt };

  Builder(std::string_view file, const Defines& defines);

  void begin_chart(Position position) { draft_.position = position; }
  void end_chart();
  // The finished charts as they are drawn, before their frames become graphs.
  [[nodiscard]] const std::vector<Draft>& drafts() const { return drafts_; }
  [[nodiscard]] const Declarations& declarations() const { return document_.declarations; }
  Document finish() &&;

  [[nodiscard]] InstanceId find(std::string_view name) const;
  // Declares it if it is new.
  InstanceId party(std::string_view name, Position position, std::string_view shown = {});

  void open(Block block, Cursor label, Position position);
  void next_operand(Position position);
  void close(Position position);
  [[nodiscard]] bool has_operands() const;

  void warn(Position position, std::string text) { document_.warnings.push_back({position, std::move(text)}); }
  void obstruct(Position position, std::string cause);

  // rows.cpp
  void add_to_row(Arrow arrow) { arrows_.row.push_back({std::move(arrow)}); }
  void end_row();
  // A label on the newest arrow, or on one of its ends.
  void anchor(Cursor name, Anchor place);
  void mark_duration(Cursor from, Cursor to, Cursor text);

  // pauses.cpp
  void mark_pause(Cursor text);

  // comments.cpp
  // Without its signs. It may have several lines.
  void comment(Cursor text);
  // Refuses timing in what is no comment, with this advice.
  void expect_no_timing(Cursor text, std::string_view advice) const;
  // A divider or the like. An `after` below it might mean the message above or the one below.
  void caption();
  // What follows is not about the message above.
  void forget_last();

  // notes.cpp. The instance is not valid unless the note stands on exactly one.
  void note(InstanceId instance, std::vector<Cursor> lines);

 private:
  struct Flight {
    InstanceId from;
    InstanceId to;  // not valid if it is lost
    std::string_view label;
    Position position;
    WrittenId pause{};
    EventId sent{};
  };
  struct Drawn {
    Arrow arrow;
    std::vector<std::function<void()>> sequel{};
  };
  struct Arrows {
    std::vector<Drawn> row;
    std::size_t rows_above = 0;
    std::multimap<std::size_t, Flight> under_way;  // by the row at whose end they arrive
    std::map<std::string_view, Anchor> anchors;
    std::set<std::string_view> broadcast_labels;
  };
  struct Pauses {
    WrittenId newest;
    std::set<std::uint32_t> served;  // the participants that have waited for `draft_.pause`
    std::vector<WrittenId> above_frames;
    std::vector<Remark> lost;
  };
  // What is known about `draft_.last`. Each event in it counts only while it is that one.
  struct Subject {
    EventId first;
    std::vector<EventId> others;  // the further sends of the arrow that begins with `first`
    bool is_broadcast = false;
    EventId above_caption;
    EventId given_delay;
    EventId given_after;
  };

  EventId add(Event event);
  void add_operand(FrameId frame);
  WrittenId keep(Written written, std::string name);
  void tell_parties_apart();

  // rows.cpp
  void in_turn(std::function<void()> action);
  void settle_row();
  std::vector<Flight> send(const Arrow& arrow);
  void complete(const Arrow& arrow, const std::vector<Flight>& flights);
  EventId receive(const Flight& flight);
  void land_until(std::size_t row);
  void aim_spans();

  // pauses.cpp
  WrittenId take_pause(InstanceId instance);
  void end_pause();
  void drop_pause(std::string_view cause);
  void carry_pause_into_frame();
  void carry_pause_into_operand();
  void end_pauses_of_frame(bool is_passed_once);
  void report_lost_pauses();

  // comments.cpp and notes.cpp
  void read_comment(Cursor text);
  void read_statement(Scanner& scanner);
  void expect_room_for_after(const Scanner& scanner) const;
  void read_note(InstanceId instance, const std::vector<Cursor>& lines);

  // annotations.cpp
  void pause(Cursor text);
  void label_last(std::string_view name, Position position);
  void duration(Cursor from, Cursor to, Cursor text);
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
  bool mentions_taut_;
  Constants constants_;
  Document document_;
  std::vector<Draft> drafts_;
  Draft draft_;
  Arrows arrows_;
  Pauses pauses_;
  Subject subject_;
  std::map<std::string_view, InstanceId> parties_;
  std::map<std::string, std::string_view> spellings_;
  std::map<std::pair<std::uint32_t, std::string_view>, TimerId> timers_;
  WrittenId default_after_;
  WrittenId default_delay_;
};

}  // namespace taut::sequence
