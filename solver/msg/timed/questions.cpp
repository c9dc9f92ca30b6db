#include "msg/timed/questions.h"

#include <fmt/format.h>

#include "msc/basic.h"
#include "msg/timed/consistency.h"
#include "msg/timed/paths.h"
#include "msg/timed/races.h"
#include "msg/timed/runs.h"
#include "msg/timed/tightening.h"

namespace taut::msg {
namespace {

using GraphQuestion = evidence::Answer (*)(const FlatGraph&, const explain::Settings&, Control&);

// What stops one root leaves the others to be answered.
template <class Ask>
std::vector<evidence::Answer> ask_each_root(const Specification& specification, Ask ask) {
  std::vector<evidence::Answer> answers;
  for (const DiagramId root : specification.document().roots) {
    try {
      answers.push_back(ask(root));
    } catch (const Undecided& undecided) {
      answers.push_back(evidence::Answer::unknown(undecided.what()));
    }
  }
  return answers;
}

std::vector<evidence::Answer> ask_about_timings(const Specification& specification, GraphQuestion question,
                                                const explain::Settings& settings, Control& control) {
  return ask_each_root(specification, [&](DiagramId root) {
    if (const msc::OrderedChart* chart = specification.chart(root))
      return msc::check_chart(*chart, specification.rules(), settings, control);
    return question(FlatGraph(specification, root, FlatGraph::Reading::visual, control), settings, control);
  });
}

evidence::Answer merged(std::vector<evidence::Answer> answers) {
  evidence::Answer all;
  for (evidence::Answer& answer : answers) all.merge(std::move(answer));
  if (all.verdict != Verdict::unknown) all.reason.clear();
  return all;
}

// The answers that have the first of these verdicts that occurs.
evidence::Answer merged_by_rank(std::vector<evidence::Answer> answers, std::initializer_list<Verdict> ranking) {
  for (const Verdict verdict : ranking) {
    if (std::ranges::count(answers, verdict, &evidence::Answer::verdict) == 0) continue;
    std::erase_if(answers, [&](const evidence::Answer& answer) { return answer.verdict != verdict; });
  }
  return merged(std::move(answers));
}

void name_unused(const Specification& specification, const std::set<Position>* used, evidence::Tightening& result) {
  evidence::Evidence evidence{.kind = "unused", .message = "no run that has a timing uses these"};
  for (const Diagram& diagram : specification.document().diagrams) {
    const auto* graph = std::get_if<Graph>(&diagram.body);
    if (graph == nullptr || used == nullptr) continue;
    for (const Graph::Node& node : graph->nodes) {
      if (node.target.valid() && !node.name.empty() && !used->contains(node.position))
        evidence.places.push_back({node.position, "node " + node.name});
    }
  }
  for (std::size_t index = 0; const Written& item : specification.declarations().written) {
    if (result.values[index++].empty() && item.is_listed()) evidence.places.push_back({item.position, item.name});
  }
  std::ranges::stable_sort(evidence.places, {}, &Remark::position);
  if (!evidence.places.empty()) result.answer.evidence.push_back(std::move(evidence));
}

// A `default` has the values of all its uses together, which hides it if one of them is narrowed.
void name_narrowed_uses(const Specification& specification, evidence::Tightening& result) {
  const Bounds& bounds = specification.bounds();
  evidence::Evidence evidence{.kind = "narrowed", .message = "these messages cannot take all values of their default"};
  for (const auto& [use, values] : result.uses) {
    const auto [position, written] = use;
    if (values == bounds.sets[written]) continue;
    const Written& item = specification.declarations().written[written];
    evidence.places.push_back(
        {position, fmt::format("{} (line {}): {} → {}", item.name, item.position.line,
                               bounds.scale.readable(bounds.sets[written]), bounds.scale.readable(values))});
  }
  if (!evidence.places.empty()) result.answer.evidence.push_back(std::move(evidence));
}

evidence::Tightening tighten_root(const Specification& specification, DiagramId root, const explain::Settings& settings,
                                  std::set<Position>& used, Control& control) {
  if (const msc::OrderedChart* chart = specification.chart(root))
    return msc::tighten_chart(*chart, specification.rules(), settings, control);
  if (settings.all_pairs)
    throw InputError(specification.document().diagrams[root].position,
                     "--all-pairs takes charts and networks, but no graph");
  try {
    const FlatGraph graph(specification, root, FlatGraph::Reading::visual, control);
    if (settings.method == tcsp::Method::learning) return tighten_graph(graph, settings, used, control);
    evidence::Tightening listed = tighten_runs_in_turn(graph, settings, control);
    if (listed.answer.verdict == Verdict::unknown) listed.values = specification.bounds().sets;
    return listed;
  } catch (const Undecided& undecided) {
    return {evidence::Answer::unknown(undecided.what()), specification.bounds().sets};
  }
}

}  // namespace

evidence::Answer check_consistent(const Specification& specification, const explain::Settings& settings,
                                  Control& control) {
  const GraphQuestion question = settings.method == tcsp::Method::learning ? check_all_paths : check_all_paths_in_turn;
  return merged_by_rank(ask_about_timings(specification, question, settings, control),
                        {Verdict::fails, Verdict::unknown});
}

evidence::Answer check_weakly_consistent(const Specification& specification, const explain::Settings& settings,
                                         Control& control) {
  const GraphQuestion question = settings.method == tcsp::Method::learning ? check_some_run : check_some_run_in_turn;
  return merged_by_rank(ask_about_timings(specification, question, settings, control),
                        {Verdict::holds, Verdict::unknown});
}

evidence::Answer check_race_free(const Specification& specification, const explain::Settings& settings,
                                 Control& control) {
  return merged(ask_each_root(specification, [&](DiagramId root) {
    return check_races(FlatGraph(specification.interleaved(), root, FlatGraph::Reading::causal, control), settings,
                       control);
  }));
}

evidence::Answer check_untimed(const Specification& specification, std::span<const UntimedCheck> checks,
                               Control& control) {
  return merged(ask_each_root(specification, [&](DiagramId root) {
    const FlatGraph graph(specification.interleaved(), root, FlatGraph::Reading::untimed, control);
    evidence::Answer answer;
    for (const UntimedCheck check : checks) answer.merge(check(graph, control));
    return answer;
  }));
}

evidence::Tightening tighten_diagrams(const Specification& specification, const explain::Settings& settings,
                                      Control& control) {
  evidence::Tightening all;
  std::vector<evidence::Answer> answers;
  std::set<Position> used;
  for (const DiagramId root : specification.document().roots) {
    evidence::Tightening one = tighten_root(specification, root, settings, used, control);
    answers.push_back(std::move(one.answer));
    std::ranges::move(one.pairs, std::back_inserter(all.pairs));
    all.uses.merge(one.uses);
    if (all.values.empty()) all.values.swap(one.values);
    for (std::size_t index = 0; index < one.values.size(); ++index) {
      if (!one.values[index].empty()) all.values[index] = all.values[index] | one.values[index];
    }
  }
  all.answer = merged_by_rank(std::move(answers), {Verdict::unknown, Verdict::holds});
  if (all.answer.verdict != Verdict::holds) return all;
  name_narrowed_uses(specification, all);
  name_unused(specification, settings.method == tcsp::Method::learning ? &used : nullptr, all);
  return all;
}

}  // namespace taut::msg
