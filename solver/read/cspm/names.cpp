// Gives each name its meaning, turns the fields of timed prefixes into windows, and finds the free variables.
#include <fmt/format.h>

#include <set>

#include "read/cspm/parser.h"

namespace taut::read::cspm {
namespace {

using csp::Expr;

// In the order of Builtin.
constexpr auto kBuiltins = std::to_array<std::string_view>(
    {"STOP",   "SKIP", "DIV",   "Events", "Bool", "Int", "CHAOS", "RUN",  "union", "inter",  "diff",   "Union", "Inter",
     "member", "card", "empty", "set",    "Set",  "seq", "head",  "tail", "null",  "length", "concat", "elem"});

class Resolver {
 public:
  Resolver(csp::Script& script, const Scopes& scopes, text::Input file)
      : script_(script), scopes_(scopes), file_(file), bound_(script.exprs.size()) {}

  void run() {
    for (std::size_t id = 0, count = script_.exprs.size(); id < count; ++id) {
      if (script_.exprs[id].kind == Kind::prefix) find_markers(ExprId(id));
    }
    for (std::size_t id = 0, count = script_.exprs.size(); id < count; ++id) {
      if (script_.exprs[id].kind == Kind::prefix) find_window(ExprId(id));
    }
    script_.ages += markers_.size();
    bound_.resize(script_.exprs.size());
    is_resolved_.resize(script_.exprs.size());
    for (std::size_t index = 0; index < kBuiltins.size(); ++index)
      visible_[kBuiltins[index]].push_back({.kind = Kind::builtin, .number = static_cast<std::int64_t>(index)});
    enter(0);
    for (const csp::Atom& atom : script_.atoms) {
      for (const ExprId field : atom.fields) resolve(field);
    }
    for (const csp::Assertion& assertion : script_.assertions) resolve(assertion.instances);
    while (find_free()) continue;
  }

 private:
  Expr& at(ExprId id) { return script_.exprs[id]; }
  // What an output field holds, if the prefix has one at this place.
  const Expr* output(ExprId prefix, std::size_t index) {
    const std::vector<ExprId>& parts = at(prefix).parts;
    return index + 1 < parts.size() && at(parts[index]).kind == Kind::output ? &at(at(parts[index]).parts.front())
                                                                             : nullptr;
  }
  bool has_star_at(ExprId prefix, std::size_t index) {
    return output(prefix, index) != nullptr && output(prefix, index)->kind == Kind::star;
  }

  void find_markers(ExprId prefix) {
    for (std::size_t index = 0; index + 1 < at(prefix).parts.size(); ++index) {
      Expr& field = at(at(prefix).parts[index]);
      if (index > 0 && has_star_at(prefix, index - 1) && output(prefix, index) != nullptr &&
          output(prefix, index)->kind == Kind::name)
        field = {.kind = Kind::capture, .position = field.position, .name = output(prefix, index)->name};
      if (field.kind != Kind::capture) continue;
      field.number = markers_.try_emplace(field.name, script_.ages + markers_.size()).first->second;
      script_.is_timed = true;
    }
  }

  void find_window(ExprId prefix) {
    const ExprId field = at(prefix).parts.front();
    const Expr first = *output(prefix, 0);
    if (first.kind == Kind::window) {
      at(field) = first;
    } else if (has_star_at(prefix, 1)) {
      const ExprId time = at(field).parts.front();
      at(field) = {Kind::window, first.position, {time, time}, csp::kSinceStart};
    } else if (first.kind == Kind::apply && first.parts.size() == 3 && at(first.parts.front()).name == "I" &&
               !scopes_.front().contains("I")) {
      const Expr window = interval(first);
      at(field) = window;
    }
    for (const std::size_t index : {0, 1}) {
      if (has_star_at(prefix, index)) at(at(prefix).parts[index]) = {Kind::star, first.position};
    }
    script_.is_timed = script_.is_timed || at(field).kind != Kind::output;
  }

  // `I(T, v)`, where v is a marker, a marker plus a number, or a number.
  Expr interval(const Expr& call) {
    ExprId start = call.parts[2];
    std::int64_t age = csp::kSinceStart;
    const Expr base = at(start).kind == Kind::add ? at(at(start).parts.front()) : at(start);
    if (base.kind == Kind::name && markers_.contains(base.name)) {
      age = markers_.at(base.name);
      start = at(start).kind == Kind::add ? at(start).parts.back() : script_.add({Kind::integer, base.position});
    }
    return {Kind::window, call.position, {start, script_.add({Kind::add, call.position, {start, call.parts[1]}})}, age};
  }

  void push(std::string_view name, Expr meaning) {
    visible_[name].push_back(std::move(meaning));
    pushed_.push_back(name);
  }

