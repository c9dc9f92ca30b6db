// The readers of the three formats, each of which tells a builder what its file draws. They throw InputError.
//
// The text is the builder's file, or a piece of it.
#pragma once

#include "read/sequence/builder.h"

namespace taut::read::sequence {

void read_mermaid(const text::Cursor& text, Builder& builder);
void read_plantuml(const text::Cursor& text, Builder& builder);
void read_mscgen(const text::Cursor& text, Builder& builder);

// Within documents, `@startuml` and `@enduml`, or `msc {` and `}`, may be left out.
void read_plantuml_body(const text::Cursor& text, Builder& builder);
void read_mscgen_body(const text::Cursor& text, Builder& builder);

}  // namespace taut::read::sequence
