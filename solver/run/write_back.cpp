#include "run/write_back.h"

#include "formats/files.h"
#include "formats/sets.h"

namespace taut {

void write_back(const Job& job, const Tightening& found) {
  const Naming sets = job.model.sets().value();
  replace_file(*job.request.output, rewrite_sets(job.text, sets.written, sets.bounds, found.values));
}

}  // namespace taut
