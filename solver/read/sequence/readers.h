// The readers of the three formats, each of which tells a builder what its file draws. They throw InputError.
#pragma once

#include "read/sequence/builder.h"

namespace taut::read::sequence {

void draw_mermaid(std::string_view text, Builder& builder);
void draw_plantuml(std::string_view text, Builder& builder);
void draw_mscgen(std::string_view text, Builder& builder);

}  // namespace taut::read::sequence
