#include "search/theory.h"

#include "dbm/closure.h"
#include "search/dense_theory.h"
#include "search/sparse_theory.h"

namespace taut::search {
namespace {

// Where nothing is known of how hard the search will be.
constexpr std::size_t kUsualDensePoints = 512;

// If the facts bound every difference, all later entries lie within those bounds too.
std::optional<Ticks> largest_entry(const dbm::Matrix<Ticks>& closed) {
  Ticks largest = 0;
  for (std::size_t from = 0; from < closed.size(); ++from) {
    for (const Ticks entry : std::span(closed.row(from), closed.size())) largest = std::max(largest, magnitude(entry));
  }
  return largest == dbm::Matrix<Ticks>::kNoPath ? std::nullopt : std::optional(largest);
}

}  // namespace

std::unique_ptr<Theory> make_theory(const Formula& formula, const TheoryOptions& options, Control& control) {
  const dbm::Weights weights = options.weights;
  const std::size_t points = formula.points();
  const bool few_points =
      options.representation != Representation::sparse &&
      points <= (options.representation == Representation::dense ? kMostDensePoints : kUsualDensePoints);
  if (!few_points) return make_sparse_theory(formula, weights, control);
  Int128 range = formula.longest_path(weights);
  // Any edge may be replaced by one that is as heavy as a whole path.
  if (options.query_extent) {
    range = (std::max(range, weights.of(Cut::above(*options.query_extent))) + 1) * (points + 1);
  }
  if (!dbm::Matrix<Ticks>::fits(range)) return make_sparse_theory(formula, weights, control);

  control.check_room(4 * sizeof(Ticks) * points * points);
  dbm::Matrix<Ticks> closed(points);
  for (const Edge fact : formula.facts()) closed.lower(fact.from, fact.to, weights.of<Ticks>(fact.bound));
  control.count({.closures = 1});
  if (!dbm::close(closed, control)) return nullptr;
  const Ticks reach = largest_entry(closed).value_or(static_cast<Ticks>(range));
  if (dbm::Matrix<std::int16_t>::fits(reach))
    return make_dense_theory<std::int16_t>(formula, weights, closed, reach, control);
  if (dbm::Matrix<std::int32_t>::fits(reach))
    return make_dense_theory<std::int32_t>(formula, weights, closed, reach, control);
  return make_dense_theory<std::int64_t>(formula, weights, closed, reach, control);
}

}  // namespace taut::search
