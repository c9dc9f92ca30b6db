#include "requirements/rounds.h"

#include <set>

namespace taut::requirements {

Rounds::Rounds(const Separations& separations, Transfer::End exit, const Leads& leads, const Control& control)
    : separations_(separations),
      automaton_(separations.automaton()),
      counting_(separations.counting()),
      exit_(exit),
      control_(control) {
  const msg::Fold& fold = *automaton_.graph().fold_ended_by(automaton_.node(exit.location));
  std::vector<Transfer::End> ends;
  for (const Lead& lead : leads) ends.push_back({exit.location, lead.slot});
  mark_uses(fold, &SlotUses::by_lead, std::move(ends));
  mark_uses(fold, &SlotUses::by_chain, {exit});
}

SlotUses& Rounds::uses_at(msg::Automaton::Location location) {
  const std::vector<bool> none(automaton_.slots(location).size());
  return uses_.try_emplace(location, SlotUses{none, none}).first->second;
}

// Leads over other slots would keep chains apart that are alike for this search.
void Rounds::mark_uses(const msg::Fold& fold, std::vector<bool> SlotUses::* kind, std::vector<Transfer::End> todo) {
  while (!todo.empty()) {
    const auto [location, slot] = todo.back();
    todo.pop_back();
    if ((uses_at(location).*kind)[slot] || !fold.contains(automaton_.node(location))) continue;
    (uses_at(location).*kind)[slot] = true;
    for (const explore::Digraph::ArcIndex arc : automaton_.shape().leaving(location, explore::Direction::backward)) {
      const msg::Move& move = automaton_.move(arc);
      const msc::StepGraph& graph = separations_.steps_of(arc);
      for (std::set<std::uint32_t> ranks{graph.rank(move.held[slot])}; !ranks.empty();) {
        const PointId point = graph.ranked(ranks.extract(std::prev(ranks.end())).value());
        has_given_up_ = has_given_up_ || graph.is_earliest(point);
        if (point < move.inputs.size()) todo.push_back({automaton_.shape().arcs()[arc].from, point});
        for (const std::uint32_t step : graph.into(point)) ranks.insert(graph.rank(graph[step].pair.from));
      }
    }
  }
}

void Rounds::add(Transfer transfer, Matrix& matrix) {
  constexpr std::size_t kMostRivals = 32;
  const auto covers = [](const Transfer& a, const Transfer& b) {
    return std::ranges::equal(a.rows, b.rows, &Standing::outdoes);
  };
  std::vector<Transfer>& rivals = matrix[{transfer.exit, transfer.entry}];
  for (Transfer& rival : rivals) {
    if (!covers(rival, transfer)) continue;
    if (transfer.story->length < rival.story->length && covers(transfer, rival)) rival = std::move(transfer);
    return;
  }
  std::erase_if(rivals, [&](const Transfer& rival) { return covers(transfer, rival); });
  rivals.push_back(std::move(transfer));
  has_given_up_ = has_given_up_ || rivals.size() > kMostRivals;
}

Rounds::Matrix Rounds::product(const Matrix& later, const Matrix& earlier) {
  Matrix result;
  for (const auto& [ends, seconds] : later) {
    control_.check();
    for (auto next = earlier.lower_bound({ends.second, {0, 0}});
         next != earlier.end() && next->first.first == ends.second && !has_given_up_; ++next) {
      for (const Transfer& second : seconds) {
        for (const Transfer& first : next->second) add(second.after(first), result);
      }
    }
  }
  return result;
}

Rounds::Matrix Rounds::matrix_of(explore::Digraph::ArcIndex arc) {
  Matrix matrix;
  for (Transfer& transfer : transfers_of(separations_, arc, uses_at(automaton_.shape().arcs()[arc].to)))
    add(std::move(transfer), matrix);
  return matrix;
}

// Backward through the body, which has no cycle once each inner fold is one step.
const Rounds::Matrix& Rounds::one_round(const msg::Fold& fold) {
  if (const auto known = rounds_.find(&fold); known != rounds_.end()) return known->second;
  Matrix round;
  std::map<std::pair<std::uint32_t, msg::Automaton::Location>, Matrix> open;  // by the level of the entry's node
  const auto cross_into = [&](msg::Automaton::Location location, const Matrix* rest) {
    for (const explore::Digraph::ArcIndex arc : automaton_.shape().leaving(location, explore::Direction::backward)) {
      Matrix longer = rest != nullptr ? product(*rest, matrix_of(arc)) : matrix_of(arc);
      if (const msg::Fold* inner = counting_.fold_before(arc); inner != nullptr && inner != &fold)
        longer = product(longer, from_gate(arc));
      for (auto& [ends, transfers] : longer) {
        const explore::Digraph::Vertex node = automaton_.node(ends.second.location);
        const bool is_whole = node == fold.gate || node == fold.tail;
        Matrix& target = is_whole ? round : open[{automaton_.graph().shape().level(node), ends.second.location}];
        for (Transfer& transfer : transfers) add(std::move(transfer), target);
      }
    }
  };
  for (const msg::Automaton::Location tail : counting_.locations_of(fold.tail)) cross_into(tail, nullptr);
  while (!open.empty() && !has_given_up_) {
    const auto entry = open.extract(std::prev(open.end()));
    cross_into(entry.key().second, &entry.mapped());
  }
  return rounds_[&fold] = std::move(round);
}

const Rounds::Matrix& Rounds::from_gate(explore::Digraph::ArcIndex arc) {
  const msg::Fold& fold = *counting_.fold_before(arc);
  const auto [least, most] = counting_.rounds_before(arc);
  if (const auto known = ranges_.find({&fold, least, most}); known != ranges_.end()) return known->second;
  const auto unite = [&](Matrix& sum, const Matrix& more) {
    for (const auto& [ends, transfers] : more) {
      for (const Transfer& transfer : transfers) add(transfer, sum);
    }
  };
  Matrix sum = msg::sum_of_powers(
      one_round(fold), {least, most}, [&](const Matrix& a, const Matrix& b) { return product(a, b); }, unite);
  std::erase_if(sum, [&](const auto& entry) { return automaton_.node(entry.first.second.location) != fold.gate; });
  return ranges_[{&fold, least, most}] = std::move(sum);
}

const std::vector<Transfer>* Rounds::before(explore::Digraph::ArcIndex arc) {
  const auto [known, is_new] = answers_.try_emplace(arc);
  if (is_new && !has_given_up_) {
    for (const auto& [ends, transfers] : from_gate(arc)) {
      if (ends.first == exit_) std::ranges::copy(transfers, std::back_inserter(known->second));
    }
  }
  return has_given_up_ ? nullptr : &known->second;
}

}  // namespace taut::requirements
