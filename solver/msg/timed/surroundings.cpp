#include "msg/timed/surroundings.h"

#include <numeric>
#include <ranges>

namespace taut::msg {
namespace {

std::vector<PointId> points_from(std::size_t first, std::size_t count) {
  std::vector<PointId> points;
  for (std::size_t point = first; point < first + count; ++point) points.emplace_back(point);
  return points;
}

dbm::Relation side_by_side(const dbm::Federation& future, const dbm::Federation& past) {
  dbm::Relation both{future.begin()->size(), past.begin()->size()};
  for (const dbm::Zone& after : future) {
    for (const dbm::Zone& before : past) {
      dbm::Zone zone(both.inputs + both.outputs);
      zone.restrict(after, points_from(0, both.inputs));
      zone.restrict(before, points_from(both.inputs, both.outputs));
      both.pieces.add_incomparable(std::move(zone));
    }
  }
  return both;
}

bool tie(dbm::Zone& zone, Pair pair) {
  return zone.tighten({pair.from, pair.to, kZero}) && zone.tighten({pair.to, pair.from, kZero});
}

// Each pair is one idle slot at both ends. With these left in, the surroundings of the rounds would all differ in how
// long ago the slot was, although no round can tell.
dbm::Relation without(std::span<const Pair> idle, const dbm::Relation& relation) {
  dbm::Relation result{relation.inputs, relation.outputs};
  for (dbm::Zone zone : relation.pieces) {
    if (!std::ranges::all_of(idle, [&](Pair pair) { return tie(zone, pair); })) continue;
    for (const Pair pair : idle) {
      zone.forget(pair.from);
      zone.forget(pair.to);
    }
    result.pieces.add_merging(std::move(zone));
  }
  return result;
}

// Whether it leads from some timing of a location to that very timing.
bool closes(const RelationMatrix& matrix) {
  return std::ranges::any_of(matrix, [](const auto& entry) {
    const auto& [ends, relation] = entry;
    return ends.first == ends.second &&
           !intersection(relation.pieces, dbm::Relation::identity(relation.inputs).pieces).empty();
  });
}

}  // namespace

Surroundings::Surroundings(const Leaps& leaps, std::span<const dbm::Federation> past,
                           std::span<const dbm::Federation> future, Control& control)
    : leaps_(leaps), control_(control), algebra_(leaps.automaton().graph().root().position, control) {
  for (const Leaps::Step& leap : leaps.all()) {
    if (!past[leap.arc.from].empty() && !future[leap.arc.to].empty())
      surround_leap(leap, side_by_side(future[leap.arc.to], past[leap.arc.from]));
  }
  for (const Fold& fold : leaps.automaton().graph().folds() | std::views::reverse) surround_steps(fold);
}

void Surroundings::surround_leap(const Leaps::Step& leap, const dbm::Relation& around) {
  RelationMatrix matrix{{{leap.arc.to, leap.arc.from}, around}};
  if (leap.kind == Leaps::Kind::out) matrix = algebra_.product(leaps_.body(*leap.fold).way_out, matrix);
  for (const auto& [ends, relation] : matrix) {
    const std::vector<bool> at_tail = leaps_.counting().idle_slots(*leap.fold, ends.first);
    const Slots& slots = leaps_.automaton().slots(ends.second);
    std::vector<Pair> idle;
    for (std::size_t slot = 0; slot < at_tail.size(); ++slot) {
      const auto same = std::ranges::find(slots, leaps_.automaton().slots(ends.first)[slot]);
      if (at_tail[slot] && same != slots.end())
        idle.push_back({PointId(slot), PointId(at_tail.size() + (same - slots.begin()))});
    }
    if (dbm::Relation own = without(idle, relation); !own.pieces.empty())
      algebra_.add(around_rounds_[{leap.fold, leap.kind}], {{ends, std::move(own)}});
  }
}

RelationMatrix Surroundings::around_round(const Fold& fold) {
  const Automaton::Location second_block = leaps_.automaton().shape().size();
  RelationMatrix around;
  for (const Leaps::Kind kind : {Leaps::Kind::out, Leaps::Kind::again}) {
    RelationMatrix blocks;
    for (const auto& [ends, relation] : around_rounds_[{&fold, kind}])
      blocks[{ends.first, second_block + ends.second}] = relation;
    if (blocks.empty()) continue;
    for (const auto& [ends, relation] : leaps_.body(fold).round) {
      if (leaps_.automaton().node(ends.first) == fold.tail) blocks[ends] = relation;
      blocks[{second_block + ends.first, second_block + ends.second}] = relation;
    }
    for (const auto& [ends, relation] : algebra_.sum_of_powers(blocks, Leaps::range_of(fold, kind))) {
      if (ends.first < second_block && ends.second >= second_block)
        algebra_.add(around, {{{ends.first, ends.second - second_block}, relation}});
    }
  }
  return around;
}

void Surroundings::surround_steps(const Fold& fold) {
  const Leaps::Body& body = leaps_.body(fold);
  // By location: from the end of the round, the long way, to there.
  std::map<Automaton::Location, RelationMatrix> reaching;
  for (const auto& [ends, relation] : around_round(fold)) reaching[ends.second][ends] = relation;
  for (const Leaps::Step& step : body.steps) {
    const auto [from, to, move] = step.arc;
    const bool ends_round = move->node == fold.tail;
    if (!ends_round) algebra_.add(reaching[to], algebra_.product(reaching[from], step.matrix()));
    const RelationMatrix around = ends_round ? reaching[from] : algebra_.product(body.rests.at(to), reaching[from]);
    const auto own = around.find({to, from});
    if (own == around.end()) continue;
    step.fold != nullptr ? surround_leap(step, own->second) : moves_.push_back({move, own->second.pieces});
  }
}

std::uint64_t Surroundings::last_round(const Fold& fold) const {
  const auto is_begun = [&](std::uint64_t round) {
    RelationAlgebra algebra(fold.position, control_);
    return std::ranges::any_of(std::array{Leaps::Kind::out, Leaps::Kind::again}, [&](Leaps::Kind kind) {
      const auto around = around_rounds_.find({&fold, kind});
      Counting::Range range = Leaps::range_of(fold, kind);
      range.least = std::max(range.least, kind == Leaps::Kind::out ? round : round - 1);
      return around != around_rounds_.end() && !around->second.empty() &&
             closes(algebra.product(algebra.sum_of_powers(leaps_.body(fold).round, range), around->second));
    });
  };
  if (is_begun(fold.most)) return fold.most;
  std::uint64_t begun = 0;
  for (std::uint64_t too_late = fold.most; begun + 1 < too_late;) {
    const std::uint64_t middle = std::midpoint(begun, too_late);
    (is_begun(middle) ? begun : too_late) = middle;
  }
  return begun;
}

}  // namespace taut::msg
