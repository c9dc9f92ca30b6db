#include "msg/checking/walk.h"

#include "msg/checking/steps.h"

namespace taut::msg::checking {
namespace {

class Walk {
 public:
  explicit Walk(const FlatGraph& graph) : graph_(graph) {}

  [[nodiscard]] Vertex here() const { return here_; }

  // From its second round on, a leg adds the same to each count. So the rounds up to the last are skipped, and a count
  // that has grown too large still shows in that one.
  void take(const evidence::Leg<Vertex>& leg) {
    for (std::uint64_t round = 0; round < leg.times; ++round) {
      const std::map<const Fold*, Int128> before = round == 1 ? rounds_ : std::map<const Fold*, Int128>();
      for (const auto& inner : leg.inner) take(inner);
      for (const Vertex node : leg.items) go_to(node);
      if (round != 1 || leg.times <= 3) continue;
      for (const auto& [fold, count] : before) {
        const Int128 gain = rounds_[fold] - count;
        if (gain > Int128{fold->most / (leg.times - 3)}) reject("its path has too many rounds of a loop");
        rounds_[fold] += gain * (leg.times - 3);
      }
      round = leg.times - 2;
    }
  }

 private:
  void go_to(Vertex node) {
    if (std::exchange(is_fresh_, false) && node == 0) return;
    const explore::Digraph& shape = graph_.shape();
    if (std::ranges::none_of(shape.leaving(here_), [&](auto arc) { return shape.arcs()[arc].to == node; }))
      reject("its path is none of the graph's");
    if (const Fold* fold = graph_.fold_ended_by(here_)) {
      const Int128 done = ++rounds_[fold];
      if (done + (fold->contains(node) ? 1 : 0) > fold->most) reject("its path has too many rounds of a loop");
      if (!fold->contains(node) && done < fold->least) reject("its path has too few rounds of a loop");
    }
    if (const Fold* fold = graph_.fold_begun_by(node)) rounds_[fold] = 0;
    here_ = node;
  }

  const FlatGraph& graph_;
  Vertex here_ = 0;
  bool is_fresh_ = true;
  std::map<const Fold*, Int128> rounds_;  // that have been left behind since the gate
};

}  // namespace

Vertex require_path(const FlatGraph& graph, const Route& route) {
  Walk walk(graph);
  for (const auto& leg : route.legs()) walk.take(leg);
  return walk.here();
}

}  // namespace taut::msg::checking
