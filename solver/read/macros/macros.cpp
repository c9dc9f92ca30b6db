#include "read/macros/macros.h"

#include <fmt/format.h>

#include "text/expression_parser.h"

namespace taut::read::macros {
namespace {

constexpr text::Language kExpressions{.folds_case = false,
                                      .has_numbers = true,
                                      .begin_words = "$%",
                                      .symbols = "== != <= >= && ||",
                                      .ending = "the end of the line"};

constexpr auto kOperators = [] {
  using enum text::Fixity;
  return std::to_array<text::Operator<bool>>({{"||", flat, 0, false},
                                              {"&&", flat, 1, false},
                                              {"==", flat, 2, false},
                                              {"!=", flat, 2, false},
                                              {"<", flat, 3, false},
                                              {"<=", flat, 3, false},
                                              {">", flat, 3, false},
                                              {">=", flat, 3, false},
                                              {"+", flat, 4, false},
                                              {"-", flat, 4, false},
                                              {"*", flat, 5, false},
                                              {"/", flat, 5, false}});
}();

bool is_quote(char c) { return c == '"' || c == '\''; }

// The parts between the bracket with which the text begins, its commas, and its end. A quote counts only where it
// cannot be an apostrophe.
std::vector<text::Cursor> take_list(text::Cursor& text) {
  const Position opened = text.position();
  std::vector<text::Cursor> parts;
  text.advance(1);
  for (std::size_t end = 0, depth = 0; end < text.text().size(); ++end) {
    const std::string_view all = text.text();
    const char c = all[end];
    if (is_quote(c) && (end == 0 || !text::is_name_character(all[end - 1]))) {
      if (const std::size_t closing = all.find(c, end + 1); closing != std::string_view::npos) end = closing;
    } else if (c == '(' || c == '[' || c == '{') {
      ++depth;
    } else if (depth > 0) {
      depth -= c == ')' || c == ']' || c == '}' ? 1 : 0;
    } else if (c == ',' || c == ')' || c == ']') {
      text::Cursor part = text;
      part = part.take(end);
      text.advance(end + 1);
      if (c == ',' || !part.empty() || !parts.empty()) parts.push_back(part);
      if (c != ',') return parts;
      end = SIZE_MAX;
    }
  }
  throw InputError(opened, "this bracket is never closed");
}

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() > 1 && is_quote(text.front()) && text.find(text.front(), 1) == text.size() - 1;
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

// Takes `$name =`, but not the start of `$name == 1`.
std::string_view take_keyword(text::Cursor& text) {
  text::Cursor rest = text;
  const std::string_view name = rest.take_name("$");
  if (name.empty() || rest.sees("==") || !rest.accept("=")) return {};
  text = rest;
  return name;
}

}  // namespace

class Macros::Evaluator final : public text::ExpressionParser<Value, bool> {
 public:
  Evaluator(text::Scanner& scanner, Macros& macros, bool asks_for_names)
      : ExpressionParser(scanner, kOperators), macros_(macros), asks_for_names_(asks_for_names) {}

 private:
  Value read_operand() override {
    const Position position = scanner_.position();
    const text::Level level = macros_.nest(position);
    if (scanner_.accept('(')) {
      Value inner = read_expression();
      scanner_.expect(')');
      return inner;
    }
    if (scanner_.accept('-')) return combine("-", 0, read_operand(), position);
    if (scanner_.accept('!')) return call_built_in("%not", std::array{read_operand()}, position);
    if (text::is_digit(scanner_.peek())) return read_number();
    if (is_quote(scanner_.peek()) || scanner_.peek() == '[' || scanner_.peek() == '{') return read_literal();
    text::Cursor rest = scanner_.cursor();
    // A colour needs no quotes.
    const std::size_t length =
        rest.peek() == '#' ? 1 + text::name_at(rest.text().substr(1)) : scanner_.peek_word().size();
    if (length == 0) scanner_.fail_expecting("a value");
    const std::string_view name = rest.text().substr(0, length);
    rest.advance(length);
    Value value = value_of(name, rest);
    scanner_ = scanner_.over(rest);
    return value;
  }

  // As in PlantUML, a word that is no variable stands for itself.
  Value value_of(std::string_view name, text::Cursor& rest) {
    if (asks_for_names_) return macros_.has(name) ? 1 : 0;
    if (rest.peek() == '(') {
      if (!macros_.is_callable(name)) return unknown_call(name, rest);
      const Position position = rest.position();
      std::optional<Value> result = macros_.call(name, rest);
      if (!result) throw InputError(position, fmt::format("{} gives no value", name));
      return std::move(*result);
    }
    const Value* own = macros_.variable(name);
    return own != nullptr ? macros_.select(*own, rest) : Value(name);
  }

  // It may come from a theme or a library.
  static Value unknown_call(std::string_view name, text::Cursor& rest) {
    take_list(rest);
    return unknown_result(name.starts_with('$') ? std::string(name) : "$" + std::string(name), {});
  }

