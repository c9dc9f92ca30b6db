#include "read/smtlib/vocabulary.h"

#include <fmt/format.h>

#include <unordered_map>

#include "base/limits.h"

namespace taut::read::smtlib {

using Item = Expression::Item;

namespace {

// Names are short, so a call of memcmp would cost more than the comparison.
bool is_spelled(std::string_view known, std::string_view name) {
  return std::ranges::equal(known, name, [](char a, char b) { return a == b; });
}

bool is_truth_name(std::string_view name) { return name == "true" || name == "false"; }

}  // namespace

class Vocabulary::Reader {
 public:
  explicit Reader(Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  Value read(const Item& term) {
    frames_.clear();
    values_.clear();
    if (!locals_.empty()) locals_ = Locals();
    calls_ = expansions_ = 0;
    for (enter(term); !frames_.empty();) {
      if (vocabulary_.control != nullptr) vocabulary_.control->check();
      try {
        step();
      } catch (const smt::Unsupported& unsupported) {
        throw InputError(frames_.back().item->position, unsupported.what());
      }
    }
    return values_.back();
  }

 private:
  // The values of its operands so far lie on the stack, from `base` on.
  struct Frame {
    const Item* item;
    std::size_t base;
    bool in_body = false;
  };
  struct Binding {
    Value value;
    std::size_t calls;  // a function's body does not see the bindings of its caller
  };

  using Locals = std::unordered_map<std::string_view, std::vector<Binding>>;

  void enter(const Item& item) { frames_.push_back({&item, values_.size()}); }

  void leave(Value value) {
    values_.resize(frames_.back().base);
    values_.push_back(std::move(value));
    frames_.pop_back();
  }

  [[nodiscard]] std::span<const Value> operands() const { return std::span(values_).subspan(frames_.back().base); }

  [[nodiscard]] const Definition* find_function(std::string_view name) const {
    const Definition* known = vocabulary_.has_functions_ ? vocabulary_.find(name) : nullptr;
    return known != nullptr && known->function ? known : nullptr;
  }

  [[nodiscard]] Value look_up(const Item& item) const {
    if (item.is_literal()) {
      if (const std::optional<Value> number = read_constant(item.text)) return *number;
      throw smt::Unsupported(fmt::format("`{}` is no number of difference logic", item.text.substr(0, 40)));
    }
    const std::string_view name = item.symbol();
    const auto bound = locals_.empty() ? locals_.end() : locals_.find(name);
    if (bound != locals_.end() && !bound->second.empty() && bound->second.back().calls == calls_)
      return bound->second.back().value;
    if (const Definition* known = vocabulary_.find(name); known != nullptr && !known->function) return known->value;
    // `|true|` is the same name as `true`, but `|5|` is no number.
    const bool may_be_constant = item.kind == Item::Kind::word || is_truth_name(item.text);
    if (const auto constant = may_be_constant ? read_constant(item.text) : std::nullopt) return *constant;
    throw smt::Unsupported(fmt::format("`{}` is no declared constant", item.text));
  }

  void step() {
    const Item& item = *frames_.back().item;
    if (!item.is_list()) {
      leave(look_up(item));
    } else if (item.parts.empty() || item.parts[0]->is_list()) {
      throw smt::Unsupported("expected an operator after `(`");
    } else if (item.parts[0]->is("let")) {
      step_let(item);
    } else if (item.parts[0]->is("!")) {
      step_annotation(item);
    } else if (item.parts[0]->is("forall") || item.parts[0]->is("exists")) {
      throw smt::Unsupported("difference logic has no quantifiers");
    } else {
      step_application(item);
    }
  }

  void step_application(const Item& item) {
    for (std::size_t next = operands().size() + 1; next < item.parts.size(); ++next) {
      // The frame gives an error its place.
      enter(*item.parts[next]);
      if (item.parts[next]->is_list()) return;
      values_.push_back(look_up(*item.parts[next]));
      frames_.pop_back();
    }
    if (const Definition* function = find_function(item.parts[0]->symbol())) {
      step_call(*function);
    } else {
      const smt::Terms::Use use = frames_.size() == 1 ? smt::Terms::Use::once : smt::Terms::Use::shared;
      leave(apply_operator(vocabulary_.terms, item.parts[0]->text, operands(), use));
    }
  }

  void step_let(const Item& item) {
    item.require_parts(3, "(let ((NAME TERM)...) TERM)");
    const std::span<const Item* const> bindings = item.parts[1]->list();
    if (frames_.back().in_body) {
      for (const Item* binding : bindings) locals_[binding->parts[0]->text].pop_back();
      leave(values_.back());
    } else if (operands().size() < bindings.size()) {
      bindings[operands().size()]->require_parts(2, "(NAME TERM)");
      enter(*bindings[operands().size()]->parts[1]);
    } else {
      for (std::size_t index = 0; const Value& value : operands())
        locals_[bindings[index++]->parts[0]->symbol()].push_back({value, calls_});
      frames_.back().in_body = true;
      enter(*item.parts[2]);
    }
  }

  void step_annotation(const Item& item) {
    if (item.parts.size() < 3) throw smt::Unsupported("expected (! TERM ATTRIBUTE...)");
    if (operands().empty()) {
      enter(*item.parts[1]);
      return;
    }
    for (std::size_t index = 2; index + 1 < item.parts.size(); ++index) {
      const Item& name = *item.parts[index + 1];
      if (item.parts[index]->is(":named")) vocabulary_.define(name, {.value = values_.back(), .is_label = true});
    }
    leave(values_.back());
  }

  void step_call(const Definition& definition) {
    Function& function = *definition.function;
    const std::size_t count = frames_.back().item->parts.size() - 1;
    const std::vector<Value> arguments(operands().begin(), operands().begin() + static_cast<std::ptrdiff_t>(count));
    if (frames_.back().in_body) {
      for (const auto& [name, boolean] : function.parameters) locals_[name].pop_back();
      --calls_;
      leave(function.expansions[arguments] = values_.back());
    } else if (const auto known = function.expansions.find(arguments); known != function.expansions.end()) {
      leave(known->second);
    } else {
      const auto fits = [](const Value& value, const auto& parameter) { return is_boolean(value) == parameter.second; };
      if (!std::ranges::equal(arguments, function.parameters, fits))
        throw smt::Unsupported(fmt::format("these arguments do not fit the parameters of `{}`", definition.name));
      if (++calls_ > vocabulary_.definitions_.size()) throw smt::Unsupported("a function must not call itself");
      limit("smt-calls").check(++expansions_, frames_.back().item->position);
      for (std::size_t index = 0; index < count; ++index)
        locals_[function.parameters[index].first].push_back({arguments[index], calls_});
      frames_.back().in_body = true;
      enter(*function.body);
    }
  }

  Vocabulary& vocabulary_;
  std::vector<Frame> frames_;
  std::vector<Value> values_;
  Locals locals_;
  std::size_t calls_ = 0;
  std::size_t expansions_ = 0;
};

Vocabulary::Vocabulary() : reader_(std::make_unique<Reader>(*this)) {}

Vocabulary::~Vocabulary() = default;

void Vocabulary::define(const Item& name, Definition definition) {
  const std::string_view text = name.symbol();
  if (is_truth_name(text)) throw InputError(name.position, fmt::format("`{}` has its meaning already", text));
  const auto is_same = [&](std::uint32_t known) { return definitions_[known].name == text; };
  if (by_name_.find_or_add(hash_of_name(text), definitions_.size(), is_same) < definitions_.size())
    throw InputError(name.position, fmt::format("`{}` is declared twice", text));
  has_functions_ = has_functions_ || definition.function;
  definition.name = text;
  definition.position = name.position;
  definitions_.push_back(std::move(definition));
}

const Definition* Vocabulary::find(std::string_view name) const {
  const auto found = by_name_.find(hash_of_name(name),
                                   [&](std::uint32_t known) { return is_spelled(definitions_[known].name, name); });
  return found ? &definitions_[*found] : nullptr;
}

Value Vocabulary::read(const Item& term) { return reader_->read(term); }

void Vocabulary::keep(std::size_t count) {
  for (; definitions_.size() > count; definitions_.pop_back())
    by_name_.remove(hash_of_name(definitions_.back().name), definitions_.size() - 1);
}

}  // namespace taut::read::smtlib
