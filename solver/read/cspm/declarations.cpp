#include <fmt/format.h>

#include "read/cspm.h"
#include "read/cspm/parser.h"
#include "read/temporal.h"

namespace taut::read {
namespace cspm {
namespace {

// `{-1}` is a set.
bool opens_comment(std::string_view text) { return text.starts_with("{-") && text.find_first_of("0123456789") != 2; }

void skip_comments(text::Cursor& text) {
  for (text.take(0);;) {
    if (text.accept("--")) {
      text.take_until("\r\n");
    } else if (opens_comment(text.text().substr(0, 3))) {
      const text::Cursor opened = text;
      text.take(2);
      for (std::size_t depth = 1; depth > 0;) {
        text.take_until("{-");
        if (text.empty()) opened.fail("this comment is never closed");
        if (text.accept("-}")) {
          --depth;
        } else if (text.accept("{-")) {
          ++depth;
        } else {
          text.take(1);
        }
      }
    } else if (!text.accept("\n") && !text.accept("\r")) {
      return;
    }
  }
}

constexpr text::Tokens::Language kCspm{
    "[FD= [T= [F= |~| ||| <-> [| |] {| |} [[ [] [> :[ /\\ \\/ || -> <- >< == != <= >= |= .. && =>", "'", false,
    skip_comments};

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

Parser::Parser(std::string_view text, csp::Script& script, Scopes& scopes)
    : script_(script), scopes_(scopes), tokens_(text, kCspm) {}

void Parser::read_script() {
  if (tokens_.at_end()) throw InputError({1, 1}, "the file has no declaration");
  while (!tokens_.at_end()) {
    if (tokens_.accept("channel")) {
      read_channels();
    } else if (tokens_.accept("datatype")) {
      read_datatype();
    } else if (tokens_.accept("nametype")) {
      const text::Token name = tokens_.name("a name");
      tokens_.expect("=");
      define(0, name, {}, make(Kind::clause, name.position, {as_type(read_dotted())}));
    } else if (tokens_.accept("transparent") || tokens_.accept("external")) {
      read_functions();
    } else if (tokens_.sees("assert")) {
      read_assertion();
    } else if (tokens_.sees("include") || tokens_.sees("module") || tokens_.sees("subtype") || tokens_.sees("print")) {
      tokens_.fail(fmt::format("`{}` is not supported", tokens_.peek().text));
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
  const text::Token name = tokens_.name("a declaration");
  const bool has_parameters = tokens_.accept("(");
  Parts parts = has_parameters ? read_list(")") : Parts();
  const std::optional<std::size_t> count = has_parameters ? std::optional(parts.size()) : std::nullopt;
  tokens_.expect("=");
  parts.push_back(read_expression());
  define(scope, name, count, make(Kind::clause, name.position, std::move(parts)));
}

void Parser::read_functions() {
  for (bool more = true; more; more = tokens_.accept(",")) {
    const text::Token name = tokens_.name("a name");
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
  for (bool more = true; more; more = tokens_.accept(".")) fields.push_back(as_type(read_postfix()));
  return fields;
}

void Parser::read_channels() {
  const std::size_t first = script_.atoms.size();
  for (bool more = true; more; more = tokens_.accept(",")) {
    const text::Token name = tokens_.name("the name of a channel");
    declare(0, name, Kind::atom, script_.atoms.size());
    script_.atoms.push_back({name.text, name.position, true});
  }
  const Parts fields = tokens_.accept(":") ? read_fields() : Parts();
  for (std::size_t index = first; index < script_.atoms.size(); ++index) script_.atoms[index].fields = fields;
}

void Parser::read_datatype() {
  const text::Token type = tokens_.name("the name of the datatype");
  tokens_.expect("=");
  Parts constructors;
  for (bool more = true; more; more = tokens_.accept("|")) {
    const text::Token name = tokens_.name("the name of a constructor");
    const Parts fields = tokens_.accept(".") ? read_fields() : Parts();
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
  if (tokens_.accept("deterministic")) {
    assertion.kind = Question::deterministic;
  } else {
    if (!tokens_.sees("deadlock") && !tokens_.sees("divergence") && !tokens_.sees("livelock"))
      tokens_.fail_expecting("`deadlock free`, `divergence free`, `livelock free` or `deterministic`");
    assertion.kind = tokens_.take().text == "deadlock" ? Question::deadlock_free : Question::divergence_free;
    tokens_.accept("-");
    tokens_.expect("free");
  }
  if (tokens_.accept("[")) {
    if (assertion.kind != Question::divergence_free && tokens_.accept("F")) {
      assertion.semantics = csp::Semantics::failures;
    } else {
      tokens_.expect("FD");
    }
    tokens_.expect("]");
  }
  tokens_.expect("]");
}

void Parser::read_assertion() {
  csp::Assertion assertion{.position = tokens_.take().position};
  const std::size_t start = tokens_.mark();
  Parts instances;
  if (tokens_.accept("forall")) {
    instances = read_statements();
    tokens_.expect("@");
  }
  assertion.is_negated = tokens_.accept("not");
  Parts subjects{read_expression()};
  const auto keep = [&](ExprId id) {
    subjects.push_back(id);
    return static_cast<std::uint32_t>(subjects.size() - 1);
  };
  if (tokens_.accept(":[")) {
    read_property(assertion);
  } else if (tokens_.accept("|=")) {
    assertion.kind = csp::Assertion::Kind::formula;
    const std::uint32_t one = keep(make(Kind::integer, assertion.position, {}, 1));
    assertion.formula =
        read_temporal(tokens_, {[&] { return keep(read_dotted(true)); }, [&] { return keep(read_dotted(true)); }, one});
  } else {
    if (!tokens_.sees("[T=") && !tokens_.sees("[F=") && !tokens_.sees("[FD="))
      tokens_.fail_expecting("`[T=`, `[F=`, `[FD=`, `:[` or `|=`");
    if (!tokens_.sees("[FD="))
      assertion.semantics = tokens_.sees("[T=") ? csp::Semantics::traces : csp::Semantics::failures;
    tokens_.take();
    subjects.insert(subjects.begin(), read_expression());
  }
  instances.push_back(make(Kind::list, assertion.position, std::move(subjects)));
  assertion.instances = make(Kind::sequence_builder, assertion.position, std::move(instances));
  const std::size_t end = tokens_.mark();
  for (tokens_.go_to(start); tokens_.mark() < end;) {
    const bool is_apart = tokens_.mark() > start && tokens_.previous().text.end() != tokens_.peek().text.begin();
    assertion.text.append(is_apart ? " " : "").append(tokens_.take().text);
  }
  script_.assertions.push_back(std::move(assertion));
}

}  // namespace cspm

csp::Script read_cspm(std::string_view text) {
  csp::Script script;
  cspm::Scopes scopes(1);
  cspm::Parser(text, script, scopes).read_script();
  cspm::resolve_names(script, scopes);
  return script;
}

}  // namespace taut::read
