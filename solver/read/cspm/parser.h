// The two passes over a script: parsing it, and resolving its names.
#pragma once

#include <map>

#include "csp/script.h"
#include "text/expression_parser.h"

namespace taut::read::cspm {

using Kind = csp::Expr::Kind;
using csp::ExprId;

// A `let` has its body as its part, and the number of its scope. Scope 0 is the file's.
using Scopes = std::vector<std::map<std::string_view, csp::Expr>>;

class Parser final : text::ExpressionParser<ExprId, Kind> {
 public:
  Parser(text::Scanner& scanner, csp::Script& script, Scopes& scopes);

  void read_script();

 private:
  using Parts = std::vector<ExprId>;

  // From the loosest to the tightest.
  enum Strength : std::uint8_t {
    kHiding,
    kInterleaving,
    kParallel,
    kInternal,
    kExternal,
    kInterrupt,
    kTimeout,
    kSequence,
    kPrefix,
    kDot,
    kOr,
    kAnd,
    kNot,
    kComparison,
    kSum,
    kProduct,
    kJoin,
    kJoined,
    kCall,
  };

  ExprId make(Kind kind, Position position, Parts parts = {}, std::int64_t number = 0) {
    return script_.add({kind, position, std::move(parts), number});
  }
  [[nodiscard]] Position place_of(ExprId id) const { return script_[id].position; }

  // declarations.cpp
  void declare(std::size_t scope, const text::Token& name, Kind kind, std::size_t number);
  void define(std::size_t scope, const text::Token& name, std::optional<std::size_t> parameters, ExprId clause);
  void read_definition(std::size_t scope);
  void read_functions();
  void read_channels();
  void read_datatype();
  Parts read_fields();
  ExprId as_type(ExprId id);
  void read_assertion();
  void read_property(csp::Assertion& assertion);

  // operators.cpp
  static std::span<const text::Operator<Kind>> operators();
  [[nodiscard]] bool admits(const text::Operator<Kind>& next, unsigned weakest) const override;
  ExprId read_prefixed(const Use& use) override;
  ExprId read_infix(const Use& use, ExprId left) override;
  ExprId read_parallel(const Use& use, ExprId left);
  ExprId read_event_prefix(const Use& use, ExprId first);
  ExprId read_renaming(Position position, ExprId process);
  ExprId read_enclosed();
  ExprId read_dotted() { return read_expression(kDot); }
  ExprId read_plain();

  // operands.cpp
  ExprId read_operand() override;
  std::optional<ExprId> read_binding_form();
  std::optional<ExprId> read_replicated();
  ExprId read_collection(Position position, std::string_view closing, bool is_set);
  Parts read_list(std::string_view closing);
  Parts read_statements();

  csp::Script& script_;
  Scopes& scopes_;
  bool is_in_sequence_ = false;  // where `>` closes it
};

void resolve_names(csp::Script& script, const Scopes& scopes, text::Input file);

}  // namespace taut::read::cspm
