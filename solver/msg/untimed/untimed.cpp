#include "msg/untimed/untimed.h"

#include "msg/building/roots.h"

namespace taut::msg {
namespace {

// With each `par` multiplied out if it can be, since only then may its parts order each other's events.
FlatGraph untimed_graph(const Specification& specification, DiagramId root, Control& control) {
  try {
    return {specification.interleaved(), root, FlatGraph::Reading::untimed, control};
  } catch (const Undecided&) {
    if (specification.is_interleaved()) throw;
    FlatGraph graph(specification, root, FlatGraph::Reading::untimed, control);
    require_whole_messages(graph);
    return graph;
  }
}

}  // namespace

evidence::TimedAnswer check_untimed(const Specification& specification, std::span<const UntimedCheck> checks,
                                    Control& control) {
  return merged(ask_each_root(specification, [&](DiagramId root) {
    const FlatGraph graph = untimed_graph(specification, root, control);
    evidence::TimedAnswer answer;
    for (const UntimedCheck check : checks) {
      // Only this one asks which events can come first, where the parts of a `par` all count.
      const bool must_interleave = check == check_local_choice && !graph.specification().is_interleaved();
      answer.merge(
          must_interleave
              ? check(FlatGraph(specification.interleaved(), root, FlatGraph::Reading::untimed, control), control)
              : check(graph, control));
    }
    return answer;
  }));
}

}  // namespace taut::msg
