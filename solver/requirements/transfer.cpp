#include "requirements/transfer.h"

namespace taut::requirements {
namespace {

// Grows the chains of one move backward, each with a cap for every slot of the exit that can have a lead.
class Tails {
 public:
  Tails(const Separations& separations, explore::Digraph::ArcIndex arc, const std::vector<bool>& has_lead)
      : arc_(arc),
        ends_(separations.automaton().shape().arcs()[arc]),
        move_(separations.automaton().move(arc)),
        graph_(separations.steps_of(arc)),
        leads_(has_lead.size()) {
    for (std::uint32_t slot = 0; slot < has_lead.size(); ++slot) {
      if (has_lead[slot]) leads_[slot] = leads_from(move_.held[slot]);
    }
  }

  void add_transfers(std::uint32_t slot, std::vector<Transfer>& transfers) const {
    std::map<std::uint32_t, std::vector<Tail>> open;  // by rank
    open[graph_.rank(move_.held[slot])].push_back({kZero, std::vector(leads_.size(), Cut::infinity())});
    while (!open.empty()) {
      auto entry = open.extract(std::prev(open.end()));
      const PointId point = graph_.ranked(entry.key());
      for (Tail& tail : entry.mapped()) {
        for (std::size_t row = 0; row < leads_.size(); ++row) {
          if (!leads_[row].empty())
            tail.caps[row] = std::min(tail.caps[row], checked_sum(tail.sum, leads_[row][point]));
        }
        if (graph_.into(point).empty())
          transfers.push_back(transfer(slot, tail, point < move_.inputs.size() ? point : Transfer::kBegun));
        for (const std::uint32_t step : graph_.into(point)) {
          Tail longer = tail;
          longer.steps.insert(longer.steps.begin(), step);
          if (const Cut length = graph_[step].hull().high; length.finite()) {
            longer.sum = checked_sum(tail.sum, length);
            admit(std::move(longer), open[graph_.rank(graph_[step].pair.from)]);
          } else {
            transfers.push_back(transfer(slot, longer, Transfer::kBegun));
          }
        }
      }
    }
  }

 private:
  struct Tail {
    Cut sum;
    std::vector<Cut> caps;
    std::vector<std::uint32_t> steps{};
  };

  // By point, the longest way by short steps from there to `end`, negated.
  [[nodiscard]] std::vector<Cut> leads_from(PointId end) const {
    std::vector leads(move_.timing.problem.network.points(), Cut::infinity());
    leads[end] = kZero;
    for (std::uint32_t rank = graph_.rank(end) + 1; rank-- > 0;) {
      const PointId point = graph_.ranked(rank);
      for (const std::uint32_t step : graph_.into(point)) {
        Cut& known = leads[graph_[step].pair.from];
        known = std::min(known, checked_sum(leads[point], graph_[step].hull().low.mirror()));
      }
    }
    return leads;
  }

  static void admit(Tail tail, std::vector<Tail>& rivals) {
    const auto covers = [](const Tail& a, const Tail& b) {
      return a.sum >= b.sum && std::ranges::equal(a.caps, b.caps, std::greater_equal());
    };
    if (std::ranges::any_of(rivals, [&](const Tail& rival) { return covers(rival, tail); })) return;
    std::erase_if(rivals, [&](const Tail& rival) { return covers(tail, rival); });
    rivals.push_back(std::move(tail));
  }

  [[nodiscard]] Transfer transfer(std::uint32_t exit, const Tail& tail, std::uint32_t entry) const {
    Transfer result{{ends_.to, exit}, {ends_.from, entry}, tail.sum.value()};
    result.story = std::make_shared<Story>(Story{{arc_, tail.steps}});
    const std::size_t inputs = entry == Transfer::kBegun ? 0 : move_.inputs.size();
    for (std::size_t row = 0; row < leads_.size(); ++row) {
      Standing& standing = result.rows.emplace_back(Standing{.cap = tail.caps[row]});
      for (std::uint32_t input = 0; input < inputs && !leads_[row].empty(); ++input) {
        if (leads_[row][input].finite()) standing.leads.push_back({input, checked_sum(tail.sum, leads_[row][input])});
      }
    }
    return result;
  }

  explore::Digraph::ArcIndex arc_;
  explore::Digraph::Arc ends_;
  const msg::Move& move_;
  const msc::StepGraph& graph_;
  std::vector<std::vector<Cut>> leads_;  // by slot of the exit, and then by point
};

}  // namespace

void Story::spell(std::vector<Chain::Leg>& legs) const {
  for (std::vector<const Story*> todo{this}; !todo.empty();) {
    const Story* story = todo.back();
    todo.pop_back();
    if (story->earlier) {
      todo.insert(todo.end(), {story->later.get(), story->earlier.get()});
    } else {
      legs.push_back(story->leg);
    }
  }
}

Standing Transfer::carry(const Standing& after) const {
  Standing before{.cap = after.cap};
  for (const auto [slot, lead] : after.leads) {
    before.cap = std::min(before.cap, checked_sum(lead, rows[slot].cap));
    for (const auto [input, own] : rows[slot].leads) {
      const auto known = std::ranges::lower_bound(before.leads, input, {}, &Lead::slot);
      if (known == before.leads.end() || known->slot != input) {
        before.leads.insert(known, {input, checked_sum(lead, own)});
      } else {
        known->lead = std::min(known->lead, checked_sum(lead, own));
      }
    }
  }
  return before;
}

Transfer Transfer::after(const Transfer& earlier) const {
  constexpr std::uint64_t kHuge = std::uint64_t{1} << 60;
  Transfer both{exit, earlier.entry, sum + earlier.sum};
  both.rows.reserve(rows.size());
  for (const Standing& row : rows) both.rows.push_back(earlier.carry(row));
  both.story =
      std::make_shared<Story>(Story{{}, earlier.story, story, std::min(kHuge, earlier.story->length + story->length)});
  return both;
}

std::vector<Transfer> transfers_of(const Separations& separations, explore::Digraph::ArcIndex arc,
                                   const SlotUses& uses) {
  const auto [from, to] = separations.automaton().shape().arcs()[arc];
  std::vector<Transfer> transfers{
      {{to, Transfer::kBegun}, {from, Transfer::kBegun}, 0, {}, std::make_shared<Story>(Story{{arc}})}};
  const Tails tails(separations, arc, uses.by_lead);
  for (std::uint32_t slot = 0; slot < uses.by_chain.size(); ++slot) {
    if (uses.by_chain[slot]) tails.add_transfers(slot, transfers);
  }
  return transfers;
}

}  // namespace taut::requirements
