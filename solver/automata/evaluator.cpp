#include "automata/evaluator.h"

#include <utility>

#include "base/assert.h"

namespace taut::automata {
namespace {

using Fault = evidence::StepFault::Kind;

std::int64_t calculate(const Term& term, std::int64_t a, std::int64_t b) {
  using Op = Term::Op;
  const auto checked = [&](Int128 result) {
    if (magnitude(result) > limit("automata-number").most) throw StepError(limit("automata-number"), term.position);
    return static_cast<std::int64_t>(result);
  };
  if ((term.op == Op::divide || term.op == Op::remainder) && b == 0)
    throw StepError({Fault::division_by_zero, term.position});
  switch (term.op) {
    case Op::add:
      return checked(Int128{a} + b);
    case Op::subtract:
      return checked(Int128{a} - b);
    case Op::multiply:
      return checked(Int128{a} * b);
    case Op::divide:
      return a / b;
    case Op::remainder:
      return a % b;
    case Op::equal:
      return a == b ? 1 : 0;
    case Op::unequal:
      return a != b ? 1 : 0;
    case Op::less:
      return a < b ? 1 : 0;
    case Op::at_most:
      return a <= b ? 1 : 0;
    case Op::at_least:
      return a >= b ? 1 : 0;
    case Op::greater:
      return a > b ? 1 : 0;
    default:
      return a != 0 && b != 0 ? 1 : 0;
  }
}

}  // namespace

std::int64_t apply(const Term& term, std::int64_t a, std::int64_t b) {
  try {
    return calculate(term, a, b);
  } catch (const StepError& error) {
    TAUT_ASSERT(error.fault.kind == Fault::beyond_limit);
    error.fault.limit->exceed(error.fault.position);
  }
}

std::int64_t Evaluator::compute(const Term& term, const std::int32_t* integers) const {
  if (term.op == Term::Op::variable) {
    const Variable& array = system_.integers[term.value];
    return integers[array.first + element(term.a, array.size, integers)];
  }
  if (term.op == Term::Op::local) return locals_[term.value][element(term.a, locals_[term.value].size(), integers)];
  const std::int64_t first = value(term.a, integers);
  if (term.op == Term::Op::choose) return value(first != 0 ? term.b : term.c, integers);
  return term.op == Term::Op::both && first == 0 ? 0 : calculate(term, first, value(term.b, integers));
}

std::uint32_t Evaluator::checked_element(TermId subscript, std::size_t size, const std::int32_t* integers) const {
  const std::int64_t index = value(subscript, integers);
  if (index < 0 || index >= static_cast<std::int64_t>(size))
    throw StepError({Fault::bad_subscript, system_.terms[subscript].position, index, size});
  return index;
}

void Evaluator::assign(const Statement& statement, std::int32_t* integers) {
  const Term& target = system_.terms[statement.target];
  const std::int64_t result = value(statement.value, integers);
  if (statement.kind == Statement::Kind::declare) {
    const std::int64_t size = target.a.valid() ? value(target.a, integers) : 1;
    if (size < 1) throw StepError({Fault::empty_array, statement.position});
    if (std::cmp_greater(size, limit("automata-integers").most))
      throw StepError(limit("automata-integers"), statement.position);
    locals_.resize(std::max<std::size_t>(locals_.size(), target.value + 1));
    locals_[target.value].assign(size, result);
  } else if (target.op == Term::Op::local) {
    locals_[target.value][element(target.a, locals_[target.value].size(), integers)] = result;
  } else {
    const Variable& array = system_.integers[target.value];
    if (result < array.least || result > array.most) {
      throw StepError({.kind = Fault::out_of_range,
                       .position = statement.position,
                       .value = result,
                       .array = static_cast<std::uint32_t>(target.value)});
    }
    integers[array.first + element(target.a, array.size, integers)] = static_cast<std::int32_t>(result);
  }
}

void Evaluator::reset(const Statement& statement, const std::int32_t* integers, std::vector<Reset>& resets) const {
  Reset change{clock(statement.clock, integers), Reset::kFromZero, clock_constant(statement.value, integers)};
  if (change.offset < 0) throw StepError({Fault::negative_clock, statement.position, change.offset});
  if (statement.kind == Statement::Kind::copy) {
    change.source = clock(statement.source, integers);
    if (const auto earlier = std::ranges::find(resets, change.source, &Reset::clock); earlier != resets.end())
      change = {change.clock, earlier->source, std::min(change.offset + earlier->offset, 2 * kLargestClockConstant)};
  }
  std::erase_if(resets, [&](const Reset& earlier) { return earlier.clock == change.clock; });
  resets.push_back(change);
}

void Evaluator::run(std::span<const Statement> statements, std::int32_t* integers, std::vector<Reset>& resets) {
  using Kind = Statement::Kind;
  std::uint64_t rounds = 0;
  const auto run_all = [&](const auto& again, std::span<const Statement> list) -> void {
    for (const Statement& statement : list) {
      if (statement.kind == Kind::assign || statement.kind == Kind::declare) assign(statement, integers);
      if (statement.kind == Kind::reset || statement.kind == Kind::copy) reset(statement, integers, resets);
      if (statement.kind == Kind::branch)
        again(again, value(statement.value, integers) != 0 ? statement.body : statement.otherwise);
      while (statement.kind == Kind::repeat && value(statement.value, integers) != 0) {
        if (++rounds > most_rounds_) throw Undecided({Doubt::while_goes_on, statement.position, {}, most_rounds_});
        again(again, statement.body);
      }
    }
  };
  run_all(run_all, statements);
}

}  // namespace taut::automata
