#include "batch/suite.h"

#include <fmt/format.h>

#include "batch/part_files.h"
#include "run/formats.h"
#include "run/options.h"
#include "text/files.h"
#include "write/file_error.h"

namespace taut::batch {
namespace {

namespace fs = std::filesystem;

bool is_manifest(const fs::path& path) {
  const std::string suffix = text::lower_case(path.extension().string());
  return suffix == ".suite" || suffix == ".manifest";
}

// A README beside the problems is none of them, unless it has a sequence diagram.
bool is_problem(const fs::path& path, const Treatment& treatment) {
  const run::Format* format = run::find_format(path);
  if (format == nullptr || !format->is_document) return format != nullptr;
  const std::optional<std::string> content = Suite::Member{path.native(), {}, treatment}.read();
  return content && run::holds_problem(path, *content, *format);
}

}  // namespace

Key Suite::Member::key(const std::optional<std::string>& content) const {
  const run::Request& request = treatment.request;
  Key key = Key::of({TAUT_VERSION, file, run::describe_question(request), content ? "read" : "unread",
                     content ? std::string_view(*content) : ""});
  if (!content) return key;
  for (const fs::path& path : run::files_included_by(file, *content, request.format, request.defines)) {
    const std::optional<std::string> included = Member{path.native(), {}, treatment}.read();
    key = Key::of({key.text(), included ? "read" : "unread", included.value_or("")});
  }
  return key;
}

std::optional<std::string> Suite::Member::read() const {
  try {
    std::error_code ignored;
    return fs::is_regular_file(file, ignored) ? std::optional(text::read_file(file)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Suite::Suite(std::span<const std::string> paths, const run::GivenOptions& options, Shard shard,
             const std::atomic<bool>* interrupt)
    : shard_(shard), audit_(interrupt) {
  Treatment common;
  common.apply(options);
  for (const fs::path path : paths) {
    std::error_code ignored;
    const std::uint64_t before = listed_;
    if (fs::is_directory(path, ignored)) {
      add_path(path, path, common);
    } else if (is_manifest(path)) {
      add_manifest(path, options);
    } else if (!fs::exists(path, ignored) && run::find_format(path) == nullptr) {
      // A mistyped or unmounted folder must not replace the plan of a whole suite.
      throw write::FileError(path, InputError({}, "there is no such file or folder"));
    } else {
      add_path(path, path.parent_path(), common);
    }
    if (listed_ == before) throw write::FileError(path, InputError({}, "there is no problem in it"));
  }
  if (const std::optional<Remark> slip = audit_.take_slip(true))
    throw write::FileError("taut", InputError({}, "--define: " + slip->text));
  if (const std::optional<Remark> idle = run::idle_option("batch", options, kinds_)) throw InputError({}, idle->text);
  for (Treatment& treatment : treatments_)
    treatment.request.mentioned_elsewhere = audit_.mentioned_of(treatment.request);
  drop_repeats();
}

Suite::Member Suite::operator[](std::size_t index) const {
  const Entry& entry = entries_[index];
  const std::string_view file = std::string_view(paths_).substr(entry.offset, entry.length);
  return {file, file.substr(entry.root_length), treatments_[entry.treatment]};
}

void Suite::add_manifest(const fs::path& path, const run::GivenOptions& options) {
  std::string text;
  try {
    text = text::read_file(path);
    Position last_line;
    read_manifest(text, options, [&](const Remark& named, const Treatment& treatment) {
      is_audited_ = std::exchange(last_line, named.position) == named.position;
      const std::uint64_t before = listed_;
      kinds_on_line_ = {};
      try {
        add_path(path.parent_path() / named.text, path.parent_path(), treatment);
      } catch (const InputError& error) {
        throw InputError(named.position, error.what());
      }
      if (listed_ == before) throw InputError(named.position, "there is no problem in this folder");
      // A stored manifest must go on working, so here an option without effect is no error.
      if (const auto idle = run::idle_option("batch", treatment.own, kinds_on_line_); idle && is_treatment_kept_) {
        treatments_.back().request.warnings.push_back(
            {{}, fmt::format("on line {} of the manifest, {}", idle->position.line, idle->text)});
      }
    });
    is_audited_ = false;
    if (const std::optional<Remark> slip = audit_.take_slip(false))
      throw InputError(slip->position, "--define: " + slip->text);
  } catch (const InputError& error) {
    throw write::FileError(path, error, text);
  }
}

void Suite::add_path(const fs::path& path, const fs::path& root, const Treatment& treatment) {
  const std::string normal = path.lexically_normal().string();
  const std::string prefix = (root / "").lexically_normal().string();
  const std::size_t root_length = normal.starts_with(prefix) ? prefix.size() : 0;
  is_treatment_kept_ = false;
  if (std::error_code ignored; !fs::is_directory(normal, ignored)) {
    add_file(normal, root_length, treatment);
  } else {
    add_folder(normal, prefix == "." ? 0 : std::max(root_length, normal + "/" == prefix ? prefix.size() : 0),
               treatment);
  }
}

// Links to folders are not followed, so the walk always ends. A folder that cannot be listed is a refused problem.
void Suite::add_folder(const fs::path& folder, std::size_t root_length, const Treatment& treatment) {
  std::error_code error;
  for (fs::directory_iterator next(folder, error); !error && next != fs::directory_iterator(); next.increment(error)) {
    const fs::path path = next->path().lexically_normal();
    if (path.filename().string().starts_with('.')) continue;
    if (std::error_code ignored; next->is_directory(ignored)) {
      if (!next->is_symlink(ignored)) add_folder(path, root_length, treatment);
    } else if (is_problem(path, treatment)) {
      add_file(path.string(), root_length, treatment);
    }
  }
  if (error) add_file(folder.string(), std::min(root_length, folder.string().size()), treatment);
}

void Suite::add_file(const std::string& file, std::size_t root_length, const Treatment& treatment) {
  limit("suite-problems").check(++listed_);
  limit("path-length").check(file.size());
  if (const run::Format* format = run::find_format(file, treatment.request.format)) {
    kinds_.add(format->kind);
    kinds_on_line_.add(format->kind);
  }
  if (!is_audited_)
    audit_.look_in(file, treatment.request, treatment.defined, [&] { return Member{file, {}, treatment}.read(); });
  const Key place = Key::of({std::string_view(file).substr(root_length), treatment.label});
  identity_ = {identity_.high + place.high, identity_.low + place.low};
  const std::optional<PartName> part = part_name_in(std::string_view(file).substr(root_length));
  if (listed_ == 1 && part) whole_ = whole_claimed_by(file);
  if (!whole_.empty() && whole_claimed_by(file) != whole_) whole_.clear();
  const std::uint64_t turn = part ? (Key::of({part->stem}).low % shard_.count) + part->number : place.low;
  if (turn % shard_.count != shard_.index) return;
  if (!std::exchange(is_treatment_kept_, true))
    treatments_.push_back({treatment.request, treatment.expected, treatment.label});
  entries_.push_back({paths_.size(), static_cast<std::uint32_t>(treatments_.size() - 1),
                      static_cast<std::uint16_t>(file.size()), static_cast<std::uint16_t>(root_length)});
  paths_ += file;
}

// The last mention of a problem counts, so a manifest can list a folder and then its exceptions.
void Suite::drop_repeats() {
  const auto name = [&](const Entry& entry) {
    return std::pair(std::string_view(paths_).substr(entry.offset, entry.length),
                     std::string_view(treatments_[entry.treatment].label));
  };
  std::ranges::sort(entries_, {}, [&](const Entry& entry) { return std::pair(name(entry), ~entry.offset); });
  entries_.erase(std::ranges::unique(entries_, {}, name).begin(), entries_.end());
}

}  // namespace taut::batch