  Value read_number() {
    const std::string_view digits = scanner_.decimal();
    const std::optional<std::int32_t> number = text::whole_number<std::int32_t>(digits);
    const bool has_unit = scanner_.skipped().empty() && scanner_.sees_word();
    return number && !has_unit ? Value(*number) : Value(std::string(digits).append(has_unit ? scanner_.word("") : ""));
  }

  Value read_literal() {
    const text::Cursor start = scanner_.cursor();
    const std::uint32_t offset = scanner_.offset();
    scanner_.skip_item();
    const std::string_view spelt = start.text().substr(0, scanner_.last_end() - offset);
    if (is_quote(spelt.front())) return spelt.substr(1, spelt.size() - 2);
    const auto within_limit = [&](int depth, Value::parse_event_t /*event*/, Value& /*parsed*/) {
      limit("nesting").check(depth, start.position());
      return true;
    };
    Value parsed = Value::parse(spelt, within_limit, false);
    if (parsed.is_discarded()) start.fail("this is no JSON");
    return parsed;
  }

  Value read_infix(const Use& use, Value left) override {
    Value result = combine(use.spelling, left, read_right(use), use.position);
    macros_.runner_.spend(result.is_string() ? result.get_ref<const std::string&>().size() : 0, use.position);
    return result;
  }

