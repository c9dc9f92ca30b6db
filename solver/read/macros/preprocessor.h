// PlantUML's preprocessor: includes, variables, conditions, loops, procedures and functions.
//
// PlantUML drops comments before this step. Here they go along with the lines around them, so timing may stand in
// included files, in branches and in procedures, and may use variables. What an include or a call draws counts as
// standing on its line.
#pragma once

#include "read/sequence/plantuml_lines.h"

namespace taut::read::macros {

struct Expansion {
  sequence::PlantUmlSource source;
  std::optional<Reason> doubt{};  // why the lines may not be all that PlantUML draws
  bool lacks_macros = false;      // those of a library, or of a file that would have to be fetched
};

// The builder keeps the new text. Throws InputError.
Expansion preprocess(const sequence::PlantUmlSource& source, sequence::Builder& builder);

}  // namespace taut::read::macros
