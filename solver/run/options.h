// Every option of every command, listed once. The command line, manifests, the key of a batch's problem, `options` in
// JSON, completion and the man page are all made from this table.
#pragma once

#include <span>

#include "run/kinds.h"
#include "run/request.h"

namespace taut::run {

struct Option {
  enum class Effect : std::uint8_t {
    property,  // names one, in place of those of any earlier source of options
    answer,    // can change the answer in another way
    problem,   // belongs to one problem of a suite all the same, as a limit does
    other,
  };
  struct Range {
    std::uint64_t least;
    std::uint64_t most;
  };
  struct Value {
    std::string_view text;
    std::uint64_t number;  // if the option has a range
  };

  std::string_view name;
  std::string_view value{};  // a word for it; empty for a flag
  std::optional<Range> range{};
  std::string_view usual{};  // the default, in words
  std::string_view help;
  Actions commands;
  Kinds kinds = "*";
  Effect effect = Effect::other;
  bool is_required = false;
  std::vector<std::string> (*choices)() = nullptr;  // for completion
  // Null if it is no part of a request, and its command looks it up. Throws InputError.
  void (*apply)(Request& request, Value value) = nullptr;
  // Of an option that can change the answer: each value that it has in the request, apart from the default.
  std::vector<std::string> (*values_in)(const Request& request) = nullptr;

  [[nodiscard]] bool is_in_manifests() const { return effect != Effect::other && commands.has("batch"); }
  // Throws InputError if the text is out of range.
  [[nodiscard]] Value read(std::string_view text) const;
  // The help, with the kinds of file, the range and the default.
  [[nodiscard]] std::string description() const;
};

std::span<const Option> options();
// Null if the command has no such option.
const Option* find_option(Action command, std::string_view name);

// An option as it was typed. On the command line it has no position.
struct GivenOption {
  std::string name;
  std::string value{};
  Position position{};
};
using GivenOptions = std::vector<GivenOption>;

// Those that belong to a request. Throws InputError.
void apply_options(Action command, const GivenOptions& given, Request& request);
// What is wrong with the first of them that applies to none of these kinds of file.
std::optional<Remark> idle_option(Action command, const GivenOptions& given, Kinds kinds);

// All that can change an answer, spelled one way, with a space before each option. Journals are keyed by this text.
std::string describe_question(const Request& request);

}  // namespace taut::run
