#include "read/fsm.h"

#include <fmt/format.h>

#include <charconv>
#include <map>

#include "text/cursor.h"

namespace taut::read {
namespace {

class FsmReader {
  using Kind = machines::Edge::Kind;

 public:
  explicit FsmReader(std::string_view text) : text_(text::Cursor::whole(text)) {}

  machines::System read() && {
    while (!rest().empty()) {
      if (text_.accept_word(".lossy")) {
        read_fault(false);
      } else if (text_.accept_word(".corrupting")) {
        read_fault(true);
      } else {
        read_machine();
      }
    }
    if (system_.machines.empty()) throw InputError({1, 1}, "the file has no machine");
    for (const auto& [position, number] : peers_) {
      if (number >= system_.machines.size())
        throw InputError(position, fmt::format("there is no machine {}; they count from 0", number));
    }
    if (signed_edge_ && system_.machines.size() != 2)
      throw InputError(*signed_edge_, "`-` and `+` need exactly two machines; write `PEER ! MESSAGE`");
    return std::move(system_);
  }

 private:
  text::Cursor& rest() { return text_.skip_comments({"--"}); }

  std::string_view name(std::string_view what) {
    const std::string_view word = rest().take_name();
    if (word.empty()) text_.fail_expecting(what);
    return word;
  }

  std::uint32_t peer() {
    const text::Cursor start = rest();
    const std::string_view word = text_.take_name();
    std::uint32_t number = 0;
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    if (error != std::errc() || end != word.data() + word.size())
      start.fail_expecting("the number of a machine, `tau`, `-` or `+`");
    peers_.emplace_back(start.position(), number);
    return number;
  }

  void read_fault(bool garbles) {
    const std::uint32_t from = peer();
    const std::uint32_t to = peer();
    system_.faults.push_back({from, to, garbles ? std::string(name("the message that arrives instead")) : ""});
  }

  std::uint32_t node() {
    const Position position = rest().position();
    std::vector<machines::Machine::Node>& nodes = system_.machines.back().nodes;
    const auto [known, is_new] = nodes_.try_emplace(name("the name of a state"), nodes.size());
    if (is_new) nodes.push_back({std::string(known->first), position});
    return known->second;
  }

  void expect(std::string_view keyword) {
    if (!rest().accept_word(keyword)) text_.fail_expecting(fmt::format("`{}`", keyword));
  }

  void read_machine() {
    constexpr std::size_t kMostMachines = 1000;
    if (system_.machines.size() == kMostMachines) text_.fail("a system has at most 1000 machines");
    expect(".outputs");
    const Position named = rest().position();
    const std::string title =
        text_.peek() == '.' ? fmt::format("M{}", system_.machines.size()) : std::string(name("`.state graph`"));
    if (std::ranges::count(system_.machines, title, &machines::Machine::name) > 0)
      throw InputError(named, "two machines are named " + title);
    system_.machines.push_back({title});
    nodes_.clear();
    expect(".state");
    expect("graph");
    while (rest().peek() != '.') read_edge();
    expect(".marking");
    const Position marked = rest().position();
    const std::size_t known = nodes_.size();
    system_.machines.back().initial = node();
    if (known > 0 && nodes_.size() > known) system_.warnings.push_back({marked, "no edge has this state"});
    if (rest().accept_word(".resting")) {
      while (rest().peek() != '.') {
        const std::uint32_t resting = node();
        system_.machines.back().nodes[resting].may_rest = true;
      }
    }
    expect(".end");
  }

  void read_edge() {
    machines::Edge edge{.machine = static_cast<std::uint32_t>(system_.machines.size() - 1),
                        .position = text_.position()};
    edge.from = node();
    if (rest().peek() == '-' || text_.peek() == '+') {
      if (!signed_edge_) signed_edge_ = text_.position();
      edge.kind = text_.take(1).peek() == '-' ? Kind::send : Kind::receive;
      edge.peer = 1 - edge.machine;
    } else if (!text_.accept_word("tau")) {
      edge.peer = peer();
      if (rest().peek() != '!' && text_.peek() != '?') text_.fail_expecting("`!` or `?`");
      edge.kind = text_.take(1).peek() == '!' ? Kind::send : Kind::receive;
    }
    edge.name = name("the name of a message or step");
    if (rest().accept("<")) {
      edge.name += fmt::format("<{}>", name("a sort"));
      if (!rest().accept(">")) text_.fail_expecting("`>`");
    }
    edge.to = node();
    edge.is_progress = accept_progress();
    const auto [known, is_new] =
        edges_.try_emplace({edge.machine, edge.from, edge.kind, edge.peer, edge.name, edge.to}, system_.edges.size());
    if (is_new) return system_.edges.push_back(std::move(edge));
    system_.warnings.push_back({edge.position, "this edge is given twice, and counts once"});
    system_.edges[known->second].is_progress |= edge.is_progress;
  }

  // A state may be named `progress` too.
  bool accept_progress() {
    const text::Cursor before = rest();
    if (!text_.accept_word("progress")) return false;
    const text::Cursor after = rest();
    bool is_state = text_.peek() == '-' || text_.peek() == '+' || text_.accept_word("tau");
    text_.take_name();
    is_state = is_state || rest().peek() == '!' || text_.peek() == '?';
    text_ = is_state ? before : after;
    return !is_state;
  }

  text::Cursor text_;
  machines::System system_;
  std::map<std::string_view, std::uint32_t> nodes_;
  std::vector<std::pair<Position, std::uint32_t>> peers_;
  std::map<std::tuple<std::uint32_t, std::uint32_t, Kind, std::uint32_t, std::string, std::uint32_t>, std::size_t>
      edges_;
  std::optional<Position> signed_edge_;
};

}  // namespace

machines::System read_fsm(std::string_view text) { return FsmReader(text).read(); }

}  // namespace taut::read
