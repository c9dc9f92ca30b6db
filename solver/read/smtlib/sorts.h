// The sorts of difference logic, and the other names that `define-sort` gives them.
#pragma once

#include <map>
#include <variant>

#include "read/smtlib/expressions.h"

namespace taut::read::smtlib {

enum class Sort : std::uint8_t { boolean, integer, real };

class Sorts {
 public:
  // These two throw InputError.
  void define(const Expression::Item& name, std::span<const Expression::Item* const> parameters,
              const Expression::Item& body);
  [[nodiscard]] Sort read(const Expression::Item& sort) const { return std::get<Sort>(meaning_of(sort, {})); }

  // How many are defined.
  [[nodiscard]] std::size_t size() const { return defined_.size(); }
  // Forgets all but the oldest definitions.
  void keep(std::size_t count);

 private:
  // No sort is built from others, so each comes down to one of the three, or to the parameter in some place.
  using Meaning = std::variant<Sort, std::size_t>;
  using Parameters = std::map<std::string_view, std::size_t>;
  struct Known {
    std::size_t arity;
    Meaning meaning;
  };

  [[nodiscard]] Known look_up(const Expression::Item& sort, const Parameters& parameters) const;
  [[nodiscard]] Meaning meaning_of(const Expression::Item& sort, const Parameters& parameters) const;

  std::map<std::string, Known, std::less<>> known_{
      {"Bool", {0, Sort::boolean}}, {"Int", {0, Sort::integer}}, {"Real", {0, Sort::real}}};
  std::vector<std::string> defined_;  // oldest first
};

}  // namespace taut::read::smtlib
