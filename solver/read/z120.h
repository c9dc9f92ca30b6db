// Reads Message Sequence Charts in the text form of ITU-T Z.120, old and new, with TASTE's nested documents.
#pragma once

#include <string_view>

#include "msg/building/document.h"
#include "text/constants.h"

namespace taut::read {

msg::Document read_z120(text::Input input, const text::Defines& defines = {});

}  // namespace taut::read
