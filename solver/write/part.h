// Writes the parts that read/part.h reads.
#pragma once

#include "read/part.h"
#include "write/json_writer.h"

namespace taut::write {

// The whole file.
std::string part_text(const read::Part& part);

// These two write members of the present object.
void write_origin(JsonWriter& json, const read::Origin& origin);
void write_share(JsonWriter& json, const read::Share& share);

}  // namespace taut::write
