#include "search/dense_theory.h"

#include <algorithm>

#include "dbm/closure.h"
#include "search/path_finder.h"

namespace taut::search {
namespace {

template <class Lane>
class DenseTheory final : public Theory {
 public:
  DenseTheory(const Formula& formula, dbm::Weights weights, const dbm::Matrix<Ticks>& closed, Ticks reach,
              Control& control)
      : control_(control),
        weights_(weights),
        reach_(reach),
        matrix_(closed.size()),
        alarms_(closed.size(), kSilent),
        next_watch_(closed.size() * matrix_.stride()),
        paths_(closed.size()),
        scratch_(matrix_.stride()),
        minima_(matrix_.stride()),
        anchor_(matrix_.size()) {
    for (std::size_t from = 0; from < closed.size(); ++from) {
      for (std::size_t to = 0; to < closed.size(); ++to) {
        const Ticks entry = closed.row(from)[to];
        if (entry != dbm::Matrix<Ticks>::kNoPath) matrix_.lower(from, to, static_cast<Lane>(entry));
      }
    }
    facts_ = std::make_shared<const dbm::Matrix<Lane>>(matrix_);
    for (const Edge fact : formula.facts()) {
      const Arc arc = arc_of(fact);
      if (arc.weight == matrix_.row(arc.from)[arc.to]) paths_.add(arc.from, arc.to, arc.weight, Literal());
    }
    for (const Edge edge : formula.meanings()) arcs_.push_back(arc_of(edge));
    set_alarms();
  }

  [[nodiscard]] std::unique_ptr<Theory> clone() const override { return std::make_unique<DenseTheory>(*this); }

  void push_level() override { levels_.push_back({saved_, fired_.size(), paths_.size()}); }

  void pop_to_level(std::size_t level) override {
    const Level mark = levels_[level];
    levels_.resize(level);
    dbm::Update<Lane> log = update();
    kernels_.undo(log, mark.saved);
    saved_ = mark.saved;
    for (; fired_.size() > mark.fired; fired_.pop_back()) arm(fired_.back().first, fired_.back().second);
    paths_.keep(mark.arcs);
  }

  bool assume(Literal literal) override {
    const Arc* const arcs = &arcs_[first_place(literal)];
    return (!is_news(arcs[1]) || insert(arcs[1], literal)) && (!is_news(arcs[0]) || insert(arcs[0], literal));
  }

  void explain_conflict(Marks marks, std::vector<Literal>& clause) override {
    paths_.find(matrix_, {refused_.to, refused_.from}, -refused_.weight, paths_.size(), marks, clause);
  }

  void explain(Implication implication, Marks marks, std::vector<Literal>& clause) override {
    const Arc arc = arcs_[implication.place];
    paths_.find(matrix_, {arc.to, arc.from}, -arc.weight, implication.edges, marks, clause);
  }

  [[nodiscard]] Literal roomier(Variable variable) const override {
    const auto slack = [&](Literal literal) {
      const Arc arc = arcs_[first_place(literal)];
      return arc.weight == kNoPath ? 0 : Ticks{matrix_.row(arc.to)[arc.from]} + arc.weight;
    };
    const Literal positive = Literal::positive(variable);
    return slack(positive) > slack(~positive) ? positive : ~positive;
  }

  void solution(std::vector<Int128>& times) override {
    kernels_.column_minima(matrix_.row(0), matrix_.size(), matrix_.stride(), anchor_.data(), minima_.data());
    times.assign(minima_.data(), minima_.data() + matrix_.size());
  }

  void set_query(Pair pair, Interval range) override {
    arcs_[first_place(kQuery)] = arc_of(Edge::upper(pair, range));
    arcs_[first_place(kQuery) + 1] = arc_of(Edge::lower(pair, range));
  }

  void exclude(Pair pair, Interval range) override {
    lower_upper_bounds(pair, range);
    lower_upper_bounds(pair.reversed(), range.negated());
  }

