// Replays a run by the letter of the semantics.
#include <map>

#include "automata/checker/concrete.h"
#include "automata/timed_run.h"

namespace taut::automata {
namespace {

class Replay {
 public:
  Replay(const System& system, const TimedRun& run, const RunClaim& claim, const Control& control)
      : system_(system),
        run_(run),
        claim_(claim),
        control_(control),
        unit_(2 * power_of_ten(run.places)),
        concrete_(system, unit_, control.budget()) {}

  bool is_as_claimed() && {
    const std::vector<checker::Point> starts = concrete_.starts();
    const auto start = std::ranges::find(starts, run_.path.initial, &checker::Point::discrete);
    if (start == starts.end()) return false;
    point_ = *start;
    arrive();
    for (std::size_t index = 0; const Transition& transition : run_.path.transitions) {
      control_.check();
      if (!wait_until(2 * run_.dates[index++]) || !take(transition)) return false;
    }
    return has_right_end() && (claim_.rounds > 0 ? repeats() : has_right_word());
  }

 private:
  // At the start, or just after a step.
  struct Station {
    checker::Point point;  // without its clocks, unless there are rounds
    Int128 date;
    bool is_after_premise;
  };

  void arrive() {
    if (claim_.loop == 0 && claim_.broken == nullptr) return;
    stations_.push_back({claim_.rounds > 0 ? point_ : checker::Point{point_.discrete, {}}, date_, !awaits_premise_});
  }
  bool keeps(const checker::Point& now) {
    return claim_.kept == nullptr || awaits_premise_ || concrete_.holds(*claim_.kept, now);
  }
  bool keeps_throughout(std::optional<Int128> delay) {
    return concrete_.holds_throughout(point_, delay, [&](const checker::Point& now) { return keeps(now); });
  }

  bool wait_until(Int128 date) {
    const Int128 delay = date - std::exchange(date_, date);
    if (!concrete_.may_wait(point_, delay) || !keeps_throughout(delay)) return false;
    point_ = point_.after(delay);
    return true;
  }

  bool take(const Transition& transition) {
    if (transition.empty()) return !std::exchange(awaits_premise_, false) || concrete_.holds(*claim_.premise, point_);
    for (checker::Concrete::Step& step : concrete_.steps_from(point_)) {
      if (step.edges != transition || !step.target) continue;
      point_ = std::move(*step.target);
      arrive();
      return true;
    }
    return false;
  }

  [[nodiscard]] bool has_label(const std::string& label) const {
    for (std::size_t index = 0; const Process& process : system_.processes) {
      if (std::ranges::count(process.locations[point_.discrete[index++]].labels, label) > 0) return true;
    }
    return false;
  }

  bool has_right_end() {
    if (claim_.is_final &&
        !(keeps_throughout(std::nullopt) && (concrete_.may_wait_for_ever(point_) || concrete_.is_deadlock(point_))))
      return false;
    return !awaits_premise_ && keeps(point_) && (claim_.at_end == nullptr || concrete_.holds(*claim_.at_end, point_)) &&
           (!claim_.exceeded || !concrete_.holds(*claim_.exceeded, point_)) &&
           std::ranges::all_of(claim_.labels, [&](const std::string& label) { return has_label(label); });
  }

  // The stations from `first` up to `end` repeat for ever.
  bool breaks_formula(std::size_t first, std::size_t end) {
    const auto is_true = [&](std::uint32_t atom, std::size_t station) {
      return concrete_.holds({.kind = Condition::Kind::term, .term = claim_.broken->atoms[atom]},
                             stations_[station].point);
    };
    return claim_.broken == nullptr || !explore::is_true_on_lasso(claim_.broken->shape, end, first, is_true);
  }

  bool has_right_word() {
    if (stations_.empty()) return true;
    const std::size_t last = stations_.size() - 1;
    if (claim_.loop == 0) return breaks_formula(last, last + 1);
    return claim_.loop <= last && stations_[last - claim_.loop].point.discrete == point_.discrete &&
           breaks_formula(last - claim_.loop, last);
  }

  // Points of one region can take the same steps, into points of one region again. A further clock that is 0 at both
  // changes nothing about that. So if a unit of time passes between them, it does in each repetition.
  bool repeats() {
    if (claim_.rounds * claim_.loop >= stations_.size()) return false;
    std::map<checker::Point, std::size_t> firsts;
    for (std::size_t own = stations_.size() - 1 - (claim_.rounds * claim_.loop); own < stations_.size();
         own += claim_.loop) {
      if (!stations_[own].is_after_premise) continue;
      const std::size_t first = firsts.try_emplace(concrete_.region_of(stations_[own].point), own).first->second;
      if (first < own && (claim_.broken == nullptr || stations_[own].date - stations_[first].date >= unit_))
        return breaks_formula(first, own);
    }
    return false;
  }

  const System& system_;
  const TimedRun& run_;
  const RunClaim& claim_;
  const Control& control_;
  Int128 unit_;
  checker::Concrete concrete_;
  checker::Point point_;
  Int128 date_ = 0;
  bool awaits_premise_ = claim_.premise != nullptr;
  std::vector<Station> stations_;
};

}  // namespace

bool is_run_to(const System& system, const TimedRun& run, const RunClaim& claim, const Control& control) {
  return Replay(system, run, claim, control).is_as_claimed();
}

}  // namespace taut::automata
