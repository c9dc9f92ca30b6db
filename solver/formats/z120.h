// Reads Message Sequence Charts in the text form of ITU-T Z.120, old and new, with TASTE's nested documents.
#pragma once

#include <string_view>

#include "formats/constants.h"
#include "msg/document.h"

namespace taut {

Document read_z120(std::string_view text, const Defines& defines = {});

}  // namespace taut
