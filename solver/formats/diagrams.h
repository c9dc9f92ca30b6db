// Reads the sequence diagrams of drawing tools. Their timing stands in comments that begin with `taut:`.
#pragma once

#include <string_view>

#include "formats/constants.h"
#include "msg/document.h"

namespace taut {

// Whether a `.msc` file is mscgen's, and not Z.120.
bool looks_like_mscgen(std::string_view text);

Document read_mscgen(std::string_view text, const Defines& defines = {});
Document read_plantuml(std::string_view text, const Defines& defines = {});
Document read_mermaid(std::string_view text, const Defines& defines = {});

}  // namespace taut
