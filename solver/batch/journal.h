// The results of one shard: a file to which whole lines of JSON are appended, each with its version and a checksum.
#pragma once

#include <chrono>
#include <filesystem>
#include <functional>
#include <istream>

#include "base/verdict.h"
#include "base/work.h"
#include "batch/key.h"

namespace taut::batch {

inline constexpr std::string_view kJournalSuffix = ".jsonl";

struct Record {
  Key key;
  Verdict verdict = Verdict::unknown;
  bool was_killed = false;  // from outside, which says nothing about the problem
  std::uint64_t time_limit_ms = 0;
  std::uint64_t memory_limit = 0;
  std::uint64_t microseconds = 0;
  Work budget = kUsualBudget;  // stored only if it is another
};

// `result` is the JSON of a report, with the end of its line.
std::string journal_line(const Record& record, std::string_view result);

// The JSON of the report in a line that `journal_line` has made, without checking the line.
std::string_view result_in(std::string_view line);

struct JournalLine {
  Record record;
  std::string_view whole;
  std::string_view result;
  std::uint64_t result_offset;  // in the file
};

// Of a line without its end, which begins at this offset. Nothing if it is damaged.
std::optional<JournalLine> parse_journal_line(std::string_view line, std::uint64_t offset = 0);

struct JournalState {
  std::uint64_t length = 0;   // without a torn last line
  std::uint64_t damaged = 0;  // whole lines that were skipped
};

// Throws InputError for a line of a later version.
JournalState read_journal(std::istream& input, const std::function<void(const JournalLine&)>& visit);
// A missing file is an empty one. Throws FileError.
JournalState read_journal(const std::filesystem::path& path, const std::function<void(const JournalLine&)>& visit);

// The only writer of a journal. The lock is the kernel's, so it ends with its process however that ends.
class Journal {
 public:
  // All of these throw FileError or InputError.
  explicit Journal(std::filesystem::path path);
  ~Journal();
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;

  // Reads what is there, and cuts off a torn last line. This comes before any `append`.
  JournalState resume(const std::function<void(const JournalLine&)>& visit);
  // The line survives the process at once, and the machine within a second or after `flush`.
  void append(std::string_view line);
  void flush(bool even_if_recent);

 private:
  [[noreturn]] void fail(std::string_view what) const;

  std::filesystem::path path_;
  int descriptor_;
  bool is_dirty_ = false;
  std::chrono::steady_clock::time_point flushed_ = std::chrono::steady_clock::now();
};

}  // namespace taut::batch
