// Named constants, and exact arithmetic over them: `64*T1`, `0.875*(lease - 2)`.
#pragma once

#include <map>

#include "formats/scanner.h"

namespace taut {

// Values that take the place of those in the file, by name.
using Defines = std::map<std::string, std::string>;

class Constants {
 public:
  // Throws InputError if a value is no number.
  explicit Constants(const Defines& defines = {});

  // Of a text that is one expression without names. Throws InputError.
  static Time value_of(std::string_view text);

  // Reads `NAME = EXPRESSION`.
  void declare(Scanner& scanner);
  // A result that has no exact decimal of 18 digits on either side of the point is refused.
  Time read_expression(Scanner& scanner) { return read_sum(scanner, 0); }
  // One for each define that the file has not mentioned.
  void add_warnings(std::vector<Remark>& warnings) const;

 private:
  struct Constant {
    Time value = 0;
    bool is_declared = false;
    bool is_mentioned = false;
  };

  Time read_sum(Scanner& scanner, unsigned depth);
  Time read_product(Scanner& scanner, unsigned depth);
  Time read_factor(Scanner& scanner, unsigned depth);

  std::map<std::string, Constant, std::less<>> constants_;
};

}  // namespace taut
