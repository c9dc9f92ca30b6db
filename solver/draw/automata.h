// Timed automata, and the prefix of their unfolding, as graphs.
#pragma once

#include "automata/prefix.h"
#include "draw/graphviz.h"

namespace taut::draw {

DotGraph prefix_graph(const automata::System& system, const automata::Prefix& prefix);
// The automata themselves.
DotGraph automata_graph(const automata::System& system);

}  // namespace taut::draw
