// What the references of a document lead to.
#pragma once

#include "msg/building/document.h"

namespace taut::draw {

// Whether it was written as a chart with frames, and is a graph only for the solver.
bool has_frames(const msg::Diagram& diagram);

// "a alt (b seq c)"
std::string expression_of(const msg::Document& document, msg::DiagramId id);
// "3 rounds", "0 to 2 rounds" or "any number of rounds"
std::string rounds_text(msg::Repetition repetition);

// The named diagrams that this one refers to itself, in the order of its text.
std::vector<msg::DiagramId> referred_by(const msg::Document& document, msg::DiagramId id);

}  // namespace taut::draw
