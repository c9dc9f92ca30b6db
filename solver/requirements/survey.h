// The values of the watched sets over all runs of one graph, where events wait.
//
// Three methods share the work. Chains give the extremes in polynomial time, but ignore what is assumed; an extreme
// stands if nothing assumed can bind, or if a run that meets the assumptions reaches it. What is left goes to the zones
// of `tighten`. A few short paths are also solved one by one as networks, which gives their whole sets of values.
// With folds, `run` only follows chains, since zones cannot show a run through them.
#pragma once

#include "explain/judgement.h"
#include "msg/timed/observing.h"
#include "requirements/course.h"

namespace taut::requirements {

// For comparing the methods: one of the slow ones alone. `paths` takes graphs without cycles.
enum class SurveyMethod : std::uint8_t { all, paths, zones };

class Survey {
 public:
  struct Finding {
    evidence::Values values{};
    // Whether the first event of a deadline can happen without the second, for certain and possibly.
    bool is_missed = false;
    bool may_be_missed = false;
    std::optional<Reason> doubt{};
  };

  // The graph, and what the rules refer to, must outlive this. Throws Undecided.
  Survey(const msg::FlatGraph& graph, msc::Rules rules, const msg::Options& options, Control& control);
  Survey(const Survey&) = delete;
  Survey& operator=(const Survey&) = delete;
  ~Survey() = default;

  [[nodiscard]] const msg::FlatGraph& graph() const { return graph_; }

  // Of each watched set that is on a path. For a watched set that is no requirement, only the greatest value is looked
  // for.
  std::map<WrittenId, Finding> run(SurveyMethod method);

  // After `run`: whether the other methods could find out more.
  [[nodiscard]] bool is_open() const;
  // After `run`, where the graph has folds and is too large without them.
  std::map<WrittenId, Finding> run_zones();
  // Whether `run` can take the graph's folds.
  [[nodiscard]] bool can_count() const { return separations_.counting().is_faithful(); }

  // After `run`: a course on which one of these uses of the set has one of these values. Nothing if it is too long.
  std::optional<Course> find(tcsp::Uses uses, WrittenId written, const IntervalSet& values);
  // A path on which the greatest value of the set grows without end, with a few rounds and no schedule.
  [[nodiscard]] std::optional<Course> sketch_endless(WrittenId written) const;
  // Why no run has the events of this set.
  void explain_no_timing(evidence::Judgement& judgement);

  // The sets that are assumed somewhere, and their extremes and a course to them if nothing were.
  [[nodiscard]] std::vector<WrittenId> assumptions() const;
  [[nodiscard]] std::optional<Chain> unassumed(WrittenId written, msg::Extreme extreme) const;
  [[nodiscard]] const Courses& courses() const { return courses_; }

 private:
  using Sites = std::map<WrittenId, std::vector<Site>>;
  // What is known of one extreme, as an upper end of the difference, which is negated for the least.
  struct End {
    std::optional<Chain> chain{};
    Cut certain = Cut::minus_infinity();
    Cut possible = Cut::infinity();

    [[nodiscard]] bool is_exact() const { return certain == possible; }
  };
  struct Watched {
    std::array<End, 2> ends{};  // by Extreme
    End miss{.possible = Cut::minus_infinity()};
    std::optional<evidence::Values> whole{};
    std::optional<Reason> doubt{};
  };

  [[nodiscard]] Sites sites_of(tcsp::Uses uses) const;
  [[nodiscard]] bool needs_whole_set(WrittenId written) const;
  [[nodiscard]] bool is_open_at(WrittenId written, msg::Extreme extreme) const;
  [[nodiscard]] bool is_decided(WrittenId written) const;
  [[nodiscard]] bool has_searched(WrittenId written, std::optional<msg::Extreme> extreme) const;
  void attempt(const std::function<void()>& search);
  void close_by_zones();
  [[nodiscard]] Finding finding_of(WrittenId written) const;
  [[nodiscard]] std::map<WrittenId, Finding> findings() const;

  // survey_chains.cpp
  [[nodiscard]] bool assumes_nothing() const;
  [[nodiscard]] bool is_only_way(explore::Digraph::ArcIndex arc) const;
  void follow_chains();
  [[nodiscard]] bool gains_freely(const Chain& chain, const Course& course) const;
  void confirm(End& end, WrittenId written, std::size_t sites) const;

  // survey_solvers.cpp
  [[nodiscard]] bool has_few_short_paths() const;
  void list_paths();
  msg::RunFinder& add_zones(std::optional<msg::Extreme> extreme, const std::vector<WrittenId>& wanted, bool is_decided);
  void search_zones(std::optional<msg::Extreme> extreme, const std::vector<WrittenId>& wanted, bool is_decided);

  // survey_examples.cpp
  [[nodiscard]] std::optional<Course> find_along(const End& end, const IntervalSet& values) const;

  const msg::FlatGraph& graph_;
  msc::Rules rules_;
  const msg::Options& options_;
  Control& control_;
  msg::Automaton automaton_;
  Separations separations_;
  Courses courses_;
  Sites required_;
  Sites missed_;
  Sites assumed_;
  bool is_one_path_ = false;
  bool has_earliest_ = false;
  bool are_chains_exact_ = false;
  bool is_one_interval_ = false;  // whether each set of values has no gaps
  std::map<WrittenId, Watched> watched_;
  SurveyMethod method_ = SurveyMethod::all;
  bool has_listed_ = false;
  struct Zones {
    msc::Rules rules;
    std::optional<msg::Extreme> extreme;
    std::vector<std::set<msc::Slot>> influential{};
    std::unique_ptr<msg::RunFinder> finder{};
  };
  std::deque<Zones> zones_;
};

}  // namespace taut::requirements
