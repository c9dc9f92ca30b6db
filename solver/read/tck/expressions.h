// The guards and statements of `.tck` attributes.
#pragma once

#include <map>

#include "automata/system.h"
#include "text/cursor.h"

namespace taut::read::tck {

struct Symbol {
  enum class Kind : std::uint8_t { integer, clock, local };

  Kind kind;
  std::uint32_t number;
};
using Symbols = std::map<std::string_view, Symbol>;

class ExpressionReader {
 public:
  ExpressionReader(automata::System& system, const Symbols& globals, text::Cursor text)
      : system_(system), globals_(globals), text_(text) {}

  // Each reads all of the text.
  void read_guard(automata::Guard& guard);
  void read_update(std::vector<automata::Statement>& statements);

 private:
  using Op = automata::Term::Op;
  using TermId = automata::TermId;

  // A term, a clock, their sum, or what a guard demands of clocks.
  struct Operand {
    Position position;
    TermId term{};
    std::optional<automata::ClockName> clock{};
    std::vector<automata::ClockTest> tests{};
  };

  Operand read_conjunction();
  Operand read_atom();
  Operand compare(Operand left, Op op, Operand right);
  std::optional<Op> accept_comparison();
  Operand read_sum();
  Operand read_product();
  Operand read_factor();
  Operand read_name();
  static TermId plain(const Operand& operand);
  TermId make(Op op, TermId a, TermId b, Position position);
  TermId constant(std::int64_t value, Position position);
  void expect(std::string_view token);
  void deepen();

  std::vector<automata::Statement> read_statements();
  automata::Statement read_statement();
  automata::Statement read_local();

  automata::System& system_;
  const Symbols& globals_;
  Symbols locals_;
  text::Cursor text_;
  std::uint32_t local_count_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace taut::read::tck
