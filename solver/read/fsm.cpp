#include "read/fsm.h"

#include <fmt/format.h>

#include <map>

#include "base/limits.h"
#include "text/scanner.h"

namespace taut::read {
namespace {

constexpr text::Language kFsm{.comments = {{"--"}, "/*", "*/"}, .begin_words = ".", .ending = "nothing more"};

class FsmReader {
  using Kind = machines::Edge::Kind;

 public:
  explicit FsmReader(text::Input input) : scanner_(input, kFsm) {}

  machines::System read() && {
    while (!scanner_.at_end()) {
      if (scanner_.accept(".lossy")) {
        read_fault(false);
      } else if (scanner_.accept(".corrupting")) {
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
  // Only keywords begin with a point.
  std::string_view name(std::string_view what) {
    if (scanner_.peek() == '.') scanner_.fail_expecting(what);
    return scanner_.word(what);
  }

  std::uint32_t peer() {
    const Position position = scanner_.position();
    const auto number = scanner_.number<std::uint32_t>("the number of a machine, `tau`, `-` or `+`");
    peers_.emplace_back(position, number);
    return number;
  }

  void read_fault(bool garbles) {
    const std::uint32_t from = peer();
    const std::uint32_t to = peer();
    system_.faults.push_back({from, to, garbles ? std::string(name("the message that arrives instead")) : ""});
  }

  std::uint32_t node() {
    const Position position = scanner_.position();
    std::vector<machines::Machine::Node>& nodes = system_.machines.back().nodes;
    const auto [known, is_new] = nodes_.try_emplace(name("the name of a state"), nodes.size());
    if (is_new) nodes.push_back({std::string(known->first), position});
    return known->second;
  }

  void read_machine() {
    limit("machines").check(system_.machines.size() + 1, scanner_.position());
    scanner_.expect(".outputs");
    const Position named = scanner_.position();
    const std::string title =
        scanner_.peek() == '.' ? fmt::format("M{}", system_.machines.size()) : std::string(name("`.state graph`"));
    if (std::ranges::count(system_.machines, title, &machines::Machine::name) > 0)
      throw InputError(named, "two machines are named " + title);
    system_.machines.push_back({title});
    nodes_.clear();
    scanner_.expect(".state");
    scanner_.expect("graph");
    while (scanner_.peek() != '.') read_edge();
    scanner_.expect(".marking");
    const Position marked = scanner_.position();
    const std::size_t known = nodes_.size();
    system_.machines.back().initial = node();
    if (known > 0 && nodes_.size() > known) system_.warnings.push_back({marked, "no edge has this state"});
    if (scanner_.accept(".resting")) {
      while (scanner_.peek() != '.') {
        const std::uint32_t resting = node();
        system_.machines.back().nodes[resting].may_rest = true;
      }
    }
    scanner_.expect(".end");
  }

  void read_edge() {
    machines::Edge edge{.machine = static_cast<std::uint32_t>(system_.machines.size() - 1),
                        .position = scanner_.position()};
    edge.from = node();
    if (scanner_.peek() == '-' || scanner_.peek() == '+') {
      if (!signed_edge_) signed_edge_ = scanner_.position();
      edge.kind = scanner_.take().text == "-" ? Kind::send : Kind::receive;
      edge.peer = 1 - edge.machine;
    } else if (!scanner_.accept("tau")) {
      edge.peer = peer();
      if (scanner_.peek() != '!' && scanner_.peek() != '?') scanner_.fail_expecting("`!` or `?`");
      edge.kind = scanner_.take().text == "!" ? Kind::send : Kind::receive;
    }
    edge.name = name("the name of a message or step");
    if (scanner_.accept("<")) {
      edge.name += fmt::format("<{}>", name("a sort"));
      scanner_.expect(">");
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
    if (!scanner_.sees("progress")) return false;
    const text::Scanner next = scanner_.ahead();
    const bool is_state = next.peek() == '-' || next.peek() == '+' || next.sees("tau") ||
                          next.peek_after_word() == '!' || next.peek_after_word() == '?';
    return !is_state && scanner_.accept("progress");
  }

  text::Scanner scanner_;
  machines::System system_;
  std::map<std::string_view, std::uint32_t> nodes_;
  std::vector<std::pair<Position, std::uint32_t>> peers_;
  std::map<std::tuple<std::uint32_t, std::uint32_t, Kind, std::uint32_t, std::string, std::uint32_t>, std::size_t>
      edges_;
  std::optional<Position> signed_edge_;
};

}  // namespace

machines::System read_fsm(text::Input input) { return FsmReader(input).read(); }

}  // namespace taut::read
