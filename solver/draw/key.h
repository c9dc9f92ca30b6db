// The key of a picture. It lists only the signs that the picture has.
#pragma once

#include "draw/canvas.h"

namespace taut::draw {

Panel key_to(const std::set<Sign>& signs);

}  // namespace taut::draw
