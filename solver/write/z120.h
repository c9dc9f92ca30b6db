// The chart of a run in the text of Z.120.
#pragma once

#include "msg/building/document.h"

namespace taut::write {

// The document is one that ChartBuilder made. A name that Z.120 cannot spell, or would take for a keyword, gets a `_`,
// and so do instances that would then have the same name.
std::string to_z120(const msg::Document& document);

}  // namespace taut::write
