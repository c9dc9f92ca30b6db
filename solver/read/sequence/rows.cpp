// From the arrows of a row to their events.
#include <fmt/format.h>

#include "read/sequence/builder.h"

namespace taut::read::sequence {

void Builder::in_turn(std::function<void()> action) {
  arrows_.row.empty() ? action() : arrows_.row.back().sequel.push_back(std::move(action));
}

void Builder::end_row() {
  settle_row();
  land_until(arrows_.rows_above++);
}

void Builder::settle_row() {
  if (arrows_.row.empty()) return;
  const std::vector<Drawn> row = std::exchange(arrows_.row, {});
  std::vector<std::vector<Flight>> flights;
  for (const Drawn& drawn : row) flights.push_back(send(drawn.arrow));
  end_pause();
  for (std::size_t index = 0; index < row.size(); ++index) {
    complete(row[index].arrow, flights[index]);
    for (const auto& action : row[index].sequel) action();
  }
}

std::vector<Builder::Flight> Builder::send(const Arrow& arrow) {
  *document_.arrows += 1 + arrow.also_to.size();
  std::vector<Flight> flights;
  const auto launch = [&](msc::InstanceId from, msc::InstanceId to, bool is_lost) -> const Flight& {
    Flight& flight = flights.emplace_back(Flight{from, is_lost ? msc::InstanceId() : to, arrow.label, arrow.position});
    flight.pause = take_pause(from.valid() ? from : to);
    if (from.valid())
      flight.sent = add({msc::Event::Kind::send, from, 0, arrow.position, one_line("out " + std::string(arrow.label))});
    return flight;
  };
  launch(arrow.from, arrow.to, arrow.is_lost);
  for (const msc::InstanceId to : arrow.also_to)
    draft_.timed[launch(arrow.from, to, arrow.is_lost).sent].follows_at_once = true;
  if (!arrow.is_mutual) return flights;
  launch(arrow.to, arrow.from, arrow.is_lost_back);
  for (const msc::InstanceId from : arrow.also_to) launch(from, arrow.from, arrow.is_lost_back);
  return flights;
}

// The defaults are taken only now, since a comment between two arrows of the row may set them.
void Builder::complete(const Arrow& arrow, const std::vector<Flight>& flights) {
  subject_ = {};
  subject_.is_broadcast = !arrow.also_to.empty();
  for (const Flight& flight : flights) {
    if (flight.sent.valid()) {
      Timed& timed = draft_.timed[flight.sent];
      if (!timed.follows_at_once) timed.after = flight.pause.valid() ? flight.pause : default_after_;
      timed.delay = default_delay_;
      if (subject_.first.valid()) {
        subject_.others.push_back(flight.sent);
      } else {
        subject_.first = flight.sent;
      }
    }
    if (!flight.to.valid()) continue;
    if (arrow.rows_skipped > 0) {
      arrows_.under_way.emplace(arrows_.rows_above + arrow.rows_skipped, flight);
    } else if (const msc::EventId received = receive(flight); !flight.sent.valid() && flights.size() == 1) {
      subject_.first = received;
    }
  }
  draft_.last = subject_.first;
}

msc::EventId Builder::receive(const Flight& flight) {
  const msc::EventId id = add({msc::Event::Kind::receive, flight.to, 0, flight.position,
                               one_line("in " + std::string(flight.label)), flight.sent});
  if (flight.sent.valid()) {
    draft_.sketch.chart.events[flight.sent].partner = id;
  } else {
    draft_.timed[id].after = flight.pause;
  }
  return id;
}

void Builder::land_until(std::size_t row) {
  auto& under_way = arrows_.under_way;
  for (; !under_way.empty() && under_way.begin()->first <= row; under_way.erase(under_way.begin()))
    receive(under_way.begin()->second);
}

void Builder::anchor(text::Cursor name, Anchor place) {
  in_turn([this, name, place] {
    if (!draft_.last.valid()) return;  // a hidden arrow; a span that names it is refused
    label_last(name.text(), name.position());
    if (place != Anchor::whole) arrows_.anchors.emplace(name.text(), place);
    if (subject_.is_broadcast) arrows_.broadcast_labels.insert(name.text());
  });
}

void Builder::mark_duration(text::Cursor from, text::Cursor to, text::Cursor text) {
  in_turn([this, from, to, text] { duration(from, to, text); });
}

// A span may stand above its labels, so what these name is known only at the end.
void Builder::aim_spans() {
  for (Span& span : draft_.spans) {
    for (End* end : {&span.from, &span.to}) {
      if (const auto anchor = arrows_.anchors.find(end->label); anchor != arrows_.anchors.end())
        end->is_receipt = anchor->second == Anchor::receipt;
      if (end->is_receipt && arrows_.broadcast_labels.contains(end->label)) {
        throw InputError(end->position,
                         fmt::format("{} has several receivers; draw an arrow for each, and label one", end->label));
      }
    }
  }
}

}  // namespace taut::read::sequence
