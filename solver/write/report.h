// All that Taut has to say about one file, and its two spellings.
#pragma once

#include <chrono>
#include <functional>

#include "base/interval_set.h"
#include "base/statistics.h"
#include "write/finding.h"
#include "write/json_writer.h"

namespace taut::write {

struct Report {
  struct Property {
    std::string name;
    Answer answer;
  };
  struct Constraint {
    Position position;
    std::string name;
    std::string given;
    std::string tight;
  };
  struct PairOfPoints {
    std::string from;
    std::string to;
    std::string tight;
  };
  struct Refusal {
    Remark remark;
    std::string excerpt;  // the line, and under it a caret
  };

  std::string file;
  // The overall verdict, with the reason and evidence that belong to no property.
  Answer answer{};
  std::optional<Refusal> refusal{};
  std::vector<Remark> warnings{};
  std::vector<Property> properties{};
  std::optional<std::vector<Constraint>> constraints{};
  std::vector<PairOfPoints> pairs{};
  std::string exported{};  // a script or a picture
  std::map<std::string, std::string> counts{};
  // What a command has to show beyond that, as lines of text and as members of the JSON object.
  std::function<std::string(bool whole)> listing{};
  std::function<void(JsonWriter&)> more_json{};
  bool has_assertions = false;  // then those are its properties
  bool in_seconds = false;
  std::size_t other_diagrams = 0;  // that are no sequence diagrams, and were passed over
  bool has_no_problem = false;     // it is refused only for that
  std::string options{};           // those that can change the answer

  Statistics statistics{};
  unsigned threads = 1;
  std::chrono::nanoseconds elapsed{};
  std::optional<std::chrono::nanoseconds> idle{};
  std::chrono::nanoseconds critical_path{};
};

// One line, with its end.
std::string to_json(const Report& report);

struct TextOptions {
  bool whole = false;  // otherwise long schedules and lists are cut short
  bool statistics = false;
};
// For standard output.
std::string to_text(const Report& report, TextOptions options);
// For standard error: warnings and the refusal, as a compiler would put them.
std::string to_diagnostics(const Report& report);

// On one line, and without the control characters by which a file could steer the terminal.
std::string printable(std::string_view text);
std::string excerpt_at(std::string_view text, Position position);

}  // namespace taut::write
