// Places in an input file, and the errors that name them.
#pragma once

#include <compare>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <vector>

#include "base/assert.h"
#include "base/id.h"
#include "base/time.h"

namespace taut::inline base {

// Lines and columns count from 1; a column counts characters, not bytes. Line 0 stands for the whole file.
struct Position {
  std::uint32_t line = 0;
  std::uint32_t column = 0;

  friend auto operator<=>(Position, Position) = default;
};

// Input that Taut refuses.
class InputError : public std::runtime_error {
 public:
  InputError(Position where, const std::string& cause) : std::runtime_error(cause), position(where) {}

  Position position;
};

// Something to be said about a place in the file.
struct Remark {
  Position position;
  std::string text;
  std::string source{};  // the line as it stands in the file, in explanations
};

using WrittenId = Id<struct WrittenTag>;

// A set of times as it stands in the file.
struct Written {
  // `tighten` lists the first three kinds.
  enum class Kind : std::uint8_t { relative, absolute, measurement, timer, alternative, requirement };

  // What a set means where requirements are judged. As drawn, all three are constraints.
  enum class Role : std::uint8_t {
    assumed,  // discards the timings that break it
    stated,   // the length of one step, which the world picks freely
    limit,    // its upper end is one that the stated times must fit into
  };

  Kind kind = Kind::relative;
  Position position;
  // The bytes that spell `given`. There are none for a measurement.
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  TimeSet given;
  std::string name;
  bool in_seconds = false;
  // Of a timer that must be stopped in time: that requirement, which takes the place of the assumption.
  WrittenId requirement{};
  Role role = Role::assumed;
  bool is_default = false;  // stands for many messages
  bool if_reached = false;  // a deadline whose second event need not happen
  bool is_named = false;    // by the user, so the name says nothing of its ends
  bool is_copy = false;     // made by a macro or taken from another file, so `offset` means nothing

  [[nodiscard]] bool is_requirement() const { return kind == Kind::requirement; }
  [[nodiscard]] bool is_listed() const { return kind <= Kind::measurement; }
  [[nodiscard]] bool is_measurement() const { return is_listed() && length == 0; }
};

class Control;

// All written sets of one file, in ticks.
struct Bounds {
  // Throws InputError if a number has too many ticks.
  explicit Bounds(const std::vector<Written>& written, Control* control = nullptr);

  Scale scale;
  std::vector<IntervalSet> sets;
};

}  // namespace taut::inline base
