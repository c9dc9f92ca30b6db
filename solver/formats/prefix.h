// The prefix of an unfolding as text, as JSON and as a graph. Events are e1, e2, ..., and e0 is the start.
#pragma once

#include "automata/prefix.h"
#include "formats/json_writer.h"
#include "formats/pictures/graphviz.h"

namespace taut {

// Lists are cut short after `most` entries.
std::string prefix_text(const automata::System& system, const automata::Prefix& prefix, std::size_t most);
// At most 1,000 cuts are listed.
void write_prefix(JsonWriter& json, const automata::System& system, const automata::Prefix& prefix);
DotGraph prefix_graph(const automata::System& system, const automata::Prefix& prefix);
// The automata themselves.
DotGraph automata_graph(const automata::System& system);

}  // namespace taut