  Macros& macros_;
  bool asks_for_names_;
};

void Macros::set(std::string_view name, Value value, Reach reach) {
  const bool is_global = locals_.empty() || reach == Reach::global ||
                         (reach == Reach::usual && !locals_.back().contains(name) && globals_.contains(name));
  (is_global ? globals_ : locals_.back()).insert_or_assign(std::string(name), std::move(value));
}

void Macros::forget(std::string_view name) {
  globals_.erase(std::string(name));
  if (!locals_.empty()) locals_.back().erase(std::string(name));
}

const Value* Macros::variable(std::string_view name) const {
  for (const Variables* variables : {locals_.empty() ? &globals_ : &locals_.back(), &globals_}) {
    if (const auto found = variables->find(name); found != variables->end()) return &found->second;
  }
  return nullptr;
}

void Macros::define(text::Cursor head, Definition definition) {
  const std::string_view name = head.take_name("$");
  if (name.empty()) head.fail_expecting("a name");
  for (text::Cursor part : head.peek() == '(' ? take_list(head) : std::vector<text::Cursor>()) {
    Definition::Parameter& parameter =
        definition.parameters.emplace_back(Definition::Parameter{part.take_name("$"), {}});
    if (part.accept("=")) parameter.usual = evaluate(part);
  }
  head.take(0);
  definition.rest = head;
  std::vector<std::shared_ptr<const Definition>>& overloads = definitions_[std::string(name)];
  std::erase_if(overloads, [&](const auto& own) { return own->parameters.size() == definition.parameters.size(); });
  overloads.push_back(std::make_shared<Definition>(std::move(definition)));
}

Value Macros::evaluate(const text::Cursor& expression, bool asks_for_names) {
  text::Scanner scanner(expression, kExpressions, expression.text());
  Value value = Evaluator(scanner, *this, asks_for_names).read_expression();
  if (!scanner.at_end() && scanner.peek() != ';') scanner.fail_expecting("an operator or the end of the line");
  return value;
}

std::string_view Macros::name_in(std::string_view text) const {
  const std::size_t sign = text.starts_with('$') || text.starts_with('%') ? 1 : 0;
  const std::string_view name = text.substr(0, sign + text::name_at(text.substr(sign)));
  const bool has_bracket = text.substr(name.size()).starts_with('(');
  // `100%(or more)` and `%20(x)` are text.
  if (name.starts_with('%')) return has_bracket && name.size() > 1 && !text::is_digit(name[1]) ? name : "";
  return (has_bracket && definitions_.contains(name)) || variable(name) != nullptr ? name : "";
}

Macros::Expanded Macros::expand(const text::Cursor& text) {
  Expanded result;
  bool follows_word = false;
  for (text::Cursor rest = text; !rest.empty();) {
    const std::string_view all = rest.text();
    const std::string_view name = follows_word && all.front() != '$' && all.front() != '%' ? "" : name_in(all);
    if (name.empty()) {
      const std::size_t length = all.starts_with("\\n") ? 2 : std::max<std::size_t>(1, text::name_at(all));
      follows_word = text::is_name_character(all.front());
      result.text += all.substr(0, length);
      rest.advance(length);
      continue;
    }
    // `##` joins a name to what stands beside it.
    if (result.text.ends_with("##")) result.text.resize(result.text.size() - 2);
    rest.advance(name.size());
    if (rest.peek() != '(' || !is_callable(name)) {
      result.text += text_of(select(*variable(name), rest));
    } else {
      const auto found = definitions_.find(name);
      const bool draws = name == "%invoke_procedure" ||
                         (found != definitions_.end() && found->second.back()->kind == Definition::Kind::procedure);
      if (draws) runner_.begin_line(std::exchange(result.text, {}));
      result.follows_call = result.follows_call || draws;
      result.text += text_of(call(name, rest).value_or(""));
    }
    if (rest.sees("##")) rest.advance(2);
    follows_word = false;
    limit("macro-text").check(result.text.size(), text.position());
  }
  runner_.spend(result.text.size(), text.position());
  return result;
}

// As in `$user.name` and `$list[$i]`.
Value Macros::select(Value value, text::Cursor& rest) {
  runner_.spend(value.is_string() ? value.get_ref<const std::string&>().size() : value.size(), rest.position());
  while (value.is_structured()) {
    Value key;
    const Position position = rest.position();
    if (const std::size_t length = rest.sees(".") ? text::name_at(rest.text().substr(1)) : 0; length > 0) {
      key = rest.text().substr(1, length);
      rest.advance(length + 1);
    } else if (const auto parts = rest.sees("[") ? take_list(rest) : std::vector<text::Cursor>(); parts.size() == 1) {
      key = known(evaluate(parts.front()), position);
    } else {
      break;
    }
    const std::size_t index = text::whole_number<std::size_t>(text_of(key)).value_or(SIZE_MAX);
    if (value.is_object()) {
      value = value.value(text_of(key), Value(""));
    } else {
      value = index < value.size() ? Value(value[index]) : Value("");
    }
  }
  return value;
}

std::optional<Value> Macros::call(std::string_view name, text::Cursor& rest) {
  const Position position = rest.position();
  const text::Level level = nest(position);
  const auto found = definitions_.find(name);
  const std::shared_ptr<const Definition> any = found != definitions_.end() ? found->second.back() : nullptr;
  std::vector<Argument> arguments;
  for (text::Cursor part : take_list(rest)) {
    text::Cursor value = part;
    std::string_view keyword = any ? take_keyword(value) : "";
    if (any && std::ranges::count(any->parameters, keyword, &Definition::Parameter::name) == 0) keyword = {};
    if (!keyword.empty()) part = value;
    arguments.push_back({keyword, any && any->is_unquoted ? Value(expand({unquoted(part.text()), part.position()}).text)
                                                          : evaluate(part)});
  }
  return invoke(name, std::move(arguments), position);
}

std::optional<Value> Macros::invoke(std::string_view name, std::vector<Argument> arguments, Position position) {
  runner_.spend(0, position);
  if (name.starts_with('%')) return invoke_built_in(name, std::move(arguments), position);
  const auto found = definitions_.find(name);
  const auto bind = [&](const Definition& definition) -> std::optional<Variables> {
    Variables bound;
    auto next = arguments.begin();
    std::size_t used = 0;
    for (const auto& [own, usual] : definition.parameters) {
      auto given = std::ranges::find(arguments, own, &Argument::name);
      if (given == arguments.end()) given = std::ranges::find(next, arguments.end(), "", &Argument::name);
      if (given == arguments.end() && !usual) return std::nullopt;
      bound.emplace(own, given == arguments.end() ? *usual : given->value);
      if (given != arguments.end() && given->name.empty()) next = given + 1;
      used += given == arguments.end() ? 0 : 1;
    }
    return used == arguments.size() ? std::optional(std::move(bound)) : std::nullopt;
  };
  // A copy of the list, since a body may define its own name anew.
  for (const auto& definition : found == definitions_.end() ? decltype(found->second)() : found->second) {
    std::optional<Variables> bound = bind(*definition);
    if (!bound) continue;
    locals_.push_back(std::move(*bound));
    std::optional<Value> result = runner_.run_body(*definition, position);
    locals_.pop_back();
    return result;
  }
  throw InputError(position, fmt::format("no {} takes {} arguments", name.substr(0, 40), arguments.size()));
}

std::optional<Value> Macros::invoke_built_in(std::string_view name, std::vector<Argument> arguments,
                                             Position position) {
  std::vector<Value> values;
  for (const Argument& argument : arguments) values.push_back(argument.value);
  const auto named = [&] { return values.empty() ? "" : text_of(known(values.front(), position)); };
  if (name == "%variable_exists") return variable(named()) != nullptr ? 1 : 0;
  if (name == "%function_exists") return definitions_.contains(named()) ? 1 : 0;
  if (name == "%get_variable_value") return variable(named()) != nullptr ? *variable(named()) : Value("");
  if (name == "%set_variable_value" && values.size() == 2) {
    set(named(), values[1], Reach::global);
    return "";
  }
  if ((name != "%invoke_procedure" && name != "%call_user_func") || values.empty())
    return call_built_in(name, values, position);
  const text::Level level = nest(position);
  arguments.erase(arguments.begin());
  return invoke(named(), std::move(arguments), position);
}

}  // namespace taut::read::macros
