// One root with all its references expanded and its counted loops unrolled: a graph of basic charts and junctions.
//
// A reference to a graph becomes the nodes of that graph, between a junction that enters it and one that leaves it.
#pragma once

#include <map>

#include "explore/digraph.h"
#include "msc/timing.h"
#include "msg/specification.h"

namespace taut {

inline constexpr std::size_t kMostFlatNodes = 500'000;

struct FlatNode {
  // What a clause does once both ends of a reference are known.
  struct Tie {
    enum class Act : std::uint8_t { close, measure, open };
    Act act;
    Slot slot;  // its id is the written set
    Graph::End end = Graph::End::top;
  };

  struct Round {
    Position loop;
    std::uint64_t number;  // from 1
    std::uint64_t most;
  };

  std::string name{};  // with those of the references around it
  Position position{};
  const OrderedChart* chart = nullptr;
  const Order* order = nullptr;
  bool is_final = false;
  bool is_reference = false;  // a basic chart, or the entrance to a graph that has a name
  bool starts_loop = false;
  std::uint64_t earlier_rounds = 0;  // of that loop, which are unrolled before it
  std::optional<Round> round{};      // of a counted loop, which begins here

  // Gaps of this depth of nesting or more end unused here, except those that are `awaited`.
  std::uint32_t gap_depth = UINT32_MAX;
  std::vector<Slot> awaited{};
  std::vector<LinkId> forgotten{};
  // The depth of the timed reference that this junction enters, or leaves.
  std::optional<std::uint32_t> enters{};
  std::optional<std::uint32_t> leaves{};
  std::vector<Slot> tracked{};  // the first and last events so far of the timed references around this chart
  std::vector<Tie> ties{};      // sorted by their acts
};

class FlatGraph {
 public:
  // Only `required` has the clauses that are requirements. All readings number the nodes alike.
  enum class Reading : std::uint8_t { untimed, visual, required, causal };

  // Throws Undecided for an obstacle, a diagram that refers to itself, or too many nodes; and unless it is untimed,
  // for an improper span or an absolute time that does not start its runs.
  FlatGraph(const Specification& specification, DiagramId root, Reading reading, const Control& control);

  [[nodiscard]] const Specification& specification() const { return specification_; }
  [[nodiscard]] DiagramId root_id() const { return root_; }
  [[nodiscard]] const Diagram& root() const { return specification_.document().diagrams[root_]; }
  [[nodiscard]] const FlatNode& operator[](Digraph::Vertex node) const { return nodes_[node]; }
  // Vertex 0 is a plain junction.
  [[nodiscard]] const Digraph& shape() const { return shape_; }
  // The last node of the path that has a name, or else the start.
  [[nodiscard]] Remark place_at_end_of(std::span<const Digraph::Vertex> path) const;

 private:
  class Builder;

  void require_absolute_times_first() const;

  const Specification& specification_;
  DiagramId root_;
  std::vector<FlatNode> nodes_;
  std::map<const OrderedChart*, Order> causal_orders_;
  Digraph shape_;
};

// Appends the node to the network of a path. `context` goes before the names of its events.
void visit(Timing& timing, const FlatNode& node, std::string context = {});

}  // namespace taut
