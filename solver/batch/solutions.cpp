#include "batch/solutions.h"

#include "batch/journal.h"
#include "text/files.h"
#include "write/file_error.h"

namespace taut::batch {
namespace {

// A new version of Taut solves everything again.
Key key_of_solution(const std::string& whole) { return Key::of({TAUT_VERSION, whole}); }

}  // namespace

std::filesystem::path Solutions::path_of(const std::string& whole) const {
  return folder_ / ("solution-" + key_of_solution(whole).text() + std::string(kJournalSuffix));
}

void Solutions::publish(const std::string& whole, std::string_view result) try {
  if (find(whole) != nullptr) return;
  const std::string& line = known_[whole] = std::string(result) + '\n';
  text::replace_file(path_of(whole), journal_line({key_of_solution(whole), Verdict::holds}, line));
} catch (const InputError&) {
  // The other shards then do all their work.
  return;
}

const std::string* Solutions::find(const std::string& whole) try {
  if (!known_.contains(whole)) {
    read_journal(path_of(whole), [&](const JournalLine& line) {
      if (line.record.key == key_of_solution(whole) && line.record.verdict == Verdict::holds)
        known_[whole] = std::string(line.result) + '\n';
    });
  }
  return known_.contains(whole) ? &known_[whole] : nullptr;
} catch (const write::FileError&) {
  return nullptr;
}

}  // namespace taut::batch
