#include "draw/networks.h"

#include <fmt/format.h>

namespace taut::draw {

DotGraph network_picture(const tcsp::Problem& problem, std::span<const tcsp::NamedPoint> points,
                         const std::vector<Written>& written, const Marks& marks, bool shows_times) {
  std::vector<std::string> times(points.size());
  if (shows_times) {
    for (const auto& [point, time] : marks.timing()->moments)
      times[point.index] = " at " + marks.time_text({time, marks.timing()->places});
  }
  DotGraph dot;
  for (const tcsp::NamedPoint& named : points) dot.node(named.point, named.name + times[named.point]);
  for (const auto* uses : {&problem.uses, &problem.required}) {
    for (const auto& [id, pair, event] : *uses) {
      const Label label = marks.label_of(written[id]);
      dot.arc(pair.from, pair.to, marks.judged_text_of(written[id]), label.ink);
      dot.explain(label.ink);
    }
  }
  for (std::size_t index = 0; const WrittenId first : problem.causes) {
    const std::span<const Term> terms = problem.network.terms(ConstraintId(index++));
    for (std::size_t term = 0; term < terms.size() && terms.size() > 1; ++term) {
      const Position line = written[first].position;
      dot.arc(terms[term].pair.from, terms[term].pair.to,
              fmt::format("or (line {}) {}", line.line, marks.label_of(written[first + term]).text), marks.ink_at(line),
              "style=dashed");
      dot.explain(marks.ink_at(line));
    }
  }
  return dot;
}

}  // namespace taut::draw
