// Reference expressions, such as `Setup seq loop <1,3> (Try alt Fail)`. They may name diagrams further down the file.
#pragma once

#include "read/z120/context.h"

namespace taut::read::z120 {

msg::DiagramId read_reference_expression(Context& context);
// Without `alt`, `par` or `seq` outside brackets.
msg::DiagramId read_reference_operand(Context& context);

// At the end of the file, points each reference at the diagram of that name.
void resolve_references(Context& context);

}  // namespace taut::read::z120
