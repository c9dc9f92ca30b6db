#include "batch/journal.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <fstream>
#include <nlohmann/json.hpp>

#include "base/descriptor.h"
#include "text/files.h"
#include "write/file_error.h"

namespace taut::batch {
namespace {

// A line is kOpening, the checksum of all that follows it, the record's fields, kResult, the result and a brace.
constexpr std::string_view kOpening = R"({"journal":1,"sum":")";
constexpr std::size_t kSumDigits = 16;
constexpr std::string_view kResult = R"(,"result":)";

std::string checksum(std::string_view rest) { return Key::of({rest}).text().substr(kSumDigits); }

bool is_of_later_version(const std::string& line) {
  if (line.starts_with(kOpening.substr(0, kOpening.find(',') + 1))) return false;
  const auto whole = nlohmann::json::parse(line, nullptr, false);
  return whole.is_object() && whole.contains("journal") && whole["journal"].is_number() && whole["journal"] > 1;
}

}  // namespace

std::optional<JournalLine> parse_journal_line(std::string_view line, std::uint64_t offset) {
  const std::size_t result = line.find(kResult);
  if (!line.starts_with(kOpening) || result == std::string_view::npos || result < kOpening.size() + kSumDigits ||
      !line.ends_with("}}") ||
      line.substr(kOpening.size(), kSumDigits) != checksum(line.substr(kOpening.size() + kSumDigits))) {
    return std::nullopt;
  }
  try {
    const auto head = nlohmann::json::parse(std::string(line.substr(0, result)) + '}');
    const Record record{Key::parse(head.at("key").get<std::string>()),
                        verdict_named(head.at("verdict").get<std::string>()).value(),
                        head.at("killed"),
                        head.at("time_limit_ms"),
                        head.at("memory_limit"),
                        head.at("microseconds"),
                        head.value("budget", kUsualBudget)};
    const std::size_t start = result + kResult.size();
    return JournalLine{record, line, line.substr(start, line.size() - 1 - start), offset + start};
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::string_view result_in(std::string_view line) {
  const std::size_t start = line.find(kResult) + kResult.size();
  return line.substr(start, line.rfind('}') - start);
}

std::string journal_line(const Record& record, std::string_view result) {
  const std::string rest = fmt::format(
      R"(","key":"{}","verdict":"{}","killed":{},"time_limit_ms":{},"memory_limit":{},"microseconds":{}{}{}{}}})",
      record.key.text(), to_string(record.verdict), record.was_killed, record.time_limit_ms, record.memory_limit,
      record.microseconds, record.budget == kUsualBudget ? "" : fmt::format(R"(,"budget":{})", record.budget), kResult,
      result.substr(0, result.size() - 1));
  return fmt::format("{}{}{}\n", kOpening, checksum(rest), rest);
}

JournalState read_journal(std::istream& input, const std::function<void(const JournalLine&)>& visit) {
  JournalState state;
  std::uint32_t number = 0;
  for (std::string line; std::getline(input, line) && !input.eof();) {
    const std::uint64_t offset = std::exchange(state.length, state.length + line.size() + 1);
    ++number;
    if (line.ends_with('\r')) line.pop_back();
    if (const std::optional<JournalLine> parsed = parse_journal_line(line, offset)) {
      visit(*parsed);
    } else if (is_of_later_version(line)) {
      throw InputError({number, 1}, "a later version of Taut wrote this line");
    } else if (!line.empty()) {
      ++state.damaged;
    }
  }
  return state;
}

JournalState read_journal(const std::filesystem::path& path, const std::function<void(const JournalLine&)>& visit) {
  try {
    std::ifstream input(path, std::ios::binary);
    if (!input && errno != ENOENT) throw InputError({}, "cannot read the file: " + text::last_error());
    const JournalState state = read_journal(input, visit);
    if (input.bad()) throw InputError({}, "cannot read the file: " + text::last_error());
    return state;
  } catch (const InputError& error) {
    throw write::FileError(path, error);
  }
}

Journal::Journal(std::filesystem::path path)
    : path_(std::move(path)), descriptor_(open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666)) {
  if (descriptor_ < 0) fail("cannot open the journal");
  if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const std::string cause =
      errno == EWOULDBLOCK ? "another run is working on this shard" : "cannot lock the journal: " + text::last_error();
  close(descriptor_);
  throw write::FileError(path_, InputError({}, cause));
}

Journal::~Journal() { close(descriptor_); }

void Journal::fail(std::string_view what) const {
  throw write::FileError(path_, InputError({}, fmt::format("{}: {}", what, text::last_error())));
}

JournalState Journal::resume(const std::function<void(const JournalLine&)>& visit) {
  const JournalState state = read_journal(path_, visit);
  if (ftruncate(descriptor_, static_cast<off_t>(state.length)) != 0) fail("cannot cut off a torn line");
  if (state.length == 0) text::sync_entry(path_);
  return state;
}

void Journal::append(std::string_view line) {
  if (!write_to(descriptor_, line)) fail("the same command resumes once this is mended; cannot write");
  is_dirty_ = true;
}

void Journal::flush(bool even_if_recent) {
  const auto now = std::chrono::steady_clock::now();
  if (!is_dirty_ || (!even_if_recent && now - flushed_ < std::chrono::seconds(1))) return;
  if (fdatasync(descriptor_) != 0) fail("the same command resumes once this is mended; cannot write");
  is_dirty_ = false;
  flushed_ = now;
}

}  // namespace taut::batch
