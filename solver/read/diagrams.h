// Reads the sequence diagrams of drawing tools. Their timing stands in comments that begin with `taut:`.
#pragma once

#include <string_view>

#include "msg/building/document.h"
#include "text/constants.h"

namespace taut::read {

// Whether a `.msc` file is mscgen's, and not Z.120.
bool looks_like_mscgen(std::string_view text);

msg::Document read_mscgen(text::Input input, const text::Defines& defines = {});
msg::Document read_plantuml(text::Input input, const text::Defines& defines = {});
msg::Document read_mermaid(text::Input input, const text::Defines& defines = {});

}  // namespace taut::read