  void enter(std::size_t scope) {
    for (const auto& [name, meaning] : scopes_[scope]) push(name, meaning);
    for (const auto& [name, meaning] : scopes_[scope]) {
      for (const ExprId clause :
           meaning.kind == Kind::definition ? script_.definitions[meaning.number].clauses : std::vector<ExprId>())
        resolve(clause);
    }
  }

  void resolve_pattern(ExprId id, ExprId owner) {
    Expr& expr = at(id);
    if (expr.kind == Kind::name) {
      const std::vector<Expr>& meanings = visible_[expr.name];
      if (!meanings.empty() && meanings.back().kind == Kind::atom) return resolve(id);
      expr.kind = expr.name == "_" ? Kind::wildcard : Kind::binder;
      if (expr.kind == Kind::wildcard) return;
      if (std::ranges::any_of(bound_[owner], [&](auto other) { return script_.variables[other] == expr.name; }) &&
          at(owner).kind == Kind::clause)
        throw InputError(expr.position, fmt::format("{} stands twice in these patterns", expr.name));
      expr.number = bound_[owner].emplace_back(script_.variables.size());
      script_.variables.push_back(expr.name);
      return push(expr.name, {.kind = Kind::variable, .number = expr.number});
    }
    if (expr.kind == Kind::subtract && at(expr.parts[0]).kind == Kind::integer &&
        at(expr.parts[1]).kind == Kind::integer) {
      expr = {Kind::integer, expr.position, {}, at(expr.parts[0]).number - at(expr.parts[1]).number};
    }
    constexpr std::array kPatterns{Kind::integer, Kind::boolean, Kind::tuple, Kind::sequence,
                                   Kind::dot,     Kind::join,    Kind::set};
    if (std::ranges::count(kPatterns, expr.kind) == 0 || (expr.kind == Kind::set && expr.parts.size() > 1))
      throw InputError(expr.position, "this is no pattern");
    for (const ExprId part : expr.parts) resolve_pattern(part, owner);
  }

  void resolve(ExprId id) {
    // The channels of one declaration share their type, and the two ends of a window may share their start.
    if (is_resolved_[id]) return;
    is_resolved_[id] = true;
    file_.check();
    Expr& expr = at(id);
    if (expr.kind == Kind::name) {
      const std::vector<Expr>& meanings = visible_[expr.name];
      if (meanings.empty()) throw InputError(expr.position, fmt::format("{} is not defined", expr.name));
      expr.kind = meanings.back().kind;
      expr.number = meanings.back().number;
      return;
    }
    const std::size_t mark = pushed_.size();
    if (expr.kind == Kind::let) enter(expr.number);
    for (const ExprId part : expr.parts) {
      const Expr& own = at(part);
      if (expr.kind == Kind::clause && part != expr.parts.back()) {
        resolve_pattern(part, id);
      } else if (own.kind == Kind::generator || own.kind == Kind::input) {
        if (own.parts.size() > 1) resolve(own.parts.back());
        resolve_pattern(own.parts.front(), id);
      } else {
        resolve(part);
      }
    }
    for (; pushed_.size() > mark; pushed_.pop_back()) visible_[pushed_.back()].pop_back();
  }

  const std::vector<std::uint32_t>& update_free(ExprId id) {
    file_.check();
    Expr& expr = at(id);
    std::set<std::uint32_t> free;
    if (expr.kind == Kind::variable) free.insert(expr.number);
    if (expr.kind == Kind::definition)
      free.insert(script_.definitions[expr.number].free.begin(), script_.definitions[expr.number].free.end());
    for (const ExprId part : expr.parts) std::ranges::copy(update_free(part), std::inserter(free, free.end()));
    for (const std::uint32_t variable : bound_[id]) free.erase(variable);
    expr.free.assign(free.begin(), free.end());
    return expr.free;
  }

  // Local definitions that call each other need each other's variables. Returns whether that added any.
  bool find_free() {
    bool grows = false;
    for (csp::Definition& definition : script_.definitions) {
      std::set<std::uint32_t> free;
      for (const ExprId clause : definition.clauses)
        std::ranges::copy(update_free(clause), std::inserter(free, free.end()));
      grows = grows || free.size() > definition.free.size();
      definition.free.assign(free.begin(), free.end());
    }
    for (const csp::Atom& atom : script_.atoms) {
      for (const ExprId field : atom.fields) update_free(field);
    }
    for (const csp::Assertion& assertion : script_.assertions) update_free(assertion.instances);
    return grows;
  }

  csp::Script& script_;
  const Scopes& scopes_;
  text::Input file_;
  std::vector<std::vector<std::uint32_t>> bound_;  // by expression
  std::vector<bool> is_resolved_;
  std::map<std::string_view, std::vector<Expr>> visible_;
  std::vector<std::string_view> pushed_;
  std::map<std::string_view, std::int64_t> markers_;
};

}  // namespace

void resolve_names(csp::Script& script, const Scopes& scopes, text::Input file) {
  Resolver(script, scopes, file).run();
}

}  // namespace taut::read::cspm
