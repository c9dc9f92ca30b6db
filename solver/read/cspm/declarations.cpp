// The top level of a script: channels, types, definitions and assertions.
#include <fmt/format.h>

#include "read/cspm.h"
#include "read/cspm/parser.h"
#include "read/temporal.h"

namespace taut::read {
namespace cspm {
namespace {

// `{-1}` is a set, and in `<a>==b` the `>` closes a sequence.
constexpr text::Language kCspm{
    .comments = {.to_line_end = {"--"}, .opening = "{-", .closing = "-}", .nests = true, .not_before = "0123456789"},
    .folds_case = false,
    .has_numbers = true,
    .in_words = "'",
    .symbols = "[FD= [T= [F= |~| ||| <-> [| |] {| |} [[ [] [> :[ /\\ \\/ || -> <- >< == != <= >= |= .. && =>",
    .apart = ">==",
    .ending = "the end of the text"};

// What `transparent` or `external` makes of a name. A compression changes how a process is stored, and not what it
// does.
csp::Builtin function_named(std::string_view name) {
  constexpr auto kCompressions =
      std::to_array<std::string_view>({"dbisim", "diamond", "explicate", "lazyenumerate", "lazynorm", "model_compress",
                                       "normal", "normalise", "normalize", "sbisim", "tau_loop_factor", "wbisim"});
  if (name == "chase" || name == "chase_nocache") return csp::Builtin::chase;
  return std::ranges::count(kCompressions, name) > 0 ? csp::Builtin::identity : csp::Builtin::foreign;
}

}  // namespace

Parser::Parser(text::Scanner& scanner, csp::Script& script, Scopes& scopes)
    : ExpressionParser(scanner, operators()), script_(script), scopes_(scopes) {}

void Parser::read_script() {
  if (scanner_.at_end()) throw InputError({1, 1}, "the file has no declaration");
  while (!scanner_.at_end()) {
    if (scanner_.accept("channel")) {
      read_channels();
    } else if (scanner_.accept("datatype")) {
      read_datatype();
    } else if (scanner_.accept("nametype")) {
      const text::Token name = scanner_.name("a name");
      scanner_.expect("=");
      define(0, name, {}, make(Kind::clause, name.position, {as_type(read_dotted())}));
    } else if (scanner_.accept("transparent") || scanner_.accept("external")) {
      read_functions();
    } else if (scanner_.sees("assert")) {
      read_assertion();
    } else if (scanner_.sees("include") || scanner_.sees("module") || scanner_.sees("subtype") ||
               scanner_.sees("print")) {
      scanner_.fail(fmt::format("`{}` is not supported", scanner_.peek_token()));
    } else {
      read_definition(0);
    }
  }
}

void Parser::declare(std::size_t scope, const text::Token& name, Kind kind, std::size_t number) {
  if (!scopes_[scope]
           .try_emplace(name.text, csp::Expr{.kind = kind, .number = static_cast<std::int64_t>(number)})
           .second)
    throw InputError(name.position, fmt::format("{} is declared twice", name.text));
}

void Parser::define(std::size_t scope, const text::Token& name, std::optional<std::size_t> parameters, ExprId clause) {
  const auto known = scopes_[scope].find(name.text);
  if (parameters && known != scopes_[scope].end() && known->second.kind == Kind::definition &&
      script_.definitions[known->second.number].parameters == parameters)
    return script_.definitions[known->second.number].clauses.push_back(clause);
  declare(scope, name, Kind::definition, script_.definitions.size());
  script_.definitions.push_back({name.text, name.position, parameters, scope != 0, {clause}});
}

void Parser::read_definition(std::size_t scope) {
  const text::Token name = scanner_.name("a declaration");
  const bool has_parameters = scanner_.accept("(");
  Parts parts = has_parameters ? read_list(")") : Parts();
  const std::optional<std::size_t> count = has_parameters ? std::optional(parts.size()) : std::nullopt;
  scanner_.expect("=");
  parts.push_back(read_enclosed());
  define(scope, name, count, make(Kind::clause, name.position, std::move(parts)));
}

void Parser::read_functions() {
  for (bool more = true; more; more = scanner_.accept(",")) {
    const text::Token name = scanner_.name("a name");
    const csp::Builtin function = function_named(name.text);
    declare(0, name, Kind::builtin, static_cast<std::size_t>(function));
    script_.has_compression = script_.has_compression || function == csp::Builtin::identity;
  }
}

// In a type, dots and tuples of sets are sets of dotted values and of tuples.
ExprId Parser::as_type(ExprId id) {
  const csp::Expr expr = script_[id];
  if (expr.kind != Kind::dot && expr.kind != Kind::tuple) return id;
  Parts parts;
  for (const ExprId part : expr.parts) parts.push_back(as_type(part));
  return make(Kind::product, expr.position, std::move(parts), static_cast<std::int64_t>(expr.kind));
}

Parser::Parts Parser::read_fields() {
  Parts fields;
  for (bool more = true; more; more = scanner_.accept(".")) fields.push_back(as_type(read_expression(kCall)));
  return fields;
}

void Parser::read_channels() {
  const std::size_t first = script_.atoms.size();
  for (bool more = true; more; more = scanner_.accept(",")) {
    const text::Token name = scanner_.name("the name of a channel");
    declare(0, name, Kind::atom, script_.atoms.size());
    script_.atoms.push_back({name.text, name.position, true});
  }
  const Parts fields = scanner_.accept(":") ? read_fields() : Parts();
  for (std::size_t index = first; index < script_.atoms.size(); ++index) script_.atoms[index].fields = fields;
}

void Parser::read_datatype() {
  const text::Token type = scanner_.name("the name of the datatype");
  scanner_.expect("=");
  Parts constructors;
  for (bool more = true; more; more = scanner_.accept("|")) {
    const text::Token name = scanner_.name("the name of a constructor");
    const Parts fields = scanner_.accept(".") ? read_fields() : Parts();
    declare(0, name, Kind::atom, script_.atoms.size());
    constructors.push_back(make(Kind::atom, name.position, {}, std::ssize(script_.atoms)));
    script_.atoms.push_back({name.text, name.position, false, fields});
  }
  const ExprId values =
      make(Kind::completions, type.position, {make(Kind::list, type.position, std::move(constructors))});
  define(0, type, {}, make(Kind::clause, type.position, {values}));
}

void Parser::read_property(csp::Assertion& assertion) {
  using Question = csp::Assertion::Kind;
  if (scanner_.accept("deterministic")) {
    assertion.kind = Question::deterministic;
  } else {
    if (!scanner_.sees("deadlock") && !scanner_.sees("divergence") && !scanner_.sees("livelock"))
      scanner_.fail_expecting("`deadlock free`, `divergence free`, `livelock free` or `deterministic`");
    assertion.kind = scanner_.take().text == "deadlock" ? Question::deadlock_free : Question::divergence_free;
    scanner_.accept("-");
    scanner_.expect("free");
  }
  if (scanner_.accept("[")) {
    if (assertion.kind != Question::divergence_free && scanner_.accept("F")) {
      assertion.semantics = csp::Semantics::failures;
    } else {
      scanner_.expect("FD");
    }
    scanner_.expect("]");
  }
  scanner_.expect("]");
}

void Parser::read_assertion() {
  csp::Assertion assertion{.position = scanner_.take().position};
  text::Scanner again = scanner_;
  Parts instances;
  if (scanner_.accept("forall")) {
    instances = read_statements();
    scanner_.expect("@");
  }
  assertion.is_negated = scanner_.accept("not");
  Parts subjects{read_enclosed()};
  const auto keep = [&](ExprId id) {
    subjects.push_back(id);
    return static_cast<std::uint32_t>(subjects.size() - 1);
  };
  if (scanner_.accept(":[")) {
    read_property(assertion);
  } else if (scanner_.accept("|=")) {
    assertion.kind = csp::Assertion::Kind::formula;
    const std::uint32_t one = keep(make(Kind::integer, assertion.position, {}, 1));
    assertion.formula =
        read_temporal(scanner_, {[&] { return keep(read_plain()); }, [&] { return keep(read_plain()); }, one});
  } else {
    if (!scanner_.sees("[T=") && !scanner_.sees("[F=") && !scanner_.sees("[FD="))
      scanner_.fail_expecting("`[T=`, `[F=`, `[FD=`, `:[` or `|=`");
    if (!scanner_.sees("[FD="))
      assertion.semantics = scanner_.sees("[T=") ? csp::Semantics::traces : csp::Semantics::failures;
    scanner_.take();
    subjects.insert(subjects.begin(), read_enclosed());
  }
  instances.push_back(make(Kind::list, assertion.position, std::move(subjects)));
  assertion.instances = make(Kind::sequence_builder, assertion.position, std::move(instances));
  while (again.offset() < scanner_.offset()) {
    if (!assertion.text.empty() && !again.skipped().empty()) assertion.text += ' ';
    assertion.text += again.take().text;
  }
  script_.assertions.push_back(std::move(assertion));
}

}  // namespace cspm

csp::Script read_cspm(text::Input input) {
  csp::Script script;
  cspm::Scopes scopes(1);
  text::Scanner scanner(input, cspm::kCspm);
  cspm::Parser(scanner, script, scopes).read_script();
  cspm::resolve_names(script, scopes, input);
  return script;
}

}  // namespace taut::read
