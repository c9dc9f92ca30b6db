// Tells the other diagrams of Mermaid and PlantUML from sequence diagrams that have an error.
#pragma once

#include "read/sequence/plantuml_lines.h"

namespace taut::read::sequence {

// Each gives words such as "a class diagram", or none.

std::string_view other_mermaid_kind(text::Cursor first_line);

// PlantUML has no keyword for the kind. So it is another kind only if some line belongs to that one and to no sequence
// diagram, and none belongs only to a sequence diagram.
std::string_view other_plantuml_kind(std::span<const PlantUmlLine> lines);

}  // namespace taut::read::sequence
