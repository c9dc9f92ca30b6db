#include "csp/values.h"

#include <fmt/format.h>

#include <array>

#include "base/limits.h"

namespace taut::csp {

std::size_t Store::place_of(Node::Kind kind, std::span<const Value> items, std::int64_t number) const {
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
  std::uint64_t hash = ((static_cast<std::uint64_t>(number) << 6) + static_cast<std::uint64_t>(kind)) * kOdd;
  for (const Value item : items) hash = (hash ^ (hash >> 32) ^ item) * kOdd;
  for (std::size_t place = hash >> 32;; ++place) {
    const Value known = slots_[place &= slots_.size() - 1];
    if (known == kEmpty) return place;
    const Node& node = nodes_[known];
    if (node.kind == kind && node.number == number && std::ranges::equal(node.items, items)) return place;
  }
}

Value Store::make(Node::Kind kind, std::span<const Value> items, std::int64_t number) {
  constexpr std::size_t kMostValues = 20'000'000;
  Value& slot = slots_[place_of(kind, items, number)];
  if (slot != kEmpty) return slot;
  if (nodes_.size() == kMostValues) throw Undecided({.doubt = Doubt::states_left, .number = kMostValues});
  std::uint16_t depth = 0;
  for (const Value item : items) depth = std::max<std::uint16_t>(depth, nodes_[item].depth + 1);
  limit("csp-nesting").check(depth);
  // Behind its items a value keeps its own number, which `flat` hands out.
  const Value value = slot = nodes_.size();
  auto* const kept = static_cast<Value*>(arena_.allocate((items.size() + 1) * sizeof(Value), alignof(Value)));
  *std::ranges::copy(items, kept).out = value;
  nodes_.push_back({kind, depth, number, {kept, items.size()}});
  if (2 * nodes_.size() > slots_.size()) {
    slots_.assign(2 * slots_.size(), kEmpty);
    for (Value old = 0; const Node& node : nodes_) slots_[place_of(node.kind, node.items, node.number)] = old++;
  }
  return value;
}

Value Store::set(Values items) {
  std::ranges::sort(items);
  items.erase(std::ranges::unique(items).begin(), items.end());
  return make(Node::Kind::set, items);
}

Value Store::dotted(std::span<const Value> parts) {
  Values all;
  for (const Value part : parts) std::ranges::copy(flat(part), std::back_inserter(all));
  return all.size() == 1 ? all.front() : make(Node::Kind::dotted, all);
}

std::span<const Value> Store::flat(Value value) const {
  const Node& node = nodes_[value];
  return node.kind == Node::Kind::dotted ? node.items : std::span(node.items.data() + node.items.size(), 1);
}

std::size_t Store::first_value(std::span<const Value> parts) const {
  std::size_t length = 0;
  for (std::size_t missing = 1; missing > 0 && length < parts.size(); --missing) {
    if (const Node& node = nodes_[parts[length++]]; node.kind == Node::Kind::atom)
      missing += script_.atoms[node.number].fields.size();
  }
  return length;
}

bool Store::is_before(Value a, Value b) const {
  if (a == b) return false;
  const auto before = [this](Value first, Value second) { return is_before(first, second); };
  const Node& x = nodes_[a];
  const Node& y = nodes_[b];
  if (x.kind == Node::Kind::dotted || y.kind == Node::Kind::dotted)
    return std::ranges::lexicographical_compare(flat(a), flat(b), before);
  if (x.kind != y.kind || x.number != y.number) return std::pair(x.kind, x.number) < std::pair(y.kind, y.number);
  std::array<Values, 2> items{Values(x.items.begin(), x.items.end()), Values(y.items.begin(), y.items.end())};
  for (Values& own : items) {
    if (x.kind == Node::Kind::set) std::ranges::sort(own, before);
  }
  return std::ranges::lexicographical_compare(items[0], items[1], before);
}

std::string Store::text(Value value) const {
  using Kind = Node::Kind;
  constexpr std::size_t kMostItemsShown = 30;
  const Node& node = nodes_[value];
  if (node.is_process()) return "a process";
  if (node.kind == Kind::closure || node.kind == Kind::builtin) return "a function";
  if (node.kind == Kind::integer) return std::to_string(node.number);
  if (node.kind == Kind::boolean) return node.number != 0 ? "true" : "false";
  if (node.kind == Kind::atom) return std::string(script_.atoms[node.number].name);
  Values items(node.items.begin(), node.items.end());
  if (node.kind == Kind::set) std::ranges::sort(items, [this](Value a, Value b) { return is_before(a, b); });
  std::vector<std::string> texts;
  for (const Value item : std::span(items).first(std::min(items.size(), kMostItemsShown))) texts.push_back(text(item));
  if (items.size() > kMostItemsShown) texts.emplace_back("…");
  if (node.kind == Kind::dotted) return fmt::to_string(fmt::join(texts, "."));
  const std::string_view brackets = node.kind == Kind::set ? "{}" : "<>";
  return node.kind == Kind::tuple ? fmt::format("({})", fmt::join(texts, ","))
                                  : fmt::format("{}{}{}", brackets[0], fmt::join(texts, ","), brackets[1]);
}

}  // namespace taut::csp
