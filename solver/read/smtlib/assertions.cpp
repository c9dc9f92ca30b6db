#include "read/smtlib/assertions.h"

#include <fmt/format.h>

#include <charconv>

namespace taut::read::smtlib {
namespace {

std::uint32_t levels_in(const Expression::Item& command) {
  if (command.parts.size() == 1) return 1;
  command.require_parts(2, "one number of levels");
  const std::string_view text = command.parts[1]->text;
  std::uint32_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (!command.parts[1]->is_literal() || error != std::errc() || end != text.data() + text.size())
    throw InputError(command.parts[1]->position, "expected a number of levels");
  return count;
}

// The first name that the annotations around a term give it. The term has been read, so they are well formed.
const Expression::Item* label_on(const Expression::Item& term) {
  for (const Expression::Item* own = &term; own->is_list() && own->parts[0]->is("!"); own = own->parts[1]) {
    for (std::size_t index = 2; index + 1 < own->parts.size(); ++index) {
      if (own->parts[index]->is(":named")) return own->parts[index + 1];
    }
  }
  return nullptr;
}

}  // namespace

std::string_view name_of(const Expression::Item& command) {
  if (command.list().empty()) throw InputError(command.position, "expected a command after `(`");
  if (command.parts[0]->kind == Expression::Item::Kind::quoted)
    throw InputError(command.parts[0]->position, "expected a command, which has no bars around it");
  return command.parts[0]->symbol();
}

std::vector<smt::Truth> truths_in(std::span<const Assertion> assertions) {
  std::vector<smt::Truth> truths;
  std::ranges::transform(assertions, std::back_inserter(truths), &Assertion::truth);
  return truths;
}

bool switch_in(const Expression::Item& value) {
  if (!value.is("true") && !value.is("false")) throw InputError(value.position, "expected `true` or `false`");
  return value.is("true");
}

void AssertionStack::keep_texts(bool keeps, Position position) {
  if (keeps && !keeps_texts_ && !assertions_.empty())
    throw InputError(position, "this option must be set before the first assertion");
  keeps_texts_ = keeps;
  if (!keeps) texts_.clear();
}

void AssertionStack::make_declarations_global(bool are_global, Position position) {
  if (are_global != are_declarations_global_ && (!vocabulary_.definitions().empty() || sorts_.size() > 0))
    throw InputError(position, "this option must be set before the first declaration or definition");
  are_declarations_global_ = are_global;
}

void AssertionStack::declare(const Expression::Item& name, const Expression::Item& sort) {
  smt::Terms& terms = vocabulary_.terms;
  if (is_boolean_sort(sort)) {
    vocabulary_.define(name, {.value = terms.new_boolean(), .is_declared = true});
    return;
  }
  const smt::Domain domain = sorts_.read(sort) == Sort::integer ? smt::Domain::integers : smt::Domain::reals;
  const auto is_variable = [](const Definition& known) { return known.is_declared && !is_boolean(known.value); };
  if (domain_ != domain && std::ranges::any_of(vocabulary_.definitions(), is_variable))
    throw InputError(sort.position, "variables must be all Int or all Real");
  domain_ = domain;
  vocabulary_.define(name, {.value = Difference{terms.new_number()}, .is_declared = true});
}

void AssertionStack::define(const std::shared_ptr<const Expression>& expression,
                            std::span<const Expression::Item* const> parameters) {
  const std::span<const Expression::Item* const> parts = expression->root().parts;
  Definition definition;
  Function function{expression, parts.back(), {}};
  const bool boolean = is_boolean_sort(*parts[parts.size() - 2]);
  for (const Expression::Item* parameter : parameters) {
    parameter->require_parts(2, "(NAME SORT)");
    function.parameters.emplace_back(parameter->parts[0]->symbol(), is_boolean_sort(*parameter->parts[1]));
  }
  if (parameters.empty()) {
    definition.value = vocabulary_.read(*parts.back());
    if (is_boolean(definition.value) != boolean) throw InputError(parts.back()->position, "this is of another sort");
  } else {
    definition.function = std::make_unique<Function>(std::move(function));
  }
  vocabulary_.define(*parts[1], std::move(definition));
}

Assertion AssertionStack::read_assertion(const Expression::Item& term) {
  const Value value = vocabulary_.read(term);
  if (!is_boolean(value)) throw InputError(term.position, "a number cannot be asserted");
  return {as_truth(value), term.position};
}

void AssertionStack::add_objective(const Expression::Item& command, bool is_maximum) {
  command.require_parts(2, is_maximum ? "(maximize TERM)" : "(minimize TERM)");
  const Expression::Item& term = *command.parts[1];
  const Value value = vocabulary_.read(term);
  const std::optional<smt::Multiple> multiple = is_boolean(value) ? std::nullopt : as_number(value)->multiple();
  if (!multiple) throw InputError(term.position, "an objective is a variable or the difference of two, without `ite`");
  objectives_.push_back({{*multiple, is_maximum}, spell(term)});
}

void AssertionStack::add_assertion(const Expression::Item& term) {
  assertions_.push_back(read_assertion(term));
  if (const Expression::Item* name = label_on(term))
    labels_.push_back({assertions_.size() - 1, std::string(name->text)});
  if (keeps_texts_) texts_.push_back(spell(term));
}

void AssertionStack::go_back_to(Mark mark) {
  assertions_.resize(mark.assertions);
  while (!labels_.empty() && labels_.back().assertion >= mark.assertions) labels_.pop_back();
  if (keeps_texts_) texts_.resize(mark.assertions);
  objectives_.resize(mark.objectives);
  if (are_declarations_global_) return;
  vocabulary_.keep(mark.definitions);
  sorts_.keep(mark.sorts);
}

void AssertionStack::reset(bool also_options) {
  if (also_options) are_declarations_global_ = false;
  pop_to(0);
  go_back_to({});
  if (also_options) keeps_texts_ = false;
  incomplete_from_ = UINT64_MAX;
}

void AssertionStack::pop_to(std::uint64_t depth) {
  if (depth == depth_) return;
  while (marks_.back().depth > depth) marks_.pop_back();
  go_back_to(marks_.back());
  if (marks_.back().depth == depth) marks_.pop_back();
  depth_ = depth;
  if (incomplete_from_ > depth) incomplete_from_ = UINT64_MAX;
}

bool AssertionStack::execute(const std::shared_ptr<const Expression>& expression) {
  const Expression::Item& command = expression->root();
  const std::string_view name = name_of(command);
  const std::span<const Expression::Item* const> parts = command.parts;
  if (command.parts[0]->is("assert")) {
    command.require_parts(2, "(assert TERM)");
    add_assertion(*parts[1]);
  } else if (name == "declare-const") {
    command.require_parts(3, "(declare-const NAME SORT)");
    declare(*parts[1], *parts[2]);
  } else if (name == "declare-fun") {
    command.require_parts(4, "(declare-fun NAME () SORT)");
    parts[2]->require_parts(0, "`()`: difference logic has no unknown functions");
    declare(*parts[1], *parts[3]);
  } else if (name == "define-fun") {
    command.require_parts(5, "(define-fun NAME (PARAMETER...) SORT TERM)");
    define(expression, parts[2]->list());
  } else if (name == "define-const") {
    command.require_parts(4, "(define-const NAME SORT TERM)");
    define(expression, {});
  } else if (name == "define-sort") {
    command.require_parts(4, "(define-sort NAME (PARAMETER...) SORT)");
    sorts_.define(*parts[1], parts[2]->list(), *parts[3]);
  } else if (name == "minimize" || name == "maximize") {
    add_objective(command, name == "maximize");
  } else if (name == "push") {
    const std::uint32_t count = levels_in(command);
    if (count > 0)
      marks_.push_back(
          {depth_, assertions_.size(), vocabulary_.definitions().size(), objectives_.size(), sorts_.size()});
    depth_ += count;
  } else if (name == "pop") {
    if (levels_in(command) > depth_) throw InputError(command.position, "this pops more levels than were pushed");
    pop_to(depth_ - levels_in(command));
  } else if (name == "reset" || name == "reset-assertions") {
    reset(name == "reset");
  } else {
    return false;
  }
  return true;
}

std::optional<std::vector<Assertion>> AssertionStack::question(const Expression::Item& command) {
  if (name_of(command) == "check-sat") {
    command.require_parts(1, "(check-sat)");
    return assertions_;
  }
  if (name_of(command) != "check-sat-assuming") return std::nullopt;
  command.require_parts(2, "(check-sat-assuming (TERM...))");
  std::vector<Assertion> all = assertions_;
  for (const Expression::Item* term : command.parts[1]->list()) all.push_back(read_assertion(*term));
  return all;
}

}  // namespace taut::read::smtlib
