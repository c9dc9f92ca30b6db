// The configurations of one group's unfolding, each with its symbolic cut as a zone.
//
// A configuration is cut off if another one has the same locations and integers and, at equal dates, all of its clock
// values up to Extra-LU+. That is sound although only equal dates are compared: a run of the network passes only
// through states in which all dates are equal, and from each such state the other configuration can simulate it. There
// are finitely many extrapolated zones, so the search ends (Govind, Herbreteau, Srivathsan and Walukiewicz, "Revisiting
// Local Time Semantics for Networks of Timed Automata", 2019).
#pragma once

#include <memory>

#include "automata/local_time.h"
#include "base/assert.h"
#include "explore/covering.h"

namespace taut::automata {

class Configurations {
 public:
  // An event whose own past allows it. The dates are those of the cut after it, and may be none.
  struct Extension {
    Transition transition;
    Interval dates;
  };
  struct Value {
    Values state;
    Transition last;
    Interval dates;
    std::vector<std::int64_t> clocks;                 // the cells of the extrapolated zone at equal dates
    mutable std::shared_ptr<const dbm::Zone> zone{};  // its own if dates are kept, or else for `take_zone`
    mutable std::vector<Extension> extensions{};
  };
  using Search = explore::CoveringSearch<Configurations>;
  struct Options {
    bool keeps_dates = false;  // then nothing is extrapolated, and the group must have no cycle
    bool records = false;      // the extensions
    const Labels* goal = nullptr;
  };

  Configurations(const Tables& tables, Options options, unsigned workers);

  // The search, run to its end or its goal. Returns that too.
  static std::pair<std::unique_ptr<Search>, explore::StateId> search(const Tables& tables, Options options,
                                                                     Control& control);
  [[nodiscard]] const Tables& tables() const { return tables_; }
  // The first in the file, of the steps that can be reached.
  [[nodiscard]] const std::optional<evidence::StepFault>& fault() const { return shared_->fault; }

  static std::uint32_t level(std::uint32_t /*location*/) { return 0; }
  static std::uint64_t weight(const Value& /*value*/) { return 0; }
  [[nodiscard]] bool covers(const Value& a, const Value& b, std::uint64_t& /*work*/) const {
    if (a.state != b.state) return false;
    return options_.keeps_dates
               ? a.zone->includes(*b.zone)
               : dbm::ClockZone<std::int64_t>::includes(a.clocks.data(), b.clocks.data(), a.clocks.size());
  }
  [[nodiscard]] bool is_goal(const explore::Symbolic<Value>& state) const {
    return options_.goal != nullptr && options_.goal->of(state.value.state, tables_.members) == options_.goal->all();
  }
  void expand(const Search& search, explore::StateId id, std::vector<explore::Symbolic<Value>>& successors,
              unsigned slot) const;

 private:
  struct Shared {
    std::mutex mutex;
    std::optional<evidence::StepFault> fault;
  };

  LocalTime& local(unsigned slot) const;

  const Tables& tables_;
  Options options_;
  std::unique_ptr<Shared> shared_ = std::make_unique<Shared>();
  mutable std::vector<std::unique_ptr<LocalTime>> locals_;  // by slot
};

// The zone with these cells, of the state at which `moves` stands. Widening may have passed the invariant.
dbm::Zone zone_at(const Moves& moves, std::span<const std::int64_t> cells);

// The events of a configuration, in the order in which a search has added them.
template <class Search>
Path path_to(const Search& search, explore::StateId id) {
  Path path;
  for (; search[id].parent.valid(); id = search[id].parent) path.transitions.push_back(search[id].value.last);
  path.initial = search[id].value.state;
  std::ranges::reverse(path.transitions);
  return path;
}

// The local zone of a configuration that is about to be extended. Most are cut off at once, so until then its value has
// only its parent's, which it now gives up.
template <class Search>
std::shared_ptr<const dbm::Zone> take_zone(const Search& search, explore::StateId id, LocalTime& local) {
  std::shared_ptr<const dbm::Zone> zone = std::exchange(search[id].value.zone, nullptr);
  if (!search[id].parent.valid()) return zone;
  const bool is_taken_again = local.take(search[search[id].parent].value.state, *zone, search[id].value.last);
  TAUT_ASSERT(is_taken_again);
  return std::make_shared<dbm::Zone>(local.zone);
}

}  // namespace taut::automata
