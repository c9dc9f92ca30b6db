#include "msg/questions.h"
#include "msc/basic.h"
namespace taut {
namespace {
const OrderedChart& only(const Specification& s) {
  if (s.document().roots.size() != 1 || !s.chart(s.document().roots[0]))
    throw InputError({}, "graphs are not supported");
  return *s.chart(s.document().roots[0]);
}
}  // namespace
Answer check_proper(const Specification& s, Control&) {
  auto e = improper_constraints(only(s), s.declarations());
  return {e.empty() ? Verdict::holds : Verdict::fails, "", e};
}
Answer check_consistent(const Specification& s, const Settings& settings, Control& control) {
  return check_chart(only(s), {s.declarations(), s.bounds()}, settings, control);
}
Answer check_weakly_consistent(const Specification& s, const Settings& settings, Control& control) {
  return check_consistent(s, settings, control);
}
Answer check_race_free(const Specification&, const Settings&, Control&) {
  throw InputError({}, "races are not supported");
}
Tightening tighten_diagrams(const Specification& s, const Settings& settings, Control& control) {
  return tighten_chart(only(s), {s.declarations(), s.bounds()}, settings, control);
}
}  // namespace taut