  void project(std::span<const Edge> edges, std::span<const Pair> pairs, std::size_t /*needed*/,
               std::span<Interval> values) override {
    const Ticks latest = std::ranges::max(std::span(minima_).first(anchor_.size()));
    for (std::size_t point = 0; point < anchor_.size(); ++point)
      anchor_[point] = static_cast<Lane>(std::max(minima_[point] - latest, -reach_));
    scenario_ = *facts_;
    for (const Edge edge : edges) scenario_.lower(edge.from, edge.to, arc_of(edge).weight);
    if (!dbm::close(scenario_, control_, kernels_)) throw std::logic_error("a scenario has no solution");
    const auto bound = [&](PointId from, PointId to) {
      const Ticks entry = scenario_.row(from)[to];
      return entry == kNoPath ? Cut::infinity() : weights_.cut(entry);
    };
    for (std::size_t index = 0; const auto [from, to] : pairs) {
      values[index++] = {bound(to, from).mirror(), bound(from, to)};
    }
  }

 private:
  static constexpr Lane kNoPath = dbm::Matrix<Lane>::kNoPath;
  static constexpr Lane kSilent = std::numeric_limits<Lane>::min();

  struct Arc {
    PointId from{0};
    PointId to{0};
    Lane weight = kNoPath;
  };
  // The edge in `place` is refuted when the cell falls below `alarm`. A cell's watches descend, and end with a silent
  // one.
  struct Watch {
    Lane alarm = kSilent;
    std::uint32_t place = 0;
  };
  struct Level {
    std::size_t saved;
    std::size_t fired;
    std::size_t arcs;
  };

  // An edge beyond the reach is always true or always false, and stays so when clamped.
  [[nodiscard]] Arc arc_of(Edge edge) const {
    if (!edge.bound.finite()) return {};
    return {edge.from, edge.to, static_cast<Lane>(std::clamp(weights_.of<Ticks>(edge.bound), -reach_ - 1, reach_ + 1))};
  }

  [[nodiscard]] std::uint32_t cell(PointId from, PointId to) const { return (from * matrix_.stride()) + to; }

  void set_alarms() {
    std::vector<std::tuple<std::uint32_t, Lane, std::uint32_t>> order;
    for (std::uint32_t place = 0; place < arcs_.size(); ++place) {
      const Arc arc = arcs_[place];
      if (arc.weight != kNoPath) order.emplace_back(cell(arc.to, arc.from), arc.weight, place);
    }
    std::ranges::sort(order);
    alarmed_.resize(order.size());
    watches_.emplace_back();
    for (auto next = order.begin(); next != order.end();) {
      const std::uint32_t at = std::get<0>(*next);
      const std::uint32_t first = watches_.size();
      for (; next != order.end() && std::get<0>(*next) == at; ++next) {
        watches_.push_back({static_cast<Lane>(-std::get<1>(*next)), std::get<2>(*next)});
      }
      watches_.emplace_back();
      arm(at, first);
      fire(at);
    }
  }

  void arm(std::uint32_t at, std::uint32_t watch) {
    next_watch_[at] = watch;
    alarms_.row(0)[at] = watches_[watch].alarm;
  }

  void fire(std::uint32_t at) {
    const std::uint32_t first = next_watch_[at];
    fired_.emplace_back(at, first);
    std::uint32_t watch = first;
    for (const Lane entry = matrix_.row(0)[at]; entry < watches_[watch].alarm;) ++watch;
    arm(at, watch);
    // The last has the strongest negation, which makes the edges of the others old news.
    while (watch-- > first) implied.push_back({watches_[watch].place, paths_.size()});
  }

  dbm::Update<Lane> update() {
    return {matrix_.row(0),      alarms_.row(0),      matrix_.size(), matrix_.stride(), scratch_.data(),
            saved_lanes_.data(), saved_cells_.data(), saved_,         alarmed_.data(),  0};
  }

