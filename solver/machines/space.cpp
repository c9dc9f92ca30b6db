#include "machines/space.h"

#include <fmt/format.h>

#include <map>

namespace taut::machines {
namespace {

std::pair<std::uint32_t, std::uint32_t> ends_of(const Edge& edge) {
  return edge.kind == Edge::Kind::send ? std::pair(edge.machine, edge.peer) : std::pair(edge.peer, edge.machine);
}

}  // namespace

void Channel::pop(explore::StateWord* state) const {
  const explore::StateWord one = (explore::StateWord{1} << bits) - 1;
  for (std::size_t index = 0; index < fields.size(); ++index) {
    const explore::StateWord carried = index + 1 < fields.size() ? fields[index + 1].get(state) & one : 0;
    fields[index].set(state, (fields[index].get(state) >> bits) | (carried << ((per_field - 1) * bits)));
  }
}

std::vector<std::string> Channel::contents(const explore::StateWord* state) const {
  std::vector<std::string> names;
  for (const explore::Field field : fields) {
    for (explore::StateWord rest = field.get(state); rest != 0; rest >>= bits)
      names.push_back(messages[(rest & ((explore::StateWord{1} << bits) - 1)) - 1]);
  }
  return names;
}

Space::Space(const System& system, std::uint32_t capacity) : system_(system), capacity_(capacity) {
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::map<std::string, std::uint32_t>> alphabets;
  for (const Edge& edge : system.edges) {
    if (edge.kind != Edge::Kind::local) alphabets[ends_of(edge)][edge.name];
  }
  for (const auto& [from, to, garbled] : system.faults) {
    auto& alphabet = alphabets[{from, to}];
    if (!garbled.empty()) alphabet[garbled];
  }
  // Local steps name channel 0, so there must be one.
  if (alphabets.empty()) alphabets[{0, 0}];
  explore::Packing packing;
  for (const Machine& machine : system.machines) {
    places_.push_back(packing.add_up_to(machine.nodes.size() - 1));
    nodes_.emplace_back(machine.nodes.size());
  }
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers;
  for (auto& [ends, alphabet] : alphabets) {
    numbers[ends] = channels_.size();
    Channel& channel = channels_.emplace_back(Channel{ends.first, ends.second});
    for (auto& [name, number] : alphabet) {
      channel.messages.push_back(name);
      number = channel.messages.size();
    }
    channel.bits = std::bit_width(alphabet.size() | 1);
    channel.per_field = std::min(capacity, 64 / channel.bits);
    for (std::uint32_t cells = 0; cells < capacity; cells += channel.per_field)
      channel.fields.push_back(packing.add_bits(channel.per_field * channel.bits));
    for (std::uint32_t bit = 0; bit <= 64; ++bit)
      channel.cells_up_to_bit[bit] = (bit + channel.bits - 1) / channel.bits;
  }
  width_ = packing.width();

  for (const Edge& edge : system.edges) {
    const bool is_local = edge.kind == Edge::Kind::local;
    const std::uint32_t channel = is_local ? 0 : numbers[ends_of(edge)];
    Node& at = nodes_[edge.machine][edge.from];
    at.only_receives = at.only_receives && edge.kind == Edge::Kind::receive;
    auto group = std::ranges::find_if(
        at.groups, [&](const Group& known) { return known.kind == edge.kind && known.channel == channel; });
    if (group == at.groups.end()) group = at.groups.insert(group, {edge.kind, channel});
    const Move move{static_cast<Step>(step_channels_.size()), edge.to,
                    is_local ? 0 : alphabets[ends_of(edge)][edge.name]};
    group->moves.insert(std::ranges::upper_bound(group->moves, move.message, {}, &Move::message), move);
    step_channels_.push_back(is_local ? UINT32_MAX : channel);
  }
  for (const auto& [from, to, garbled] : system.faults) {
    faults_.push_back({static_cast<Step>(step_channels_.size()), numbers[{from, to}],
                       garbled.empty() ? 0 : alphabets[{from, to}][garbled]});
    step_channels_.push_back(faults_.back().to);
  }
}

std::vector<explore::StateWord> Space::initial() const {
  std::vector<explore::StateWord> state(width_);
  for (std::size_t machine = 0; machine < places_.size(); ++machine)
    places_[machine].set(state.data(), system_.machines[machine].initial);
  return state;
}

std::optional<std::uint32_t> Space::channel_of(Step step) const {
  return step_channels_[step] == UINT32_MAX ? std::nullopt : std::optional(step_channels_[step]);
}

bool Space::is_flooded(std::size_t machine, const Node& at, const explore::StateWord* state) const {
  if (at.groups.empty())
    return std::ranges::any_of(
        channels_, [&](const Channel& channel) { return channel.to == machine && channel.head(state) != 0; });
  return at.only_receives &&
         std::ranges::all_of(at.groups, [&](const Group& group) { return channels_[group.channel].head(state) != 0; });
}

unsigned Space::flaws_at_rest(const explore::StateWord* state) const {
  if (std::ranges::any_of(channels_, [&](const Channel& channel) { return channel.head(state) != 0; }))
    return 1 << kStuck;
  for (std::size_t machine = 0; machine < places_.size(); ++machine) {
    const std::uint32_t at = node(state, machine);
    if (!nodes_[machine][at].groups.empty() && !system_.machines[machine].nodes[at].may_rest)
      return (1 << kStuck) | (1 << kDeadlock);
  }
  return 0;
}

std::string Space::state_text(const explore::StateWord* state) const {
  std::vector<std::string> parts;
  for (std::size_t machine = 0; machine < places_.size(); ++machine)
    parts.push_back(system_.machines[machine].nodes[node(state, machine)].name);
  for (const Channel& channel : channels_)
    parts.push_back(channel.head(state) == 0 ? "E" : fmt::to_string(fmt::join(channel.contents(state), ".")));
  return fmt::format("({})", fmt::join(parts, ","));
}

std::string Space::step_text(Step step, const explore::StateWord* before) const {
  if (step >= system_.edges.size()) {
    const std::uint32_t channel = step_channels_[step];
    return fmt::format("C{}:{} {}", channel + 1,
                       system_.faults[step - system_.edges.size()].garbled.empty() ? "lose" : "corrupt",
                       channels_[channel].contents(before).front());
  }
  const Edge& edge = system_.edges[step];
  const std::string& name = system_.machines[edge.machine].name;
  if (edge.kind == Edge::Kind::local) return fmt::format("{}:{}", name, edge.name);
  const bool sends = edge.kind == Edge::Kind::send;
  const std::string peer =
      system_.machines.size() > 2 ? (sends ? " to " : " from ") + system_.machines[edge.peer].name : "";
  return fmt::format("{}:{}{}{}", name, sends ? '-' : '+', edge.name, peer);
}

std::string Space::channel_text(std::size_t channel) const {
  return fmt::format("C{}, from {} to {}", channel + 1, system_.machines[channels_[channel].from].name,
                     system_.machines[channels_[channel].to].name);
}

}  // namespace taut::machines
