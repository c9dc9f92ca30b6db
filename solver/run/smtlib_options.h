// The options of an SMT-LIB dialogue.
#pragma once

#include "read/smtlib/assertions.h"

namespace taut::run {

class SmtlibOptions {
 public:
  // It holds the options that change what is kept of the commands.
  explicit SmtlibOptions(read::smtlib::AssertionStack& stack) : stack_(stack) {}

  // False if the option is not supported. Throws InputError.
  bool set(const read::smtlib::Expression::Item& key, const read::smtlib::Expression::Item& value);
  // The response to `get-option`. Throws InputError.
  [[nodiscard]] std::string get(const read::smtlib::Expression::Item& key) const;
  void reset() { switched_on_.clear(); }

  // Of an option that is true or false, such as ":print-success".
  [[nodiscard]] bool is_on(std::string_view key) const;
  // Throws InputError unless the option that this command needs is on.
  void require(std::string_view key, const read::smtlib::Expression::Item& command) const;

 private:
  read::smtlib::AssertionStack& stack_;
  std::vector<std::string> switched_on_;
};

}  // namespace taut::run
