// What changed between two answers about one problem.
//
// Lines move from one revision to the next, so nothing is matched by its position: requirements, assertions and
// constraints go by their names, and warnings by their text. What an answer does not cover, because the file was
// refused or the question was not asked or not decided, is never taken for added or removed.
#pragma once

#include <array>

#include "write/report.h"

namespace taut::batch {

struct ChangeKind {
  std::string_view name;  // in JSON
  std::string_view heading;
};

// In the order in which they are shown.
inline constexpr auto kChangeKinds = std::to_array<ChangeKind>({
    {"verdict", "Changed verdicts"},
    {"requirement-removed", "Removed requirements"},
    {"requirement", "Changed requirements"},
    {"margin", "Changed margins"},
    {"requirement-added", "Added requirements"},
    {"warning", "New warnings"},
    {"warning-gone", "Warnings that are gone"},
    {"values", "Changed values"},
    {"options", "Changed options"},
    {"added", "New problems"},
    {"removed", "Vanished problems"},
    {"time", "Changed times"},
});

struct Change {
  std::string_view kind;
  std::string text;
  bool is_worse = false;
  std::string name{};   // of the requirement, assertion, constraint or property
  Position position{};  // in the newer file
  // The verdict, state, margin or set, spelled as in JSON. Empty where there is none.
  std::string before{};
  std::string after{};
};

struct ChangedProblem {
  std::string name;
  std::vector<Change> changes;
};

std::vector<Change> changes_between(const write::Report& before, const write::Report& now);
// Of a problem that only one side has: its requirements, and the warnings of a new one.
std::vector<Change> changes_of_new(const write::Report& now);
std::vector<Change> changes_of_vanished(const write::Report& before);

// As the member `changes`.
void write_changes(write::JsonWriter& json, const std::vector<Change>& changes);

}  // namespace taut::batch
