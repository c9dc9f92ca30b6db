// The prefix of an unfolding as text and as JSON. Events are e1, e2, ..., and e0 is the start.
#pragma once

#include "automata/prefix.h"
#include "write/json_writer.h"

namespace taut::write {

// Lists are cut short after `most` entries.
std::string prefix_text(const automata::System& system, const automata::Prefix& prefix, std::size_t most);
// At most 1,000 cuts are listed.
void write_prefix(JsonWriter& json, const automata::System& system, const automata::Prefix& prefix);

}  // namespace taut::write
