#include "read/smtlib/vocabulary.h"

#include <fmt/format.h>

#include "base/limits.h"

namespace taut::read::smtlib {

using Item = Expression::Item;

namespace {

bool is_truth_name(std::string_view name) { return name == "true" || name == "false"; }

}  // namespace

class Vocabulary::Reader {
 public:
  explicit Reader(Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  Value read(const Item& term) {
    for (enter(term); !frames_.empty();) {
      const Position position = frames_.back().item->position;
      try {
        step();
      } catch (const smt::Unsupported& unsupported) {
        throw InputError(position, unsupported.what());
      } catch (const std::overflow_error&) {
        limit("digits").exceed(position);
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

  void enter(const Item& item) { frames_.push_back({&item, values_.size()}); }

  void leave(Value value) {
    values_.resize(frames_.back().base);
    values_.push_back(std::move(value));
    frames_.pop_back();
  }

  [[nodiscard]] std::span<const Value> operands() const { return std::span(values_).subspan(frames_.back().base); }

  [[nodiscard]] Definition* find(std::string_view name) const {
    const auto found = vocabulary_.by_name_.find(name);
    return found == vocabulary_.by_name_.end() ? nullptr : found->second;
  }

  [[nodiscard]] Value look_up(const Item& item) const {
    if (item.is_literal()) {
      if (const std::optional<Value> number = read_constant(item.text)) return *number;
      throw smt::Unsupported(fmt::format("`{}` is no number of difference logic", item.text.substr(0, 40)));
    }
    const auto bound = locals_.find(item.symbol());
    if (bound != locals_.end() && !bound->second.empty() && bound->second.back().calls == calls_)
      return bound->second.back().value;
    if (const Definition* known = find(item.text); known != nullptr && known->body == nullptr) return known->value;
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
    } else if (operands().size() + 1 < item.parts.size()) {
      enter(*item.parts[operands().size() + 1]);
    } else if (Definition* function = find(item.parts[0]->symbol()); function != nullptr && function->body != nullptr) {
      step_call(*function);
    } else {
      leave(apply_operator(vocabulary_.terms, item.parts[0]->text, operands()));
    }
  }

  void step_let(const Item& item) {
    item.require_parts(3, "(let ((NAME TERM)...) TERM)");
    const std::vector<const Item*>& bindings = item.parts[1]->list();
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
      if (item.parts[index]->is(":named")) vocabulary_.define({name.symbol(), name.position, values_.back()});
    }
    leave(values_.back());
  }

  void step_call(Definition& function) {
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
        throw smt::Unsupported(fmt::format("these arguments do not fit the parameters of `{}`", function.name));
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
  std::unordered_map<std::string_view, std::vector<Binding>> locals_;
  std::size_t calls_ = 0;
  std::size_t expansions_ = 0;
};

void Vocabulary::define(Definition definition) {
  if (is_truth_name(definition.name))
    throw InputError(definition.position, fmt::format("`{}` has its meaning already", definition.name));
  if (by_name_.contains(definition.name))
    throw InputError(definition.position, fmt::format("`{}` is declared twice", definition.name));
  Definition& added = definitions_.emplace_back(std::move(definition));
  by_name_.emplace(added.name, &added);
}

Value Vocabulary::read(const Item& term) { return Reader(*this).read(term); }

void Vocabulary::keep(std::size_t count) {
  for (; definitions_.size() > count; definitions_.pop_back()) by_name_.erase(definitions_.back().name);
}

}  // namespace taut::read::smtlib