  [[nodiscard]] bool is_news(Arc arc) const { return arc.weight < matrix_.row(arc.from)[arc.to]; }

  bool insert(Arc arc, Literal literal) {
    if (Ticks{matrix_.row(arc.to)[arc.from]} + arc.weight < 0) {
      refused_ = arc;
      return false;
    }
    if ((saved_ * kernels_.lanes) + next_watch_.size() > saved_lanes_.size()) {
      saved_cells_.resize(2 * (saved_ + (next_watch_.size() / kernels_.lanes)));
      saved_lanes_.resize(saved_cells_.size() * kernels_.lanes);
    }
    paths_.add(arc.from, arc.to, arc.weight, levels_.empty() ? Literal() : literal);
    dbm::Update<Lane> change = update();
    kernels_.insert(change, arc.from, arc.to, arc.weight);
    saved_ = levels_.empty() ? 0 : change.saved;
    for (const std::uint32_t at : std::span(alarmed_).first(change.alarmed_count)) fire(at);
    return true;
  }

  // An upper bound that ends inside an excluded range may as well end where the range begins.
  void lower_upper_bounds(Pair pair, Interval range) {
    if (!range.low.finite()) return;
    const Arc begin = arc_of({pair.from, pair.to, range.low});
    const Lane end = arc_of({pair.from, pair.to, range.high}).weight;
    const std::uint32_t at = cell(pair.to, pair.from);
    for (std::uint32_t watch = next_watch_[at]; watches_[watch].alarm != kSilent; ++watch) {
      Lane& weight = arcs_[watches_[watch].place].weight;
      if (weight <= end) weight = std::min(weight, begin.weight);
      watches_[watch].alarm = static_cast<Lane>(-weight);
    }
    fire(at);
    if (matrix_.row(pair.from)[pair.to] <= end && is_news(begin) && !insert(begin, Literal())) {
      throw std::logic_error("a range with a solution was excluded");
    }
  }

  Control& control_;
  dbm::Kernels<Lane> kernels_ = dbm::best_kernels<Lane>();
  dbm::Weights weights_;
  Ticks reach_;
  std::shared_ptr<const dbm::Matrix<Lane>> facts_;
  dbm::Matrix<Lane> matrix_;
  dbm::Matrix<Lane> alarms_;
  dbm::Matrix<Lane> scenario_;
  std::vector<Arc> arcs_;  // by place
  Arc refused_;
  std::vector<Watch> watches_;
  std::vector<std::uint32_t> next_watch_;  // by cell
  PathFinder paths_;

  std::vector<Level> levels_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> fired_;  // a cell, and the watch that it had before
  dbm::Lanes<Lane> saved_lanes_;
  std::vector<std::uint32_t> saved_cells_;
  std::size_t saved_ = 0;
  std::vector<std::uint32_t> scratch_;
  std::vector<std::uint32_t> alarmed_;
  dbm::Lanes<Lane> minima_;
  std::vector<Lane> anchor_;  // between -reach and 0
};

}  // namespace

template <class Lane>
std::unique_ptr<Theory> make_dense_theory(const Formula& formula, dbm::Weights weights,
                                          const dbm::Matrix<Ticks>& closed, Ticks reach, Control& control) {
  return std::make_unique<DenseTheory<Lane>>(formula, weights, closed, reach, control);
}

using Made = std::unique_ptr<Theory>;
template Made make_dense_theory<std::int16_t>(const Formula&, dbm::Weights, const dbm::Matrix<Ticks>&, Ticks, Control&);
template Made make_dense_theory<std::int32_t>(const Formula&, dbm::Weights, const dbm::Matrix<Ticks>&, Ticks, Control&);
template Made make_dense_theory<std::int64_t>(const Formula&, dbm::Weights, const dbm::Matrix<Ticks>&, Ticks, Control&);

}  // namespace taut::search
