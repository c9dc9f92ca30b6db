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
        scratch_((matrix_.stride() / 64) + 1),
        minima_(matrix_.stride()),
        anchor_(matrix_.size()) {
    is_saved_.resize((matrix_.size() + 63) / 64 * (matrix_.stride() / kernels_.lanes));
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

  void push_level() override {
    levels_.push_back({inserted_.size(), fired_.size(), paths_.size()});
    begin_saving();
  }

  void pop_to_level(std::size_t level) override {
    const Level mark = levels_[level];
    if (mark.inserted < first_logged_) {
      rebuild(mark.inserted);
    } else if (mark.inserted < inserted_.size()) {
      dbm::Update<Lane> log = update();
      saved_ = inserted_[mark.inserted].saved;
      kernels_.undo(log, saved_);
      inserted_.resize(mark.inserted);
    }
    levels_.resize(level);
    begin_saving();
    for (; fired_.size() > mark.fired; fired_.pop_back()) arm(fired_.back().first, fired_.back().second);
    paths_.keep(mark.arcs);
  }

  bool assume(Literal literal) override {
    const Arc* const arcs = &arcs_[first_place(literal)];
    if (play_ > 0 && !levels_.empty()) return assume_with_play(literal);
    return (!is_news(arcs[1]) || insert(arcs[1], literal)) && (!is_news(arcs[0]) || insert(arcs[0], literal));
  }

  void explain_conflict(Marks marks, std::vector<Literal>& clause) override {
    paths_.find(matrix_, {refused_.to, refused_.from}, -refused_.weight, paths_.size(), marks, clause, new_walk());
    if (play_ > 0) clause.push_back(~kQuery);
  }

  void explain(Implication implication, Marks marks, std::vector<Literal>& clause) override {
    const Arc arc = arcs_[implication.place];
    // Every path that is short enough crosses the edge that came last. Two short searches cost far less than a long
    // one.
    const auto [ends, weight, literal] = paths_.edge(implication.edges - 1);
    const Ticks limit = -Ticks{arc.weight} - weight;
    std::vector<PointId>* const points = new_walk();
    const Ticks first = paths_.find(matrix_, {arc.to, ends.from}, limit - implication.rest, implication.edges - 1,
                                    marks, clause, points);
    if (literal.valid()) clause.push_back(~literal);
    paths_.find(matrix_, {ends.to, arc.from}, limit - first, implication.edges - 1, marks, clause, points);
    if (play_ > 0) clause.push_back(~kQuery);
  }

  void walk_at_root(Implication implication) override {
    const Arc arc = arcs_[implication.place];
    walk_among_facts({arc.to, arc.from}, -Ticks{arc.weight}, implication.edges);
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

  void set_play(PointId point, bool is_later, Ticks play, std::span<const Edge> edges) override {
    loose_ = point;
    loose_end_ = is_later ? &Arc::to : &Arc::from;
    play_ = weights_.of<Ticks>(Cut::above(play));
    loose_arcs_.clear();
    for (const Edge edge : edges) {
      const Arc arc = arc_of(edge);
      if (arc.*loose_end_ == loose_ && !is_news(arc)) loose_arcs_.push_back(arc);
    }
  }

  [[nodiscard]] bool has_play() const override { return play_ > 0; }

  void set_query(Pair pair, Interval range) override {
    play_ = 0;
    arcs_[first_place(kQuery)] = arc_of(Edge::upper(pair, range));
    arcs_[first_place(kQuery) + 1] = arc_of(Edge::lower(pair, range));
  }

  void exclude(Pair pair, Interval range) override {
    lower_upper_bounds(pair, range);
    lower_upper_bounds(pair.reversed(), range.negated());
  }

  void project(std::span<const Edge> edges, std::span<const Pair> pairs, std::span<Interval> values) override {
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

  [[nodiscard]] Int128 time_of(PointId point) const override { return minima_[point]; }

  // The least of two solutions is one. Here the other is the row of `from`, with that point earlier by the gain.
  void stretch(Pair pair, Int128 gain, Moves& moves) override {
    for (std::size_t point = 0; point < scenario_.size(); ++point) {
      const Lane distance = scenario_.row(pair.from)[point];
      const Int128 latest = Int128{minima_[pair.from]} - gain + distance;
      if (distance != kNoPath && latest < minima_[point]) moves.emplace_back(point, latest);
    }
  }

 private:
  static constexpr Lane kNoPath = dbm::Matrix<Lane>::kNoPath;
  // The log of overwritten vectors is dropped when it is as large as both of these together.
  static constexpr std::size_t kLoggedMatrices = 8;
  static constexpr std::size_t kLoggedBytes = 8 << 20;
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
  struct Inserted {
    Arc arc;
    std::uint32_t saved = 0;  // the length of the log before it
  };
  struct Level {
    std::size_t inserted;
    std::size_t fired;
    std::size_t arcs;
  };

  // An edge beyond the reach is always true or always false, and stays so when clamped.
  [[nodiscard]] Arc arc_of(Edge edge) const {
    if (!edge.bound.finite()) return {};
    return {edge.from, edge.to, static_cast<Lane>(std::clamp(weights_.of<Ticks>(edge.bound), -reach_ - 1, reach_ + 1))};
  }

  std::vector<PointId>* new_walk() {
    if (!keeps_walks) return nullptr;
    walk.clear();
    return &walk;
  }

  // The edges of level 0 have no literals.
  void walk_among_facts(Pair ends, Ticks limit, std::uint32_t edges) {
    std::vector<Literal> none;
    paths_.find(matrix_, ends, limit, edges, {}, none, new_walk());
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
    if (watch == first) return;
    const Ticks rest = inserted_.empty() ? 0 : matrix_.row(inserted_.back().arc.to)[arcs_[watches_[first].place].from];
    while (watch-- > first) implied.push_back({watches_[watch].place, paths_.size(), rest});
  }

  dbm::Update<Lane> update() {
    return {matrix_.row(0),
            alarms_.row(0),
            matrix_.size(),
            matrix_.stride(),
            scratch_.data(),
            saved_lanes_.data(),
            saved_cells_.data(),
            saved_,
            is_saved_.data(),
            alarmed_.data(),
            0};
  }

  [[nodiscard]] bool is_news(Arc arc) const { return arc.weight < matrix_.row(arc.from)[arc.to]; }

  // Every bound against moving the loose point is tighter by the play. What follows from that rests on the query.
  bool assume_with_play(Literal literal) {
    const auto add = [&](Arc arc, Ticks play) {
      if (arc.weight != kNoPath && arc.*loose_end_ == loose_)
        arc.weight = static_cast<Lane>(std::max(arc.weight - play, -reach_ - 1));
      return !is_news(arc) || insert(arc, literal);
    };
    const Arc* const arcs = &arcs_[first_place(literal)];
    if (literal != kQuery) return add(arcs[1], play_) && add(arcs[0], play_);
    return add(arcs[1], 0) && add(arcs[0], 0) &&
           std::ranges::all_of(loose_arcs_, [&](Arc arc) { return add(arc, play_); });
  }

  bool insert(Arc arc, Literal literal) {
    if (Ticks{matrix_.row(arc.to)[arc.from]} + arc.weight < 0) {
      refused_ = arc;
      return false;
    }
    paths_.add(arc.from, arc.to, arc.weight, levels_.empty() ? Literal() : literal);
    for (const std::uint64_t vector : std::span(alarmed_).first(enter(arc))) {
      for (std::uint32_t lanes = vector >> 32; lanes != 0; lanes &= lanes - 1)
        fire(static_cast<std::uint32_t>(vector) + std::countr_zero(lanes));
    }
    if (levels_.empty()) drop_log();
    return true;
  }

  // A level is undone as a whole, so it saves each vector once.
  void begin_saving() { std::ranges::fill(is_saved_, 0); }

  void drop_log() {
    saved_ = 0;
    first_logged_ = inserted_.size();
  }

  // Returns how many vectors have cells below their alarm.
  std::size_t enter(Arc arc) {
    const std::size_t vectors = next_watch_.size() / kernels_.lanes;
    if (saved_ + vectors > saved_cells_.size()) {
      const std::size_t most = (kLoggedMatrices * vectors) + (kLoggedBytes / sizeof(Lane) / kernels_.lanes);
      if (saved_ + vectors > most) drop_log();
      saved_cells_.resize(std::max(saved_cells_.size(), std::min(2 * (saved_ + vectors), most)));
      saved_lanes_.resize(saved_cells_.size() * kernels_.lanes);
    }
    inserted_.push_back({arc, static_cast<std::uint32_t>(saved_)});
    dbm::Update<Lane> change = update();
    kernels_.insert(change, arc.from, arc.to, arc.weight);
    saved_ = change.saved;
    return change.alarmed_count;
  }

  // Goes back further than the log does. The newest edges are entered one by one, so that the next steps back are
  // cheap.
  void rebuild(std::size_t count) {
    const std::size_t closed = count - std::min(count - levels_.front().inserted, matrix_.size());
    const std::vector<Inserted> newest(inserted_.data() + closed, inserted_.data() + count);
    inserted_.resize(closed);
    matrix_ = *facts_;
    for (const auto& [arc, saved] : inserted_) matrix_.lower(arc.from, arc.to, arc.weight);
    if (!dbm::close(matrix_, control_, kernels_)) throw std::logic_error("a trail has no solution");
    drop_log();
    // The alarms are still those of the deeper level, where every cell was at least as low, so none rings.
    for (const auto& [arc, saved] : newest) {
      begin_saving();
      enter(arc);
    }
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
    if (matrix_.row(pair.from)[pair.to] > end || !is_news(begin)) return;
    if (keeps_walks && end != kNoPath) {
      walk_among_facts(pair, Ticks{end} + 1, paths_.size());
      derived.emplace_back(Edge{pair.from, pair.to, range.low}, walk);
    }
    if (!insert(begin, Literal())) throw std::logic_error("a range with a solution was excluded");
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
  Ticks play_ = 0;
  PointId loose_;
  PointId Arc::* loose_end_ = &Arc::to;
  std::vector<Arc> loose_arcs_;  // that hold at level 0
  std::vector<Watch> watches_;
  std::vector<std::uint32_t> next_watch_;  // by cell
  PathFinder paths_;

  std::vector<Level> levels_;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> fired_;  // a cell, and the watch that it had before
  dbm::Lanes<Lane> saved_lanes_;
  std::vector<std::uint32_t> saved_cells_;
  std::size_t saved_ = 0;
  std::vector<std::uint64_t> is_saved_;
  std::vector<Inserted> inserted_;
  std::size_t first_logged_ = 0;
  std::vector<std::uint64_t> scratch_;
  std::vector<std::uint64_t> alarmed_;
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
