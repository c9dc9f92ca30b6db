// A proof's text, line by line and word by word.
#pragma once

#include <istream>
#include <optional>
#include <stdexcept>
#include <string>

#include "base/control.h"
#include "verify/integer.h"

namespace taut::verify {

// The proof does not prove what it claims.
class Rejection : public std::runtime_error {
 public:
  Rejection(std::uint64_t where, const std::string& cause) : std::runtime_error(cause), line(where) {}

  std::uint64_t line;
};

// Every member throws Rejection for what it cannot read.
class Lines {
 public:
  Lines(std::istream& input, const Control& control) : input_(input), control_(control) {}

  // Goes on to the next line that is not blank, and returns its first word. That is empty at the end of the text.
  std::string next();
  // Makes `next` give the same line again.
  void again() { is_held_ = true; }

  std::string_view word();
  std::string_view rest();
  bool at_end() { return peek() == '\0'; }
  bool accept(char sign) { return peek() == sign && (++at_, true); }
  // Whether a list goes on, which this sign or the end of the line ends.
  bool goes_on_before(char sign) { return !accept(sign) && !at_end(); }

  Integer integer();
  // Nothing for `*`.
  std::optional<Integer> end() { return accept('*') ? std::nullopt : std::optional(integer()); }
  std::int64_t number(std::int64_t least, std::int64_t most, const char* what);

  void require(bool holds, const char* otherwise) const {
    if (!holds) reject(otherwise);
  }
  [[noreturn]] void reject(const std::string& cause) const { throw Rejection(number_, cause); }

 private:
  char peek() {
    while (line_[at_] == ' ' || line_[at_] == '\t' || line_[at_] == '\r') ++at_;
    return line_[at_];
  }

  std::istream& input_;
  const Control& control_;
  std::string line_;
  std::size_t at_ = 0;
  std::uint64_t number_ = 0;
  bool is_held_ = false;
};

}  // namespace taut::verify
