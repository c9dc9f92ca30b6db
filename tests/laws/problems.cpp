#include "laws/problems.h"

#include <fmt/format.h>

#include <array>

namespace taut::test {
namespace {

std::string name_of(int number, const Spelling& spelling) {
  return spelling.stem + std::to_string(spelling.counts_down ? 9 - number : number);
}

// They differ.
std::pair<std::string, std::string> ends_of(const Item& item, const Spelling& spelling) {
  return {name_of(item.from, spelling), name_of((item.from + 1 + item.to) % 4, spelling)};
}

std::string set_of(const Item& item) {
  const int high = item.low + item.width;
  if (item.variant == 3) return fmt::format("({},{})", item.low, high + 1);
  if (item.variant == 4) return fmt::format("[{}]+[{},{}]", item.low, high + 2, high + 3);
  return item.variant == 5 ? fmt::format("[{0},{0}+K]", item.low) : fmt::format("[{},{}]", item.low, high);
}

}  // namespace

std::ostream& operator<<(std::ostream& stream, const Item& item) {
  return stream << fmt::format("{{{}, {}, {}, {}, {}, {}}}", item.kind, item.from, item.to, item.low, item.width,
                               item.variant);
}

rc::Gen<Items> some_items() {
  const auto below = [](int end) { return rc::gen::resize(rc::kNominalSize, rc::gen::inRange(0, end)); };
  const rc::Gen<Item> item = rc::gen::construct<Item>(below(10), below(4), below(3), below(6), below(8), below(6));
  return rc::gen::nonEmpty(rc::gen::resize(10, rc::gen::container<Items>(item)));
}

std::string network_of(const Items& items, const Spelling& spelling) {
  std::string text = fmt::format("const K = {}\n", spelling.constant);
  for (const Item& item : items) {
    const auto [from, to] = ends_of(item, spelling);
    text += fmt::format("{}{} - {} in {}", item.kind == 9 ? "require " : "", to, from, set_of(item));
    text += item.kind >= 6 && item.kind < 9 ? fmt::format(" or {} - {} in [0,{}]\n", from, to, item.width) : "\n";
  }
  return text;
}

std::string diagram_of(const Items& items, const Spelling& spelling, bool has_frames) {
  const auto message = [&](const Item& item) {
    const auto [from, to] = ends_of(item, spelling);
    return fmt::format("{}->>{}: m\n%% taut: delay {}\n", from, to, set_of(item));
  };
  std::string text =
      fmt::format("sequenceDiagram\n%% taut: const K = {}; default after [0,1]\n{}%% taut: label first\n",
                  spelling.constant, message({}));
  for (int party = 1; party < 3; ++party) text += message({.to = party});
  for (const Item& item : items) {
    const std::string own = message(item);
    const std::string other = message({.from = item.to, .to = item.low % 3, .low = item.variant});
    const std::array frames{"opt\n" + own, "loop 1..2\n" + own, fmt::format("alt\n{}else\n{}", own, other),
                            fmt::format("par\n{}and\n{}", own, other)};
    text += has_frames && item.kind >= 6 ? frames.at(item.kind - 6) + "end\n" : own;
  }
  return text + message({.from = 1, .to = 2}) +
         fmt::format("%% taut: label last; {} time first to last [0,3*K]\n",
                     items.front().variant % 2 == 0 ? "require" : "assume");
}

std::string machines_of(const Items& items, const Spelling& spelling) {
  std::string text;
  for (int machine = 0; machine < 2; ++machine) {
    text += fmt::format(".outputs\n.state graph\n{} {} ! hello {}\n", name_of(0, spelling), 1 - machine,
                        name_of(1, spelling));
    for (const Item& item : items) {
      if (item.kind % 2 != machine) continue;
      text += fmt::format("{} {} {} {} {}\n", name_of(item.from % 3, spelling), 1 - machine, item.low < 2 ? '!' : '?',
                          item.variant < 4 ? "hello" : "bye", name_of(item.to, spelling));
    }
    text += fmt::format(".marking {}\n.end\n", name_of(0, spelling));
  }
  return text;
}

std::string processes_of(const Items& items, const Spelling& spelling) {
  std::string text = fmt::format("K = {}\nchannel c : {{0..9}}\n", spelling.constant);
  for (int state = 0; state < 3; ++state) {
    text += name_of(state, spelling) + " = STOP";
    for (const Item& item : items) {
      if (item.from % 3 == state)
        text += fmt::format(" [] (K > {}) & c.{} -> {}", item.low, item.width, name_of(item.to, spelling));
    }
    text += '\n';
  }
  return text +
         fmt::format("assert {0} :[deadlock free]\nassert {0} [T= {1}\n", name_of(0, spelling), name_of(1, spelling));
}

}  // namespace taut::test
